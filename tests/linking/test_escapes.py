import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink import Linker

PIECES = [
    "Johnson &amp; Johnson",
    "Moody&#39;s",
    "Zo&euml; Quenell",
    "&amp;amp;",
    "&nope;",
    "Shefﬁeld",
    "Cardiﬀ",
    "ﬄ",
    "&",
    "met",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(" ".join)


@pytest.fixture(scope="module")
def linker():
    with Linker.open("starter") as opened:
        yield opened


def test_escaped_names_are_linked_as_a_reader_sees_them(linker):
    plain = "Johnson & Johnson and Procter & Gamble rose, while Moody's fell."
    escaped = plain.replace("&", "&amp;").replace("'", "&#39;")
    expected, record = linker.link_many(
        [{"title": t, "text": t} for t in (plain, escaped)], remember=False
    )
    names = ["Johnson &amp; Johnson", "Procter &amp; Gamble", "Moody&#39;s"]
    assert [mention["text"] for mention in record["mentions"]] == names * 2
    assert [e["name"] for e in record["entities"]] == [e["name"] for e in expected["entities"]]


@pytest.mark.parametrize("given_spans", [False, True])
def test_ligatures_are_read_as_their_letters(linker, given_spans):
    text = "Staﬀ of Pﬁzer &amp; others sailed the Paciﬁc to Japan."
    names = ["Pﬁzer", "Paciﬁc", "Japan"]
    spans = [[text.index(name), text.index(name) + len(name)] for name in names]
    record = linker.link({"text": text, "spans": spans if given_spans else None}, remember=False)
    assert [[mention["start"], mention["end"]] for mention in record["mentions"]] == spans
    assert record["mentions"][0]["entity"]["title"] == "Pfizer"


@given(TEXTS, st.data())
def test_offsets_point_into_the_text_as_it_came(linker, text, data):
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = data.draw(st.none() | st.lists(span, min_size=1, max_size=3))
    mentions = linker.link({"text": text, "spans": spans}, remember=False)["mentions"]
    assert all(text[m["start"] : m["end"]] == m["text"] != "" for m in mentions)
    assert spans is None or [[m["start"], m["end"]] for m in mentions] == spans
