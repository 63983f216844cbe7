import io
import json
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.text import json_records
from streamlink.text.decoding import as_text
from streamlink.text.json_records import MAX_RECORD_SIZE, BadLine

VALUES = st.recursive(
    st.none() | st.integers() | st.text(alphabet='a{}[]",:\\\n é😀', max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab{"), inner, max_size=3),
    max_leaves=6,
)
OBJECTS = st.lists(st.dictionaries(st.text('ab"'), VALUES, max_size=3), max_size=4)
LAYOUTS = [
    lambda objects: "\n".join(map(json.dumps, objects)),
    lambda objects: "".join(json.dumps(o, ensure_ascii=False) + "\r\n\r\n" for o in objects),
    lambda objects: "\n".join(json.dumps(o, indent=2) for o in objects),
    lambda objects: "".join(map(json.dumps, objects)),
    json.dumps,
    lambda objects: json.dumps(objects, indent=0),
    lambda objects: json.dumps(objects, indent="\t"),
]


def read_json(text, size=1 << 17):
    with patch.object(json_records, "_PIECE", size):
        return list(json_records.read_json(io.StringIO(text, newline=None)))


def outline(text, size=1000):
    """Each record as (line, its `n`), with None for a bad one."""
    records = read_json(text, size)
    return [(r[0], None if isinstance(r, BadLine) else r[1]["n"]) for r in records]


@given(OBJECTS, st.sampled_from(LAYOUTS), st.integers(1, 50))
def test_any_layout_in_any_pieces_gives_the_objects(objects, layout, size):
    assert [fields for _, fields in read_json(layout(objects), size)] == objects


@given(st.text(alphabet='{}[]",:\\1a \n', max_size=25).filter(lambda junk: "\n" not in junk))
def test_junk_on_one_line_never_costs_the_lines_around_it(junk):
    found = read_json('{"n": 1}\n' + junk + '\n{"n": 3}\n{"n": 4}\n')
    good = [record for record in found if not isinstance(record, BadLine) and "n" in record[1]]
    assert good == [(1, {"n": 1}), (3, {"n": 3}), (4, {"n": 4})]


@pytest.mark.parametrize("size", [1, 7, 1000])
@pytest.mark.parametrize(
    "bad",
    ['{"n": "cut', '{"n": 2,', '{"n":', '{"n": [', "{'n': 2}", "not json", "null", '{"n": 2,}'],
)
def test_bad_line_is_reported_once_with_its_number(bad, size):
    text = '{"n": 1}\n' + bad + '\n {"n": 3}\n{"n": 4}'
    assert outline(text, size) == [(1, 1), (2, None), (3, 3), (4, 4)]


def test_broken_item_of_an_indented_array_loses_no_other():
    text = json.dumps([{"n": 1}, {"n": "x", "m": {"k": 1}}, None, {"n": 4}], indent=2)
    assert outline(text.replace('"x"', '"x')) == [(2, 1), (5, None), (11, None), (12, 4)]


def test_array_that_is_cut_between_items_says_so():
    *records, last = read_json('[\n{"n": 1},\n')
    assert records == [(2, {"n": 1})]
    assert "cut short" in last.reason


def test_comments_fences_and_marks_of_joined_files_are_passed_over():
    assert outline('```json\n// export\n{"n": 1}\n\ufeff{"n": 2}\n```\n') == [(3, 1), (4, 2)]


def test_bytes_that_are_not_utf8_spoil_only_their_line():
    first, bad, last = json_records.read_json(
        as_text(io.BytesIO(b'\xef\xbb\xbf{"n": 1}\n{"n": "\xe9"}\n{"n": 3}'), None)
    )
    assert (first, last) == ((1, {"n": 1}), (3, {"n": 3}))
    assert bad.line == 2
    assert "--encoding" in bad.reason


@pytest.mark.parametrize(
    "bad",
    [lambda: '{"n": "' + "a" * MAX_RECORD_SIZE + '"}', lambda: '{"n":' + "[" * 100_000],
    ids=["size", "nesting"],
)
def test_record_past_a_limit_is_refused_and_the_next_is_read(bad):
    refused, after = read_json(bad() + '\n{"n": 2}\n')
    assert "limit" in refused.reason
    assert after == (2, {"n": 2})
