import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.text.english.sentences import sentence_around


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("It rained. ", "Varnek left.", " Nobody knew."),
        ("Why? ", "Mr. J. Varnek of Acme Corp. Ltd. met the U.S. Navy in 2020.", " It rained."),
        ('He said "no." ', '"Ask Varnek," she\nreplied.', "\n    Shares fell."),
        ("A heading\n\n", "Then Varnek spoke", "\n\nMore"),
        ("", "Varnek", ""),
    ],
)
def test_the_sentence_is_found(before, sentence, after):
    text = before + sentence + after
    first, last = sentence_around(text, start := text.index("Varnek"), start + 6)
    assert text[first:last] == sentence


@given(st.lists(st.text(' .\n"Aa', max_size=300), min_size=3, max_size=3))
def test_it_holds_the_name_and_is_short(parts):
    start, end = len(parts[0]), len(parts[0] + parts[1])
    first, last = sentence_around("".join(parts), start, end)
    assert start - 250 <= first <= start and end <= last <= end + 250
