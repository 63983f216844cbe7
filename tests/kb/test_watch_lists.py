"""`kb add` matches a watch list's rows to the KB."""

import pytest

from streamlink import Linker
from tests.kb.test_commands import Kb
from tests.support.kb import make_kb

FORD = {"title": "Ford Motor Company", "description": "American automobile manufacturer"}
ENTITIES = [
    {**FORD, "aliases": ["Ford"], "type": "ORG", "popularity": 3000},
    {"title": "Gerald Ford", "type": "PER", "description": "President", "popularity": 2000},
    {"title": "Boeing", "qid": "Q66", "description": "Aircraft company", "popularity": 2000},
    {"title": "Apple", "description": "Fruit of the apple tree", "popularity": 900},
    {"title": "Apple Inc.", "description": "Computer company", "ticker": "AAPL", "popularity": 800},
    {"title": "Siemens", "description": "German engineering company", "popularity": 700},
    {"title": "Michael Jordan", "description": "American basketball player", "popularity": 900},
    {"title": "Bill Vantorel", "description": "Senator from Ohio", "popularity": 900},
    {"title": "Kotaro", "description": "Car maker in Japan", "type": "ORG", "ticker": "7203.T"},
    {"title": "EBay", "description": "Auction website", "kind": "product", "popularity": 900},
    {"title": "Zenith"},
    {"title": "Angela Merkel", "description": "Chancellor of Germany", "popularity": 900},
]
HEADER = "Account ID,Account Name,Ticker Symbol,Type,Description,Owner,match\n"
FORD_ROW = "crm:8,Ford Motor Company,F,company,car maker,Ada\n"


@pytest.fixture
def kb(tmp_path):
    kb = Kb(tmp_path)
    make_kb(kb.folder, ENTITIES)
    return kb


def add(kb, rows, *options):
    (file := kb.folder.parent / "crm.csv").write_text(HEADER + rows)
    return kb.run("add", file, *options)


def entities(kb, text):
    with Linker.open(kb.folder) as linker:
        return {entity["name"]: entity for entity in linker.link(text)["entities"]}


def test_a_plain_export_is_attached_and_makes_no_twin(kb):
    result = add(kb, FORD_ROW + "erp:3,FORD MOTOR CO.,,company,,\n")
    assert "0 added, 0 updated, 2 attached, 0 rejected" in result.stderr
    [ford] = entities(kb, "Ford Motor Co said that its sales rose.").values()
    assert (ford["id"], ford["ids"]) == ("enwiki:Ford_Motor_Company", ["crm:8", "erp:3"])
    assert (ford["kind"], ford["attributes"]) == ("company", {"ticker": "F", "Owner": "Ada"})
    [found] = kb.lookup("crm:8")
    assert found["description"] == FORD["description"] and "wikipedia.org" in found["url"]


@pytest.mark.parametrize(
    ("row", "result", "title"),
    [
        ("The Boeing Co.,,company,aircraft maker", "attached", "Boeing"),
        ("Apple,NASDAQ: AAPL,,key account", "attached", "Apple Inc."),
        ('"Merkel, Dr. Angela",,person,German chancellor', "attached", "Angela Merkel"),
        ("Michael J. Jordan,,person,basketball player", "attached", "Michael Jordan"),
        ("William T. Vantorel,,person,Ohio senator", "attached", "Bill Vantorel"),
        ("Vice Chancellor Angela Merkel,,person,Germany", "attached", "Angela Merkel"),
        ("Kotaro Corp,KM,company,car maker", "attached", "Kotaro"),
        ("eBay Inc.,EBAY,company,auction site", "attached", "EBay"),
        ('"Boeing Company, The",,company,', "attached", "Boeing"),
        ("BOEING CO /DE/,,company,", "attached", "Boeing"),
        ("Apple Inc. Class A,AAPL US Equity,company,", "attached", "Apple Inc."),
        ("Rt Hon Angela Merkel MP,,person,German chancellor", "attached", "Angela Merkel"),
        ('"Prof. Dr. Angela Merkel, FRSC",,person,German chancellor', "attached", "Angela Merkel"),
        ("MERKEL Angela,,person,German chancellor", "attached", "Angela Merkel"),
        ("Ford Motor Company,,Other,car maker", "attached", "Ford Motor Company"),
        ("Ford Motor Company,,Enterprise,car maker", "attached", "Ford Motor Company"),
        ("Boeing Corp - EMEA,,company,", "doubtful", "Boeing"),
        ("Apple GmbH,AAPL,company,computers", "doubtful", "Apple Inc."),
        ("Apple Corp,,company,computers", "attached", "Apple Inc."),
        ("Zenith Ltd,,company,payroll bureau", "doubtful", "Zenith"),
        ("Michael Jordan,,person,tax accountant", "doubtful", "Michael Jordan"),
        ("Angela Merkel,,person,dentist in Dayton", "doubtful", "Angela Merkel"),
        ("Apple Inc,APLE,company,computers", "doubtful", "Apple Inc."),
        ("Siemens Energy AG,,company,German engineering", "doubtful", "Siemens"),
        ("Ford Plumbing Co,,company,plumber", "added", None),
        ("Gerald Ford,,company,tailor", "added", None),
    ],
)
def test_only_a_sure_row_is_attached(kb, row, result, title):
    [_, line] = add(kb, f"crm:1,{row}\n").stdout.splitlines()
    assert line.split()[:3] == ["2", result, "crm:1"]
    assert title is None or f"  {title} (" in line
    known = [found["id"] == "crm:1" for found in kb.lookup("crm:1")]
    assert known == {"attached": [False], "added": [True], "doubtful": []}[result]


@pytest.mark.parametrize(
    ("row", "in_news"),
    [
        ('"Quell, Adaline",,person', "Adaline Quell"),
        ('"Prof. Tobias K. Wexlund, PhD",,person', "Tobias Wexlund"),
        ("Rt Hon Gareth Pumphrey MP,,person", "Gareth Pumphrey"),
        ("ZENTROVIA CORP /DE/,,company", "Zentrovia Corp"),
        ("Halvorsen Marine A/S (Oslo),,company", "Halvorsen Marine"),
    ],
)
def test_an_added_row_is_linked_under_the_name_that_news_uses(kb, row, in_news):
    assert "1 added" in add(kb, f"crm:1,{row}\n").stderr
    [found] = entities(kb, f"{in_news} said that sales rose.").values()
    assert found["id"] == "crm:1"


@pytest.mark.parametrize(
    "export",
    [
        "Contact ID,First Name,Last Name,Title,Website\nc:1,Angela,Merkel,German chancellor,n/a",
        "Contact ID,Name,Title,Website\nc:1,Angela Merkel,German chancellor,-",
    ],
)
def test_a_contacts_title_is_a_job(kb, export):
    (file := kb.folder.parent / "contacts.csv").write_text(export)
    assert "1 attached, 0 rejected" in kb.run("add", file).stderr
    merkel = entities(kb, "Angela Merkel spoke.")["Angela Merkel"]
    assert (merkel["ids"], merkel["attributes"]["Title"]) == (["c:1"], "German chancellor")


def test_a_spreadsheets_unicode_text_is_a_table(kb):
    (file := kb.folder.parent / "crm.txt").write_text("id\tName\nc:1\tZentrövia\n", "utf-16")
    refused = kb.run("add", file).stderr
    assert "--encoding" in refused and "1 rejected" in refused
    kb.run("add", file, "--encoding", "utf-16")
    file.write_text('{"id": "c:2", "title": "Quellmark"}')
    kb.run("add", file)
    assert (kb.ids("Zentrövia"), kb.ids("Quellmark")) == (["c:1"], ["c:2"])


def test_our_own_title_stays_the_name_beside_a_contact(kb):
    kb.add({"id": "crm:1", "title": "Zentrovia", "contact_name": "Ada Quell", "email": "a@z.test"})
    assert kb.ids("Zentrovia") == ["crm:1"]


def test_a_row_without_an_id_makes_no_silent_twin(kb):
    (file := kb.folder.parent / "names.csv").write_text("Name,Notes\nBoeing,key account")
    assert "1 doubtful" in kb.run("add", file).stderr
    assert kb.ids("Boeing") == ["Q66"]
    described = kb.add({"title": "Boeing", "description": "key account"})
    assert "a namesake of Boeing (Q66)" in described.stdout and "`match`" in described.stderr


def test_the_likeliest_candidate_of_a_doubtful_row_comes_first(kb):
    make_kb(kb.folder, [*ENTITIES, {"title": "BOEING", "popularity": 1}])
    assert "Boeing (Q66) or BOEING" in add(kb, "crm:1,Boeing,,,key account").stdout


def test_a_surname_that_many_listed_people_share_points_to_none(kb):
    kb.add(*({"title": f"{given} Quell", "type": "PER"} for given in ("Ada", "Ben", "Cem")))
    assert len(kb.ids("Quell")) == 3
    kb.add({"title": "Dee Quell", "type": "PER"})
    assert (kb.ids("Quell"), kb.ids("Dee Quell")) == ([], ["user:Dee_Quell"])


def test_a_doubtful_row_is_settled_by_its_match(kb):
    row = "crm:1,Michael Jordan,,person,key account,,"
    assert "add a column `match`" in add(kb, row).stderr
    add(kb, row + "Michael Jordan")
    assert kb.ids("crm:1") == ["enwiki:Michael_Jordan"]
    add(kb, row + "new")
    assert kb.ids("crm:1") == ["crm:1"]
    refused = add(kb, row + "Q0")
    assert refused.exit_code == 1 and "match 'Q0' is no id or title" in refused.stderr


def test_a_dry_run_shows_the_same_table_and_a_second_run_changes_nothing(kb):
    rows = FORD_ROW + "crm:9,Zentrovia Labs,,company,batteries\ncrm:10,Quellmark\ncrm:11,Boeing"
    dry = add(kb, rows, "--dry-run")
    edits = kb.folder / "edits.jsonl"
    assert not edits.exists()
    assert add(kb, rows).stdout == dry.stdout != ""
    stored = edits.read_bytes()
    assert "4 unchanged" in add(kb, rows).stderr
    assert edits.read_bytes() == stored


def test_two_rows_for_one_new_firm_make_one_entity(kb):
    add(kb, "a:1,Zentrovia Labs,,company,batteries\na:2,Zentrovia Labs Inc,,company,batteries")
    assert [found["ids"] for found in kb.lookup("Zentrovia Labs")] == [["a:1", "a:2"]]


def test_ids_with_a_qid_add_up_and_the_first_is_the_entitys_id(kb):
    assert kb.add({"id": "crm:1", "qid": "Q66"}, {"id": "crm:2", "qid": "Q66"}).exit_code == 0
    kb.add({"id": "crm:3", "qid": "Q66", "desk": 7})
    boeing = entities(kb, "Boeing sold ten aircraft.")["Boeing"]
    assert (boeing["id"], boeing["ids"]) == ("crm:1", ["crm:1", "crm:2", "crm:3"])
    assert boeing["attributes"] == {"desk": 7}


def test_removing_an_attached_id_leaves_the_entity(kb):
    add(kb, FORD_ROW)
    kb.run("remove", "crm:8")
    assert [found["ids"] for found in kb.lookup("Ford Motor Company")] == [[]]


def test_an_attached_row_stands_alone_in_a_kb_without_its_match(kb):
    add(kb, FORD_ROW)
    make_kb(kb.folder, ENTITIES[1:])
    assert kb.ids("Ford Motor Company") == ["crm:8"]
