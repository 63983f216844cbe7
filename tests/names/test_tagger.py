import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.names.load import load_recogniser
from streamlink.names.tagger.weights import FORMAT_VERSION, SHIPPED_WEIGHTS
from streamlink.names.trimming import MAX_NAME_TOKENS
from streamlink.values.errors import StreamlinkError
from tests.support.engine.names import names_in, typed_names

STORY = (
    "Angela Merkel met investors from Deutsche Bank in New York on Monday. The talks, which "
    "were opened by Kofi Annan of the United Nations, went on well into the night, and "
    "Merkel said that the European Central Bank would not comment before next week."
)
FRAGMENTS = [*STORY.split(), *"U.S. McDonald 's Inc . , - -- & @ :// www. ( ) 1,5 é \u0301".split()]  # noqa: SIM905
texts = st.lists(
    st.sampled_from([*FRAGMENTS, *"      \n\n\r\t\u00ad\ufeff\ud800🙂"]) | st.characters(),
    max_size=60,
).map("".join)


def test_finds_and_types_names(tagger):
    assert typed_names(tagger.find([""], [STORY]), 1, STORY) == [
        ("Angela Merkel", "PER"),
        ("Deutsche Bank", "ORG"),
        ("New York", "LOC"),
        ("Kofi Annan", "PER"),
        ("United Nations", "ORG"),
        ("Merkel", "PER"),
        ("European Central Bank", "ORG"),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The White House rejected Obama's plan.", ["White House", "Obama"]),
        ("Shares in McDonald’s fell, said Conan O’Brien.", ["McDonald’s", "Conan O’Brien"]),
        ("A U.S.-led force left the U.K.", ["U.S.", "U.K."]),
        ("The London-based maker Rolls-Royce grew.", ["London", "Rolls-Royce"]),
        ("London-based firms fell. Iran-backed rebels left.", ["London", "Iran"]),
        ("Ban Ki-moon condemned al-Qaeda.", ["Ban Ki-moon", "al-Qaeda"]),
        ("Zentrovia Inc. said it sued Acme Corp. It lost.", ["Zentrovia Inc.", "Acme Corp"]),
        ("Zentrovia Corp <ZTV.N> said AT&T won.", ["Zentrovia Corp", "AT&T"]),
        ("\ufeffFrance🎉 beat 🇧🇷Brazil❤️ today.", ["France", "Brazil"]),
        (
            "They heard Beyonce\u0301 in Sa\u0303o\u00a0Paulo.",
            ["Beyonce\u0301", "Sa\u0303o\u00a0Paulo"],
        ),
        ("She flew to Wash\u00ading\u00adton.", ["Wash\u00ading\u00adton"]),
        ("They met President Barack\r\nObama there.", ["Barack\r\nObama"]),
        ("Talks end in France\nAngela Merkel left early.", ["France", "Angela Merkel"]),
        ("They thanked Angela\n\nMerkel left early.", ["Angela", "Merkel"]),
        ("See https://x.org/Barack_Obama or ask Angela.Merkel@Bund.de in Berlin.", ["Berlin"]),
        ("PARIS (Reuters) - Farmers blocked roads.", ["PARIS", "Reuters"]),
        ("Obama\nMerkel\nVladimir Putin", ["Obama", "Merkel", "Vladimir Putin"]),
        ("Barack\nObama visited New\nYork.", ["Barack\nObama", "New\nYork"]),
        ("", []),
    ],
)
def test_spans_are_clean(tagger, text, names):
    assert names_in(tagger, text) == names


@pytest.mark.parametrize("style", [str, str.upper, str.title])
def test_headline_in_any_case(tagger, style):
    title = style("Merkel warns Deutsche Bank over risky loans")
    found = typed_names(tagger.find([title], [STORY]), 0, title)
    assert found == [(style("Merkel"), "PER"), (style("Deutsche Bank"), "ORG")]


def test_headline_learns_from_the_body(tagger):
    title = "TARGET MISSED AGAIN"
    bodies = ["Shares in Target fell after Target cut jobs.", "The state missed a target again."]
    spans = tagger.find([title, title], bodies)
    assert [typed_names(spans, i, title) for i in (0, 2)] == [[("TARGET", "ORG")], []]


@pytest.mark.parametrize("width", [40, 51, 62, 72])
def test_wrapping_changes_no_name(tagger, width):
    names = names_in(tagger, textwrap.fill(STORY, width))
    assert [name.replace("\n", " ") for name in names] == names_in(tagger, STORY)


@pytest.mark.parametrize("style", [str, str.upper, str.lower])
def test_classifies_given_spans_in_any_case(tagger, style):
    text = style(STORY)
    given_spans = [(50, 58), (0, 13), (7, 13), (33, 46)]
    assert typed_names(tagger.classify(["", text], [[], given_spans]), 1, text) == [
        (style("New York"), "LOC"),
        (style("Angela Merkel"), "PER"),
        (style("Merkel"), "PER"),
        (style("Deutsche Bank"), "ORG"),
    ]


@given(st.lists(st.tuples(texts, texts), max_size=5))
def test_each_article_has_sound_spans_whatever_its_batch(tagger, articles):
    articles = [*articles, ("", STORY * 130), *articles]  # long enough to end a chunk
    together = tagger.find(*zip(*articles, strict=True))
    for i, article in enumerate(articles):
        alone = tagger.find(*zip(article))
        rows = slice(together.bounds[2 * i], together.bounds[2 * i + 2])
        assert [column[rows].tobytes() for column in together[1:]] == [
            column.tobytes() for column in alone[1:]
        ]
        for field, text in enumerate(article):
            rows = slice(*alone.bounds[field : field + 2])
            edges = np.stack([alone.starts[rows], alone.ends[rows]], axis=1).ravel().tolist()
            assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
            assert all(name and name == name.strip() for name, _ in typed_names(alone, field, text))


@given(texts, st.data())
def test_any_given_span_comes_back_with_probabilities(tagger, text, data):
    offsets = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple)
    given_spans = data.draw(st.lists(offsets, max_size=4))
    spans = tagger.classify([STORY, text], [[(0, 13)], given_spans])
    assert list(zip(spans.starts[1:], spans.ends[1:], strict=True)) == given_spans
    assert spans.types.sum(axis=1) == pytest.approx(1)
    assert spans.types[1:].tobytes() == tagger.classify([text], [given_spans]).types.tobytes()


def test_endless_words_and_names_are_cut(tagger):
    assert names_in(tagger, "A" + "a" * 300_000 + " met Barack Obama.") == ["Barack Obama"]
    names = names_in(tagger, "National Bank of " * 2000)
    assert 1 < max(len(name.split()) for name in names) <= MAX_NAME_TOKENS


def test_refuses_newer_weights(tmp_path):
    np.savez(tmp_path / "new.npz", version=FORMAT_VERSION + 1)
    with pytest.raises(StreamlinkError, match="Install a newer release"):
        load_recogniser(weights=tmp_path / "new.npz")


@pytest.mark.parametrize("size", [0, 3, 100_000])
def test_refuses_truncated_weights(tmp_path, size):
    (tmp_path / "cut.npz").write_bytes(SHIPPED_WEIGHTS.read_bytes()[:size])
    with pytest.raises(StreamlinkError, match=r"cut\.npz is missing, damaged"):
        load_recogniser(weights=tmp_path / "cut.npz")
