import json

import numpy as np
import pytest
from click.testing import CliRunner

from streamlink import Linker
from streamlink.cli.commands.kb import command
from streamlink.kb.edits.editor import BadEdit
from streamlink.kb.store import KnowledgeBase
from tests.support.kb import make_kb, titles_of, write_dump

ENTITIES = [
    {"title": "Barack Obama", "qid": "Q76", "description": "President", "popularity": 9000},
    {"title": "Mercury", "description": "Planet", "popularity": 5000},
    {"title": "Mercury (element)", "popularity": 3000},
]
ZENTROVIA = {
    "id": "crm:7",
    "title": "Zentrovia Labs",
    "aliases": ["Zentrovia", "ZL, Inc."],
    "type": "ORG",
    "description": "Battery maker, née Zed",
    "related": ["Q76"],
}


class Kb:
    def __init__(self, tmp_path):
        self.folder = make_kb(tmp_path / "kb", ENTITIES)

    def run(self, *arguments):
        arguments = [*map(str, arguments), "--kb", str(self.folder)]
        return CliRunner().invoke(command, arguments, catch_exceptions=False)

    def add(self, *rows):
        return self.add_file("own.jsonl", "\n".join(map(json.dumps, rows)).encode())

    def add_file(self, name, data):
        (self.folder.parent / name).write_bytes(data)
        return self.run("add", self.folder.parent / name)

    def lookup(self, name):
        return [json.loads(line) for line in self.run("lookup", name, "--json").stdout.splitlines()]

    def ids(self, name):
        return [candidate["id"] for candidate in self.lookup(name)]


@pytest.fixture
def kb(tmp_path):
    return Kb(tmp_path)


def test_an_added_entity_has_names_links_and_spellings(kb):
    assert kb.add(ZENTROVIA).stderr == "1 added, 0 updated, 0 rejected\n"
    [found] = kb.lookup("ZENTROVIA")
    assert (found["id"], found["type"], found["url"]) == ("crm:7", "ORG", None)
    assert {"user", "redirect"} <= set(found["sources"])
    with KnowledgeBase.open(kb.folder) as opened:
        own, obama = opened.number_of("crm:7"), opened.number_of("Q76")
        for one, other in ((own, obama), (obama, own)):
            entity = opened.entity(one)
            assert entity.in_links == entity.out_links == np.array([other], "<u4").tobytes()
        assert opened.similar_names("zentrovia lab", 1)[0][0] == "zentrovia labs"


def test_a_running_linker_takes_up_an_edit(kb):
    article = {"text": "Zentrovia Labs makes batteries.", "spans": [[0, 14]]}
    with Linker.open(kb.folder) as linker:
        assert linker.link(article)["mentions"][0]["entity"] is None
        kb.add(ZENTROVIA)
        assert linker.refresh()
        assert linker.link(article)["mentions"][0]["entity"]["id"] == "crm:7"


@pytest.mark.parametrize(
    "table",
    [
        "id,title,aliases,type,description,related\n"
        'crm:7,Zentrovia Labs,"Zentrovia|ZL, Inc.",ORG,"Battery maker, née Zed",Q76\n',
        "\ufeffOur clients\r\n\r\nID;Name;Also known as;Type;Description;Related;Owner\r\n"
        'crm:7; Zentrovia  Labs ;"Zentrovia\nZL, Inc.";company;'
        "Battery maker, née Zed;Q76;Al\r\n;;\r\n",
    ],
)
def test_a_spreadsheet_gives_what_json_lines_give(kb, table):
    def entries():
        with KnowledgeBase.open(kb.folder) as opened:
            return [edit.entry for edit in opened.standing_edits]

    assert kb.add_file("own.csv", table.encode()).exit_code == 0
    from_table = entries()
    kb.add(ZENTROVIA)
    assert entries() == from_table


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"description": "x"}, "no title"),
        ({"id": "Q1", "aliases": ["x"]}, "needs a title"),
        ({"title": "???"}, "no letter or digit"),
        ({"title": "\x1b[32mA"}, "control character"),
        ({"title": "x" * 300}, "length <= 255"),
        ({"title": "A", "type": "animal"}, "use PER, ORG, LOC or MISC"),
        ({"title": "A", "url": "javascript:x"}, "url"),
        ({"title": "A", "popularity": "many"}, "popularity"),
        ({"title": "A", "aliases": "Big A, Little A"}, "one name or several"),
        ({"title": "A", "name": "B"}, "a name and a title"),
        ({"id": "crm:7", "title": "Other"}, "earlier row"),
    ],
)
def test_a_bad_row_is_named_and_costs_no_other(kb, row, cause):
    result = kb.add(ZENTROVIA, row, {"title": "Last"})
    assert result.exit_code == 1
    assert "line 2: " in result.stderr and cause in result.stderr
    assert (kb.ids("Zentrovia Labs"), kb.ids("Last")) == (["crm:7"], ["user:Last"])


def test_numbers_and_gaps_as_pandas_writes_them(kb):
    kb.add({"id": 7.0, "title": "Seven", "popularity": 1200.0, "description": float("nan")})
    [found] = kb.lookup("Seven")
    assert (found["id"], found["in_links"], found["description"]) == ("7", 1200, "")


def test_aliases_of_a_known_entity_add_up(kb):
    kb.add({"id": "Q76", "aliases": ["POTUS 44"]})
    kb.add({"title": "Barack Obama", "aliases": ["Barry"]}, {"id": "Q76", "title": "Renegade"})
    assert [kb.ids(name) for name in ("POTUS 44", "Barry", "Renegade")] == [["Q76"]] * 3
    assert kb.lookup("Q76")[0]["title"] == "Barack Obama"


def test_a_described_namesake_is_a_new_entity_and_a_strong_candidate(kb):
    kb.add({"title": "Mercury", "description": "Our courier"})
    assert kb.ids("Mercury")[:2] == ["user:Mercury", "enwiki:Mercury"]


def test_an_own_id_with_a_known_qid_is_that_entity(kb):
    kb.add({"id": "crm:1", "qid": "Q76", "title": "Barack Obama"})
    [found] = kb.lookup("Barack Obama")
    assert (found["id"], found["qid"], found["in_links"]) == ("crm:1", "Q76", 9000)


def test_an_update_keeps_the_fields_that_it_does_not_give(kb):
    kb.add(ZENTROVIA)
    kb.add({"id": "crm:7", "title": "Zentro Power"})
    [found] = kb.lookup("Zentrovia")
    assert (found["title"], found["type"]) == ("Zentro Power", "ORG")


def test_removing_and_bringing_back(kb):
    kb.add(ZENTROVIA)
    assert kb.run("remove", "crm:7", "Barack Obama").exit_code == 0
    assert kb.ids("Zentrovia") == kb.ids("Obama") == kb.ids("Q76") == []
    kb.add({"id": "Q76"})
    assert kb.ids("Obama") == ["Q76"]
    with pytest.raises(BadEdit, match="no entity with the id or title"):
        kb.run("remove", "Q76", "Nobody")
    assert kb.ids("Obama") == ["Q76"]


def test_blocking_a_name_for_one_entity_or_all(kb):
    kb.run("block", "mercury", "Mercury (element)")
    assert kb.ids("Mercury") == ["enwiki:Mercury"]
    assert kb.ids("Mercury (element)") == ["enwiki:Mercury_(element)"]
    kb.run("block", "Mercury")
    assert kb.ids("Mercury") == []
    kb.run("block", "Mercury", "--undo")
    assert kb.ids("Mercury") == ["enwiki:Mercury"]
    assert json.loads(kb.run("info", "--json").stdout)["edits"] == {"block": 1, "unblock": 1}


def test_lookup_suggests_spellings_and_cannot_steer_the_terminal(kb):
    result = kb.run("lookup", "Barak Obama")
    assert result.exit_code == 1 and "Similar names: barack obama" in result.stderr
    kb.add({"title": "Evil", "description": "Evil\x1b]0;x\x07"})
    assert "Evil\\x1b]0;x\\x07" in kb.run("lookup", "Evil").stdout


def test_the_starter_refuses_edits_but_its_copy_takes_them(kb, tmp_path):
    refused = CliRunner().invoke(command, ["block", "Paris", "--kb", "starter"])
    assert refused.exit_code == 2 and "kb build starter" in refused.stderr
    kb.add(ZENTROVIA)
    CliRunner().invoke(command, ["build", "starter", "--out", str(kb.folder)])
    assert (kb.ids("Paris")[0], kb.ids("Zentrovia")) == ("Q90", ["crm:7"])


def test_build_shows_progress_and_says_that_it_fitted_no_ranker(tmp_path):
    arguments = ["build", str(write_dump(tmp_path / "dump.xml")), "--out", str(tmp_path / "kb")]
    result = CliRunner().invoke(command, [*arguments, "--language-model"], catch_exceptions=False)
    assert "Reading pages" in result.stderr and "Too few links" in result.stderr
    with KnowledgeBase.open(tmp_path / "kb") as opened:
        assert titles_of(opened, "usa") == ["United States"]
        assert opened.model_dir is None and (opened.folder / "language-model").is_dir()


@pytest.mark.parametrize("arguments", [["missing.xml"], ["starter", "--memory", "100MB"]])
def test_wrong_usage_of_build(tmp_path, arguments):
    result = CliRunner().invoke(command, ["build", *arguments, "--out", str(tmp_path / "kb")])
    assert result.exit_code == 2 and not (tmp_path / "kb").exists()
