"""One record of our own JSON, or of something near it."""

from datetime import date, datetime

import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.articles import limits
from streamlink.articles.errors import BadArticle, Embargoed
from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import to_article
from streamlink.values.article import Article

HARD = "\ufeff😀 Jose\u0301\r\nO’Brien\u00a0at Mc\u00adDonald's <Hughes Capital Corp> AT&amp;T "
NOON = "2026-03-02T12:00:00Z"
AT_NOON = ReadOptions(clock=datetime.fromisoformat(NOON).timestamp)


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def test_text_and_title_are_never_normalised():
    article = to_article({"text": HARD, "title": HARD, "content_type": "text/html"})
    assert (article.text, article.title, article.extracted) == (HARD, HARD, False)


@given(st.text(st.characters() | st.characters(categories=["Cs"])))
def test_only_lone_surrogates_change_and_no_offset_moves(text):
    expected = "".join("\ufffd" if "\ud800" <= c <= "\udfff" else c for c in text)
    assert to_article(text).text == expected


def test_usual_names_work_as_they_are():
    article = to_article({"ID": 7, "Headline": "H", "body": "B", "link": "u", "pub_date": NOON})
    assert (article.id, article.title, article.text) == ("7", "H", "B")
    assert (article.url, article.published) == ("u", NOON)


def test_a_name_with_a_value_wins_over_a_better_one_without():
    assert to_article({"text": None, "body": "", "content": "C", "description": "D"}).text == "C"
    assert to_article({"text": "", "description": "D"}).text == "D"


def test_fields_can_be_mapped_and_kept():
    options = ReadOptions(fields=(("html", "parts.0.Story"),), keep=("desk", "source.name", "nil"))
    record = {
        "text": "teaser",
        "parts": [{"story": "<p>A</p>"}],
        "desk": 3,
        "source": {"name": "AP"},
    }
    article = to_article(record, options)
    assert (article.text, article.kept) == ("A", {"desk": 3, "source.name": "AP"})


@pytest.mark.parametrize(
    "record",
    [
        {"html": "<p>AT&amp;T</p><p>B</p>"},
        {"body": "<p>AT&amp;T</p><p>B</p>", "contentType": "text/html"},
        {"body": ["AT&T", "B"]},
        {"content": '<p style="font: Arial">AT&amp;T</p><p title="More">B</p>'},
        {"content": "", "description": "<p>AT&amp;T</p><p>B</p>"},
        {"description": "AT&T\n\nB"},
    ],
)
def test_text_that_had_to_be_made_is_marked_extracted(record):
    article = to_article(record)
    assert (article.text, article.extracted) == ("AT&T\n\nB", True)


@pytest.mark.parametrize(("given_id", "id_"), [(0, "0"), (12.0, "12"), (2**70, str(2**70))])
def test_number_becomes_a_string_id(given_id, id_):
    assert to_article({"id": given_id, "text": ""}).id == id_


def test_id_is_a_hash_of_the_content_when_there_is_none():
    assert to_article("A").id == to_article({"id": "", "text": "A"}).id != to_article("B").id


def test_revision_is_the_version_else_the_update_time():
    updated = {"text": "", "updated": "2026-03-02T14:00:00+02:00"}
    assert to_article({**updated, "version": 0}).revision.label == "0"
    assert to_article(updated).revision.label == NOON
    assert to_article("").revision.label == "1"


@pytest.mark.parametrize(
    "written",
    [
        NOON,
        "2026-03-02 12:00",
        "2026-03-02T17:30:00+05:30",
        "2026-03-02T07:00:00-0500",
        "2026-03-02 12:00:00 UTC",
        "20260302T120000Z",
        "20260302120000",
        "2026/03/02 12:00",
        "Mon, 02 Mar 2026 07:00:00 EST",
        "Mon, 2 Mar 26 13:00 +0100 (CET)",
        "02 Mar 26 1200 GMT",
        "Mon, 02 Mar 2026 14:00:00 MEST",
        "Mon Mar 02 2026 13:00:00 GMT+0100",
        "March 2, 2026 at 12:00 pm",
        "02.03.2026 12:00",
        1772452800,
        1772452800000,
        "1772452800.0",
        datetime(2026, 3, 2, 12),
    ],
)
def test_dates(written):
    article = to_article({"text": "", "date": written})
    assert (article.published, article.time, article.warnings) == (NOON, 1772452800, [])


@pytest.mark.parametrize("written", ["31/01/2026", "1/31/2026", 20260131, date(2026, 1, 31)])
def test_days(written):
    assert to_article({"text": "", "date": written}).published == "2026-01-31T00:00:00Z"


@pytest.mark.parametrize(
    "written",
    [
        "yesterday",
        "March 2026",
        "12:00",
        "01/02/2026",
        "2026-02-30",
        45000,
        True,
        {},
        1e300,
        "2 Mar 2026 12:00 IST",
    ],
)
def test_unreadable_date_is_a_warning(written):
    article = to_article({"text": "A", "published": written})
    assert (article.text, article.published, article.time) == ("A", None, None)
    assert repr(written) in article.warnings[0]


def test_spans_are_kept_as_given():
    assert to_article({"text": "😀 AB", "spans": [[2, 4], (0, 3)]}).spans == [(2, 4), (0, 3)]
    assert to_article({"text": "AB", "spans": []}).spans == []


def test_meta_is_made_writable_and_the_changes_are_reported():
    meta = {"big": 2**70, "nan": float("nan"), 1: "\ud800", "n": np.int64(3), "none": None}
    article = to_article({"text": "", "meta": meta})
    expected = {"big": str(2**70), "nan": None, "1": "\ufffd", "n": 3, "none": None}
    assert orjson.loads(orjson.dumps(article.meta)) == article.meta == expected
    assert len(article.warnings) == 2


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (7, "string or a mapping"),
        ({"title": "T", "words": "W"}, "found: 'title', 'words'.*--field"),
        ({"text": None}, "no text"),
        ({"Body": {"plain": "A"}}, "--field text=Body.plain"),
        ({"text": 5}, "must be a string, not a number"),
        ({"text": "", "id": True}, "`id` must be a string"),
        ({"text": "", "id": "a" * (limits.MAX_ID_LENGTH + 1)}, "limit"),
        ({"text": "a" * (limits.MAX_TEXT_LENGTH + 1)}, "limit is 1,000,000"),
        (Article(id="a", text="a" * (limits.MAX_TEXT_LENGTH + 1)), "limit"),
        ({"text": "AB", "spans": [[0, 3]]}, "outside the text"),
        ({"text": "AB", "spans": [[1, 1]]}, "empty"),
        ({"text": "AB", "spans": [[0.5, 1]]}, "whole numbers"),
        ({"text": "AB", "spans": [0, 1]}, "whole numbers"),
        ({"text": "AB", "spans": [[0, 1]] * (limits.MAX_MENTIONS + 1)}, "limit"),
        ({"html": "<p>AB", "spans": [[0, 1]]}, "plain `text`"),
        ({"html": "<b>" * (limits.MAX_HTML_NESTING + 1)}, "limit"),
        ({"text": "", "meta": nested(limits.MAX_NESTING)}, "nested"),
        ({"text": "", "meta": "a" * limits.MAX_META_BYTES}, "limit"),
        ({"text": "", "meta": {"a": {1}}}, "set, which is not JSON"),
        ({"withdrawn": True}, "needs the id"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_record_is_refused_with_the_cause(record, reason):
    with pytest.raises(BadArticle, match=reason):
        to_article(record)


@pytest.mark.parametrize(
    ("fields", "until"),
    [
        ({"embargoed": "2026-03-02T15:00:00+02:00"}, "2026-03-02T13:00:00Z"),
        ({"embargoed": True}, None),
        ({"embargo": "after the speech"}, None),
        ({"pubStatus": "withheld", "embargoed": "2026-03-01"}, None),
    ],
)
def test_embargo_holds_an_article_back(fields, until):
    with pytest.raises(Embargoed, match=f"until {until or ''}") as raised:
        to_article({"text": "Secret", **fields}, AT_NOON)
    assert raised.value.until == until


@pytest.mark.parametrize("embargo", [NOON, False, None, ""])
def test_ended_embargo_holds_nothing_back(embargo):
    assert to_article({"text": "A", "embargoed": embargo}, AT_NOON).text == "A"


def test_withdrawal_carries_no_text_and_needs_no_release():
    article = to_article({"id": "a", "text": "Secret", "withdrawn": True, "embargoed": True})
    assert (article.withdrawn, article.text) == (True, "")


def test_a_status_field_of_some_other_meaning_withdraws_nothing():
    assert not to_article({"text": "The match", "status": "cancelled"}).withdrawn


def test_a_field_named_text_stays_plain_and_warns_of_closing_tags():
    article = to_article({"text": "<p>A</p>"})
    assert (article.text, len(article.warnings)) == ("<p>A</p>", 1)
    assert to_article({"text": "<Hughes Capital Corp> said"}).warnings == []
