import json
from random import Random

import pytest

from streamlink.training.tagger.corpus.boundaries import adjust_boundaries
from streamlink.training.tagger.corpus.documents import (
    LOC,
    MISC,
    ORG,
    PER,
    PLAIN,
    Document,
    spans_of,
    text_of,
    to_segments,
)
from streamlink.training.tagger.corpus.excerpts import collect_excerpts
from streamlink.training.tagger.corpus.restyle import Restyler


@pytest.mark.parametrize(
    ("name", "name_type", "expected"),
    [
        ("Paris-based", MISC, [("Paris", LOC)]),
        ("anti-Nazi", MISC, [("Nazi", MISC)]),
        ("Paris-Rome", MISC, [("Paris", LOC), ("Rome", LOC)]),
        ("Rolls-Royce", ORG, [("Rolls-Royce", ORG)]),
        ("al-Qaeda", ORG, [("al-Qaeda", ORG)]),
        ("Ban Ki-moon", PER, [("Ban Ki-moon", PER)]),
        ("Obama-era", PER, [("Obama", PER)]),
        ("The U.S.", LOC, [("U.S.", LOC)]),
        ("of the", ORG, []),
    ],
)
def test_teachers_name_boundaries_are_adjusted(name, name_type, expected):
    texts = [name, *["Paris", "Rome"] * 3]
    names = [[(0, len(text), LOC if i else name_type)] for i, text in enumerate(texts)]
    assert [(name[a:b], kind) for a, b, kind in adjust_boundaries(texts, names)[0]] == expected


def test_compounds_that_the_teacher_missed_get_their_name():
    texts = ["Paris-based and State-owned", "state " * 4, *["Paris", "State"] * 3]
    names = [[], [], *[[(0, 5, LOC)]] * 6]
    assert adjust_boundaries(texts, names)[0] == [(0, 5, LOC)]


def test_restyling_keeps_names_labelled():
    text = "The board of Acme met Jo Quill in Oslo. The talks failed, said Quill.\n\nOslo waits."
    names = [(13, 17, ORG), (22, 30, PER), (34, 38, LOC), (63, 68, PER), (71, 75, LOC)]
    passage = to_segments(text, names)
    assert (text_of(passage), list(spans_of(passage))) == (text, names)

    document = Document(to_segments("", []), passage)
    restyler, rng = Restyler([document]), Random(0)
    copies = [restyler.restyle(document, rng) for _ in range(300)]
    pieces = [piece for copy in copies for part in copy for piece in part]
    plain = " ".join(text for text, kind in pieces if kind == PLAIN).lower()
    assert not any(name in plain for name in ("acme", "quill", "oslo"))
    assert {("JO QUILL", PER), ("Acme Corp", ORG), ("OSLO", LOC)} <= set(pieces)
    assert any(text_of(copy.title).startswith("Talks Failed") for copy in copies)


def test_held_out_articles_are_left_out(tmp_path):
    copied = "The council of the town met on Monday and voted to close the old bridge."
    files = {"news": [f"Update. {copied}", "Another story."], "test": [f"{copied} More."]}
    for name, texts in files.items():
        lines = [json.dumps({"text": text}) for text in texts]
        (tmp_path / f"{name}.jsonl").write_text("\n".join(lines))
    excerpts = collect_excerpts(
        [tmp_path / "news.jsonl"], [], [tmp_path / "test.jsonl"], max_words=100
    )
    assert [excerpt.text for excerpt in excerpts] == ["Another story."]
