"""How the KB's titles move the edges of a span. The sentences are model-written."""

import numpy as np
import pytest

from streamlink.kb.entries import Entry
from streamlink.kb.starter.build import build_from_entries
from streamlink.kb.store import KnowledgeBase
from streamlink.names.known_names import KnownNames
from streamlink.names.load import load_recogniser
from streamlink.names.mending.mender import Mender
from streamlink.names.recogniser import ASSERTED_TYPES, Spans
from streamlink.values.records import NAME_TYPES
from tests.support.engine.linking import marked
from tests.support.engine.names import names_in

TITLES = (
    *("Marnian Parliament", "Parliament of the Outer Isles", "Council on Indo-Pacific Relations"),
    *("82nd Coastal Division", "Zentro!", "Varley Festival 2010", "Marnia Attorney"),
    *("Varley University", "Marnia", "The Beacon", "Beacon"),
)


class Marked:
    """A recogniser that takes the marked stretches of one text for organisations."""

    def __init__(self, spans):
        self.classify, self._spans = load_recogniser().classify, np.array(spans, np.int32)

    def find(self, titles, texts):
        count = len(self._spans)
        types = np.tile(ASSERTED_TYPES[NAME_TYPES.index("ORG")], (count, 1))
        return Spans(np.array([0, 0, count]), *self._spans.T, types)


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kb") / "kb"
    entries = [Entry(title=t, popularity=90 if t == "The Beacon" else 900) for t in TITLES]
    build_from_entries(entries, folder, "test")
    with KnowledgeBase.open(folder) as kb:
        yield KnownNames(kb)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The [Marnian] Parliament met.", "Marnian Parliament"),
        ("The [Ostrelian] Parliament met.", "Ostrelian"),
        ("The [Marnian] Parliament Building closed.", "Marnian"),
        ("A [Marnia] Attorney spoke.", "Marnia"),
        ("The [Parliament] of the [Outer Isles] met.", "Parliament of the Outer Isles"),
        ("The [Parliament] of the [Inner Isles] met.", "Parliament|Inner Isles"),
        ("The [Council on Indo] - [Pacific] Relations met.", "Council on Indo - Pacific Relations"),
        (
            "The 82nd [Coastal Division] met the 83rd [Coastal Division].",
            ("82nd Coastal Division|Coastal Division"),
        ),
        ("Users of [Zentro]! complained.", "Zentro!"),
        ("They love [Marnia]! So do I.", "Marnia"),
        ("They played the [Varley Festival] 2010 in June.", "Varley Festival 2010"),
        ("They played the [Varley Festival] 2011 in June.", "Varley Festival"),
        ("She told The [Beacon] so.", "The Beacon"),
        ("It rained. The [Beacon] was lit.", "Beacon"),
        ("She teaches at [Varley University in Linguistics].", "Varley University|Linguistics"),
        ("She teaches at [Varley College in Linguistics].", "Varley College in Linguistics"),
        ("She teaches at [Varley University of the US].", "Varley University|US"),
        ("Quill, [Jane. Varley University] has her papers.", "Jane|Varley University"),
        ("The [Marnia Sheriff] spoke.", "Marnia"),
        ("The [Ostrel Sheriff] spoke.", "Ostrel Sheriff"),
    ],
)
def test_a_span_moves_to_a_title_that_the_kb_has(known, text, names):
    article = marked(text)
    assert "|".join(names_in(Mender(Marked(article["spans"]), known), article["text"])) == names


def test_a_title_ends_at_the_end_of_its_line(known):
    mender = Mender(Marked([[0, 26]]), known)
    assert names_in(mender, "Varley University\nPolitics") == ["Varley University", "Politics"]
