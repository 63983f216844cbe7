import json

import pytest

from streamlink import Linker
from streamlink.evaluation.gold import read_gold
from streamlink.evaluation.tac.files import read_tac
from streamlink.evaluation.text_files import BadGold

LINE = '{"id": 7, "text": "Zürich", "mentions": [{"start": 0, "end": 6, "title": "Zürich"}]}'
SOURCE = """<DOC id="wire.1">
<post author="Ada Quill">
<P>
Shares of AT&amp;T rose in New
York on Monday.
</P>
<P>Yorkshire and York were calm.</P>
</DOC>"""


def test_a_gold_file_may_have_a_mark_blank_lines_and_windows_line_ends(tmp_path):
    (tmp_path / "gold.jsonl").write_bytes(f"\r\n{LINE}\r\n\r\n".encode("utf-8-sig"))
    (document,) = read_gold(tmp_path / "gold.jsonl")
    assert (document.id, document.mentions[0].title) == (7, "Zürich")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{LINE}\n{LINE}".encode(), "line 2: the id 7 is used twice"),
        (LINE.replace("6", "9").encode(), "line 1: the mention at 0 to 9"),
        (b'{"id": "a", "text": "b"}', "line 1: .*`mentions`"),
        (LINE[:-5].encode(), "line 1"),
        (LINE.encode("utf-16"), "not UTF-8"),
        (b"\n", "no documents"),
    ],
)
def test_a_bad_gold_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "gold.jsonl").write_bytes(content)
    with pytest.raises(BadGold, match=message):
        read_gold(tmp_path / "gold.jsonl")


def read_lines(folder, *documents):
    (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, documents)))
    return read_gold(folder / "gold.jsonl")


@pytest.mark.parametrize("field", ["title", "qid", "id"])
@pytest.mark.parametrize(
    ("url", "title", "qid"),
    [
        ("https://en.wikipedia.org/wiki/S%C3%A3o_Paulo#History", "São Paulo", None),
        ("http://en.m.wikipedia.org/wiki/AC/DC?oldid=7", "AC/DC", None),
        (" en.wikipedia.org/wiki/Who_Are_You? ", "Who Are You?", None),
        ("https://en.wikipedia.org/w/index.php?title=AT%26T+Inc.&oldid=7", "AT&T Inc.", None),
        ("https://en.wikipedia.org/wiki/Q1", "Q1", None),
        ("<http://dbpedia.org/resource/Paris,_Texas>", "Paris, Texas", None),
        ("https://dbpedia.org/page/C++", "C++", None),
        ("http://www.wikidata.org/entity/Q76", None, "Q76"),
        ("https://m.wikidata.org/wiki/Q76#P31", None, "Q76"),
    ],
)
def test_a_url_counts_as_its_title_or_qid(tmp_path, field, url, title, qid):
    line = {"id": 1, "text": "Name", "mentions": [{"start": 0, "end": 4, field: url}]}
    (mention,) = read_lines(tmp_path, line)[0].mentions
    assert (mention.title, mention.qid, mention.id) == (title, qid, None)


@pytest.fixture
def record():
    with Linker.open("starter", include_text=True) as linker:
        return linker.link({"id": "a", "title": "Japan votes", "text": "France met Zentrovia."})


def test_a_linked_article_is_gold_and_its_last_record_counts(tmp_path, record):
    withdrawn = {**record, "id": "b", "mentions": [], "withdrawn": True}
    earlier = [{**record, "mentions": []}, {**record, "id": "b"}]
    (document,) = read_lines(tmp_path, *earlier, record, withdrawn)
    assert names(document) == ["Japan", "France", "Zentrovia"]
    assert [mention.referent for mention in document.mentions] == ["Japan", "France", None]
    assert document.mentions[2].nil


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ({"title": "Peru"}, {"Peru"}),
        ({"title": "Japan"}, {"Japan"}),
        ({"id": "crm:7"}, {"crm:7"}),
        ({"qid": "Q419"}, {"Q419"}),
        ({"url": "https://en.wikipedia.org/wiki/Peru"}, {"Peru"}),
        ({"id": "Q419", "title": "Peru"}, {"Q419", "Peru"}),
        ("Peru", {"Peru"}),
        (None, set()),
    ],
)
def test_only_what_a_user_changed_in_an_entity_counts(tmp_path, record, change, answer):
    france = record["mentions"][1]
    france["entity"] = france["entity"] | change if isinstance(change, dict) else change
    mention = read_lines(tmp_path, record)[0].mentions[1]
    assert {mention.title, mention.qid, mention.id} - {None} == answer
    assert mention.nil == (not answer)


@pytest.mark.parametrize(
    ("text", "message"), [(None, "--include-text"), ("So France met Zentrovia.", "'France'")]
)
def test_a_linked_article_needs_the_text_that_was_linked(tmp_path, record, text, message):
    with pytest.raises(BadGold, match=message):
        read_lines(tmp_path, {**record, "text": text})


def query(number: int, name: str, written: str | None = None, past_end: int = -1) -> str:
    offsets = ""
    if written:
        begin = SOURCE.index(written)
        offsets = f"<beg>{begin}</beg><end>{begin + len(written) + past_end}</end>"
    return f'<query id="q{number}"><name>{name}</name><docid>wire.1</docid>{offsets}</query>'


@pytest.fixture
def read(tmp_path):
    def read_files(queries: list[str], answers: str | None = None, source=SOURCE, listed=None):
        (tmp_path / "sources" / "news").mkdir(parents=True)
        (tmp_path / "sources" / "news" / "wire.1.sgm").write_text(source, newline="")
        (tmp_path / "queries.xml").write_text(f"<kbpentlink>{''.join(queries)}</kbpentlink>")
        (tmp_path / "answers.tab").write_text(answers or "")
        key = tmp_path / "answers.tab" if answers else None
        return read_tac(tmp_path / "queries.xml", tmp_path / "sources", key, listed or {})[0]

    return read_files


def names(document) -> list[str]:
    return [document.text[mention.start : mention.end] for mention in document.mentions]


@pytest.mark.parametrize("past_end", [-1, 0], ids=["inclusive", "exclusive"])
def test_tac_offsets_count_markup_and_land_in_plain_text(read, past_end):
    written = {"AT&amp;T": "AT&amp;T", "New York": "New\nYork", "Ada Quill": "Ada Quill"}
    document = read([query(n, *pair, past_end) for n, pair in enumerate(written.items())])
    assert names(document) == ["AT&T", "New York", "Ada Quill"]
    assert document.text.strip().split("\n\n") == [
        "Ada Quill",
        "Shares of AT&T rose in New York on Monday.",
        "Yorkshire and York were calm.",
    ]


def test_a_query_without_offsets_takes_the_first_whole_occurrence(read):
    source = "<P>Yorkshire, York &amp; AT&amp;T</P>"
    document = read([query(1, "York"), query(2, "AT&amp;T")], source=source)
    assert names(document) == ["York", "AT&T"]
    assert document.mentions[0].start > document.text.index("Yorkshire")


def test_answers_are_read_in_both_layouts_and_the_best_wins(read):
    answers = 'q1\tE01\t0.2\nq1\tNew_York_City\t0.9\nq2\tNIL0007\tPER\nq3 NIL\n"q4"\t"E02"\tORG\t1'
    queries = [query(number, "York") for number in range(1, 5)]
    mentions = read(queries, answers, listed={"E02": "York"}).mentions
    assert [(m.title, m.nil, m.cluster) for m in mentions] == [
        ("New York City", False, None),
        (None, True, "NIL0007"),
        (None, True, None),
        ("York", False, None),
    ]


@pytest.mark.parametrize(
    ("queries", "answers", "source", "message"),
    [
        ([query(1, "Monday", "Monday")], None, SOURCE.replace("\n", "\r\n"), "line ends"),
        ([query(1, "Paris")], None, SOURCE, "does not occur"),
        ([query(1, "York").replace("wire.1", "wire.2")], None, SOURCE, "'wire.2'"),
        ([query(1, "York")], "q1\tE0042\tGPE", SOURCE, "--target-kb"),
        ([query(1, "York")], "q2\tNIL", SOURCE, "no answer to query q1"),
        ([query(1, "")], None, SOURCE, "needs an id, a <name>"),
        (["<query>"], None, SOURCE, "not a TAC query file"),
    ],
)
def test_bad_tac_files_are_refused_with_their_cause(read, queries, answers, source, message):
    with pytest.raises(BadGold, match=message):
        read(queries, answers, source)
