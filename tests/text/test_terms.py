import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.text.lexicon import load_lexicon
from streamlink.text.name_key import name_key
from streamlink.text.stems import LINE_BREAK, PUNCTUATION, SPACE, split_stems
from streamlink.text.terms import TextTerms, pack_many, pack_terms, unpack_terms

WORDS = st.lists(st.sampled_from(["the", "bank", "banks", "wicket", "Zentrovia", "17", "1996"]))


@pytest.mark.parametrize(
    "forms",
    ["rally rallies", "strike strikes striking", "Zürich ZURICH Zu\u0308rich", "co\xadop coop"],
)
def test_forms_of_a_word_share_a_stem(forms):
    hashes = split_stems([forms]).hashes
    assert len(hashes) == len(forms.split())
    assert len(set(hashes)) == 1


def test_words_know_their_place_case_and_joint():
    words = split_stems(["🙂 In Paris, 12\nmen", "go"])
    assert words.bounds.tolist() == [0, 4, 5]
    assert words.offsets.tolist() == [2, 5, 12, 15, 0]
    assert words.is_capitalised.tolist() == [True, True, False, False, False]
    assert words.is_number.tolist() == [False, False, True, False, False]
    assert words.joints.tolist() == [LINE_BREAK, SPACE, PUNCTUATION, LINE_BREAK, LINE_BREAK]


@given(WORDS)
def test_weights_are_root_tf_times_idf_at_unit_length(words):
    terms = TextTerms([" ".join(words)])
    idf = dict(zip(terms.words.hashes.tolist(), load_lexicon().idf[terms.word_rows], strict=True))
    counts = Counter(split_stems([w for w in words if w not in ("the", "17")]).hashes.tolist())
    plain = {term: math.sqrt(count) * idf[term] for term, count in counts.items()}
    length = math.hypot(*plain.values())
    packed = unpack_terms(terms.packed(10)[0])
    assert dict(packed.tolist()) == pytest.approx({t: w / length for t, w in plain.items()})
    assert (np.diff(packed["weight"]) <= 0).all()


@given(st.lists(st.text(st.characters(), max_size=60), max_size=5))
def test_a_texts_terms_do_not_depend_on_the_batch(texts):
    assert pack_many(texts, 3) == [pack_terms(text, 3) for text in texts]


def test_a_copy_shares_most_of_a_fingerprint_and_another_text_none():
    text = " ".join(f"w{number}" for number in range(200))
    texts = [text, f"LONDON (Wire) {text}", text.replace("w", "x")]
    first, copy, other = (np.frombuffer(f, "<u4") for f in TextTerms(texts).fingerprints)
    assert (first == copy).sum() >= 14
    assert not (first == other).any()


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("The U.S.", "us"),
        ("AT&T", "at and t"),
        ("Łódź", "lodz"),
        ("O’Brien", "obrien"),
        ("People 's\u00a0Party", "peoples party"),
        ("C++", "c++"),
        ("The", "the"),
    ],
)
def test_name_key(name, key):
    assert name_key(name) == key
