import gzip
import json

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.articles.errors import BadArticle, Embargoed, Rejected
from streamlink.articles.limits import MAX_MESSAGE_ITEMS, MAX_RECORD_SIZE
from streamlink.articles.options import KEEP_ALL, ReadOptions
from streamlink.articles.parse import parse_message, read_message, to_article, to_message
from streamlink.values.revision import Place, Revision

KAFKA = {"key": b"k", "timestamp": 1_772_442_900_000, "offset": 9, "partition": 2}
NAMES = st.sampled_from(
    [
        *("id", "text", "title", "html", "published", "updated", "version", "meta", "spans", "url"),
        *("language", "embargoed", "withdrawn", "pubstatus", "uri", "bodies", "headlines", "type"),
        *("value", "articles", "urlToImage", "content", "maintext", "streamlink", "warnings"),
    ]
)
TEXTS = st.text(st.characters() | st.sampled_from("<>\ud800"), max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=4,
)


def one(data, **message):
    (article,) = parse_message(data, **message)
    return article


def test_kafka_stands_in_for_what_the_article_leaves_unsaid():
    article = one(b'{"text": "A"}', **KAFKA)
    assert (article.id, article.time) == ("k", 1_772_442_900)
    assert article.published is None
    assert article.revision == Revision(None, Place(1_772_442_900_000, KAFKA["offset"], 2))


def test_the_article_has_the_first_word():
    article = one(b'{"id": "a", "version": 1, "date": "1970-01-02", "text": "A"}', **KAFKA)
    assert (article.id, article.revision.label, article.time) == ("a", "1", 86_400)


def test_tombstone():
    article = one(None, **KAFKA)
    assert (article.id, article.withdrawn) == ("k", True)
    with pytest.raises(BadArticle, match="Kafka key"):
        one(None)


def test_binary_keys_stay_apart():
    ids = [one(None, key=key).id for key in (b"\0\xfe", b"\0\xff", b"\1\xff")]
    assert len(set(ids)) == 3 and all(map(str.isprintable, ids))


def test_json_that_was_serialised_twice_is_read_as_json():
    def twice(record):
        return json.dumps(json.dumps(record)).encode()

    assert one(twice({"id": "a", "text": "Zoë\nleft."})).text == "Zoë\nleft."
    assert read_message(twice({"text": "A secret is out.", "embargoed": True}))[0].embargoed


@pytest.mark.parametrize("content_type", [None, "text/plain", "application/xml"])
@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b'<?xml version="1.0"?>\n<!-- Sent Today -->\n<urlset>Barack Obama</urlset>', "<urlset>"),
        (b'<soap:Envelope a="1">\n <soap:Body>Barack Obama Was Here', "<soap:Envelope>"),
        (b"<note>Barack Obama flew to Paris.</note>", "<note>"),
        (b"%PDF-1.7 Barack Obama flew", "PDF"),
        (b"\x89PNG\r\n", "image"),
        (b"\n\x0cBarack Obama\x12\x05Paris", "binary"),
        ("Barack Obama flew to Paris.".encode("utf-16-le"), "UTF-16"),
    ],
)
def test_what_is_not_read_is_refused_by_name(data, named, content_type):
    with pytest.raises(BadArticle, match=named):
        parse_message(data, content_type=content_type)


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        (b'\xef\xbb\xbf{"body": "Zo\\u00eb met Bob."}', None),
        (gzip.compress('{"text": "Zoë met Bob."}'.encode()), None),
        ('{"text": "Zoë met Bob."}'.encode(), "text/plain"),
        ("Zoë met Bob.".encode(), None),
        ("Zoë met Bob.".encode("latin-1"), "text/plain; charset=ISO-8859-1"),
        (b"Zo&euml; met <b>Bob</b>.", "text/html"),
        ("text\nZoë met Bob.".encode(), "text/csv"),
        (
            b"<feed><entry><summary>Zo&#235; met Bob.</summary></entry></feed>",
            None,
        ),
    ],
)
def test_every_format_can_be_a_message(data, content_type):
    article = one(data, content_type=content_type, **KAFKA)
    assert (article.id, article.text) == ("k", "Zoë met Bob.")


def test_items_of_one_message_do_not_share_its_key_or_their_fate():
    first, bad, last = read_message(b'[{"text": "A"}, {"text": 5}, {"text": "B"}]', **KAFKA)
    assert isinstance(bad, Rejected)
    assert len({first.id, last.id, "k"}) == 3


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (lambda: b"", "empty"),
        (lambda: b"[]", "no article"),
        (lambda: b"not json", "neither JSON nor a sentence"),
        (lambda: b"null", "neither JSON nor a sentence"),
        (lambda: b'{"text": "A', "cut short"),
        (lambda: b'{"text": "\xff"}', "not UTF-8"),
        (lambda: b"\xfd\xfe\xfd", "not UTF-8"),
        (lambda: b"\0\0\0\0\x07\x04a1 Barack Obama visited", "binary"),
        (lambda: b'{"text": ""}\n' * (MAX_MESSAGE_ITEMS + 1), "limit"),
        (lambda: gzip.compress(b" " * (MAX_RECORD_SIZE + 1), 1), "limit"),
    ],
)
def test_bad_message_is_refused_with_the_cause(data, reason):
    with pytest.raises(BadArticle, match=reason):
        parse_message(data())


def test_unknown_charset_is_refused():
    with pytest.raises(BadArticle, match="encoding 'zlib'"):
        parse_message(b"A", content_type="text/plain; charset=zlib")


def test_embargo_says_until_when():
    with pytest.raises(Embargoed) as raised:
        parse_message(b'{"body": "A", "embargoed": "2999-01-01"}')
    assert raised.value.until == "2999-01-01T00:00:00Z"


def test_what_other_writers_put_in_json_is_read():
    article = one(b'{"id": 123456789012345678901234, "text": "\\ud83d A", "meta": NaN}')
    assert (article.id, article.text) == ("123456789012345678901234", "\ufffd A")


def test_published_article_takes_kafkas_revision_unless_it_has_its_own():
    def revision(record):
        return one(to_message(to_article(record)), **KAFKA).revision.label

    assert revision({"text": "A"}) == one(None, **KAFKA).revision.label
    assert revision({"id": "a", "withdrawn": True}) == one(None, **KAFKA).revision.label
    assert revision({"text": "A", "revision": 1}) == "1"


def test_fields_reach_a_worker_that_keeps_them():
    record = {"body": "A", "desk": "sport", "date": "soon"}
    sent = to_message(to_article(record, ReadOptions(keep=(KEEP_ALL,))))
    article = one(sent, options=ReadOptions(keep=("desk", "date")))
    assert (article.kept, len(article.warnings)) == ({"desk": "sport", "date": "soon"}, 1)


@given(st.sampled_from(["text", "html", "uri"]), TEXTS, st.dictionaries(NAMES, VALUES, max_size=3))
def test_any_record_is_refused_or_survives_publishing(name, text, others):
    for item in read_message(json.dumps({name: text, **others}).encode()):
        if isinstance(item, Rejected):
            assert orjson.dumps(item.reason)
        else:
            assert one(to_message(item)) == item


@given(st.sampled_from([b"", b"{", b"<rss>", b"<html>", b"id,text\n", b"\x1f\x8b"]), st.binary())
def test_any_bytes_give_an_article_or_a_reason(start, rest):
    assert read_message(start + rest)


STORY = "Barack Obama flew to Berlin on Monday."


@pytest.mark.parametrize("label", [None, "text/plain; charset=utf-8", "application/xml"])
@pytest.mark.parametrize(
    ("data", "name"),
    [
        (f'<!DOCTYPE story SYSTEM "a.dtd">\n<story><b>{STORY}</b></story>', "<story>"),
        (f"<!-- exported -->\n<story><b>{STORY}</b></story>", "<story>"),
        (f"<article><headline>Visit</headline><copy>{STORY}</copy></article>", "<article>"),
        (f'<?xml version="1.0"?><article><front/><p>{STORY}</p></article>', "<article>"),
        (f'<?xml version="1.0"?><article><p>{STORY}</p></article>', "<article>"),
        (f'<?xml version="1.0"?><Table><Row>{STORY}</Row></Table>', "<Table>"),
        (f"<_doc><p>{STORY}</p></_doc>", "<_doc>"),
        (f"%PDF-1.4\n{STORY}", "PDF"),
        (f"%!PS-Adobe-3.0\n({STORY}) show", "PostScript"),
        (f"ARROW1\0\0{STORY}", "Arrow"),
        (f"\x04a1L{STORY}", "binary"),  # Avro with no framing
        (f"\x12\x26{STORY}\x18\x01 {STORY}", "binary"),
    ],
    ids=range(12),
)
def test_other_xml_and_binary_data_are_refused_by_name_under_any_label(data, name, label):
    [refused] = read_message(data.encode(), content_type=label)
    assert name in refused.reason


def test_a_label_of_html_covers_fragments_but_not_declared_xml():
    xml = f'<?xml version="1.0"?><story>{STORY}</story>'.encode()
    assert "<story>" in read_message(xml, content_type="text/html")[0].reason
    assert read_message(f"<main>{STORY}</main>".encode(), content_type="text/html")[0].text == STORY
    assert read_message(f"<article>\n<p>{STORY}</p></article>".encode())[0].text == STORY


def test_a_control_character_in_a_cell_does_not_make_a_table_binary():
    table = f"id,text\n1,{STORY}\0\n2,{STORY}\n".encode()
    assert [each.id for each in read_message(table, content_type="text/csv")] == ["1", "2"]


@pytest.mark.parametrize("root", ["html", 'div xmlns="http://www.w3.org/1999/xhtml"'])
def test_xhtml_is_not_other_xml(root):
    xhtml = f'<?xml version="1.0"?>\n<{root}><p>{STORY}</p></{root.split()[0]}>'
    assert read_message(xhtml.encode())[0].text == STORY


def test_a_table_with_one_known_column_is_not_prose():
    def texts(data, **fields):
        options = ReadOptions(fields=tuple(fields.items()))
        return [each.text for each in read_message(data.encode(), options=options)]

    assert texts(f"text,desk\n{STORY},world\n") == [STORY]
    assert texts(f"Export\nRef; Copy\n1; {STORY}\n", text="Copy") == [STORY]
    for prose in (f"Lead, zinc rise\n{STORY}", f"Summary:\tTalks\n{STORY}", f"Story\n{STORY}"):
        assert texts(prose) == [prose]
