"""The compiled functions against plain statements of their formulas."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.memory.similarity import context_similarity
from streamlink.memory.stories.short_form_index import ShortFormIndex
from streamlink.memory.stories.term_index import TermIndex
from streamlink.text.story_names import form_hash
from streamlink.text.terms import pack_terms, unpack_terms

WORDS = ["dock", "strike", "opera", "soprano", "wages", "Okafor", "harbour", "verdict", "ferry"]
texts = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)


def weights(text: str) -> dict[int, float]:
    return dict(unpack_terms(pack_terms(text, 32)).tolist())


@given(st.lists(texts, max_size=12), texts)
def test_search_gives_the_highest_cosines_among_the_articles_still_in_the_ring(earlier, text):
    index = TermIndex(size=10, window=1.0)
    for number, other in enumerate(earlier):
        index.add(number, math.nan, pack_terms(other, 32), b"")
    cosines = [
        sum(weight * weights(other).get(term, 0) for term, weight in weights(text).items())
        for other in earlier[-10:]
    ]
    found = [cosine for _, cosine, _ in index.search(0.0, pack_terms(text, 32), b"", 0.01)]
    assert found == pytest.approx(sorted(filter(None, cosines), reverse=True)[:8], abs=1e-5)


def test_articles_are_still_found_after_four_billion_others():
    index, terms = TermIndex(size=10, window=1.0), pack_terms("dock strike", 32)
    index.add(2**32 + 7, 0.0, terms, b"")
    assert [slot for slot, *_ in index.search(0.0, terms, b"", 0.5)] == [(2**32 + 7) % 10]


@given(texts, st.lists(texts, max_size=3))
def test_similarity_takes_each_term_at_its_best_and_leaves_out_the_name(text, others):
    expected = sum(
        weight * max((weights(other).get(term, 0) for other in others), default=0)
        for term, weight in weights(text).items()
        if term not in weights("Okafor")
    )
    name_weight = sum(weights(text).get(term, 0) ** 2 for term in weights("Okafor"))
    expected /= max(0.5, 1 - name_weight)
    context = b"".join(pack_terms(other, 32) for other in others)
    assert context_similarity(pack_terms(text, 32), context, "okafor") == pytest.approx(
        expected, abs=1e-5
    )


def test_the_short_form_index_gives_the_newest_live_names_of_a_form():
    chance, size = random.Random(0), 30
    index, held = ShortFormIndex(size), {}
    forms = [f"form {number}" for number in range(40)]
    for number in range(1500):  # several times round its ring
        slot, own = number % size, chance.sample(forms, chance.randrange(12))
        held.pop(slot, None)
        held[slot] = own
        packed = [form_hash(form).to_bytes(4) + bytes([at]) for at, form in enumerate(own)]
        index.add(slot, b"".join(packed))
        if held.pop(removed := chance.randrange(size * 4), None) is not None:
            index.remove(removed)
        form = chance.choice(forms)
        expected = [(slot, own.index(form)) for slot, own in held.items() if form in own]
        assert index.full_names(form) == expected[-8:]
