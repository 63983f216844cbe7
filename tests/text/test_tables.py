import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.text.json_records import MAX_RECORD_SIZE, BadLine
from streamlink.text.tables import Columns, field_key, read_records, read_table

COLUMNS = Columns({"text"}, {"id", "text"}, "name one column text")
ROWS = [{"id": "1", "text": "Paris, Texas"}, {"id": "2", "text": "Rome"}]


def read(text):
    return list(read_table(io.StringIO(text, newline=None), COLUMNS))


@pytest.mark.parametrize(
    "saved",
    [
        'id,text\n1,"Paris, Texas"\n2,Rome',
        "id;text\r\n1;Paris, Texas\r\n2;Rome\r\n;\r\n",
        "id\ttext\r1\tParis, Texas\r\r2\tRome\r",
        "sep=|\nid|text\n1|Paris, Texas\n2|Rome\n",
        'Text,\n,\n# exported today\nid, text ,\n1, "Paris, Texas",\n2, Rome ,\n',
        'id,text\n1,"Paris, Texas"\nid,text\n2,Rome\n',
    ],
)
def test_table_as_saved_gives_the_same_rows(saved):
    assert [row for _, row in read(saved)] == ROWS


@given(
    st.lists(st.text('a,;"\t\n é', max_size=8).map(lambda cell: f"x{cell}x"), max_size=4),
    st.sampled_from(",;\t"),
)
def test_rows_survive_the_standard_writer(cells, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    assert [row["text"] for _, row in read(saved.getvalue())] == cells


def test_rows_are_numbered_by_their_first_line():
    assert [line for line, _ in read('Report\nid,text\n1,"a\nb"\n\n2,c\n')] == [3, 6]


def test_a_stray_quote_says_which_lines_it_costs_and_the_rest_is_read():
    bad, last = read('id,text\n0,"never closed\n1,"Paris, Texas"\n2,Rome\n')
    assert bad == BadLine(2, "a quote is not closed; all up to line 3 is left out")
    assert last == (4, ROWS[1])


def test_quotes_in_unquoted_tsv_are_text():
    assert read('id\ttext\n1\t"Yes," he said\n') == [(2, {"id": "1", "text": '"Yes," he said'})]


def test_single_column_keeps_its_commas():
    assert read("text\nParis, Texas\n") == [(2, {"text": "Paris, Texas"})]


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        ("id,text\n1,Paris, Texas\n", "3 cells, the header 2"),
        ("id,words\n1,Paris\n", "name one column text"),
        ("id,text,Text\n1,a,b\n", "two columns"),
        ("id,text\n1,caf\udce9\n", "--encoding"),
    ],
)
def test_doubtful_table_is_refused_with_the_cause(saved, reason):
    (bad,) = read(saved)
    assert reason in bad.reason


@pytest.mark.parametrize(
    "rest", ["a" * MAX_RECORD_SIZE, '"' + "a\n" * 9_000_000, "\n" * 2**21], ids=range(3)
)
def test_a_table_past_a_limit_is_refused_from_there_on(rest):
    first, *_, bad = read(f"id,text\n2,Rome\n1,{rest}\n")
    assert first == (2, ROWS[1])
    assert "the rest of the table is left out" in bad.reason


def test_file_is_read_by_its_suffix(tmp_path):
    (tmp_path / "a.CSV").write_text("id,text\n2,Rome\n", encoding="utf-8-sig")
    (tmp_path / "a.jsonl").write_text('\n{"id": "2", "text": "Rome"}\n')
    for name in ("a.CSV", "a.jsonl"):
        assert list(read_records(tmp_path / name, COLUMNS)) == [(2, ROWS[1])]


def test_field_key():
    assert {field_key(n) for n in ("Published At ", "published_at", "publishedAt")} == {
        "publishedat"
    }
