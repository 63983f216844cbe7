"""Long names and overlapping spans take bounded memory."""

import os
import random
import subprocess
import sys

import pytest

from streamlink import Linker, StreamlinkError
from streamlink.linking.batches import batched
from streamlink.linking.coreference.spelling import MAX_NAME_LENGTH
from streamlink.text.english.acronyms import spelled_out_forms
from streamlink.values.article import Article
from tests.support.engine.linking import answers, marked
from tests.support.memory_cap import cap_memory
from tests.support.programs import ROOT


def overlapping_spans(seed):
    text = " ".join(random.Random(seed).choices("ABCDEFGHIJ", k=5000)) + " Corp"
    return {"text": text, "spans": [[2 * start, len(text)] for start in range(200)]}


def link_long_names_under_a_cap():
    with Linker.open("starter") as linker:
        linker.link_many(["The first call is in Paris.", marked("[Paris] again")] * 2)
        cap_memory(os.getpid(), 150)
        stream = linker.link_stream(map(overlapping_spans, range(40)))
        assert [len(record["mentions"]) for batch in stream for record in batch] == [200] * 40
        for number in range(150):  # one word each, which the tagger takes for a name
            name = f"Zen{chr(0x1D41A + number)}{'trovia' * 40_000}"
            assert linker.link(f"Mr {name} Smith said so.")["mentions"]
        accents = "\u0315\u0301" * 400_000  # to put these in order takes quadratic time
        assert linker.link(marked(f"[Z{accents}] spoke."))["mentions"]


def test_long_names_are_answered_under_a_memory_cap():
    program = "from tests.linking.test_long_names import *; link_long_names_under_a_cap()"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]


def test_long_names_are_cut_but_told_apart_and_their_mentions_stay_whole(linker):
    one, other = ("Kenya " * 100 + ending for ending in ("North", "South"))
    record = linker.link(marked(f"[{one}], [{other}], [{one}] and [Kenya]"), remember=False)
    assert [mention["text"] for mention in record["mentions"]] == [one, other, one, "Kenya"]
    assert answers(record) == [None, None, None, "Kenya"]
    first, second, third = (mention["nil"] for mention in record["mentions"][:3])
    assert first["cluster"] == third["cluster"] != second["cluster"]
    assert first["name"].startswith("Kenya Kenya") and len(first["name"]) <= MAX_NAME_LENGTH


def test_spans_past_the_limit_on_their_total_are_refused(linker):
    article = {"text": "a" * 1_000_000, "spans": [[start, 1_000_000] for start in range(20_000)]}
    with pytest.raises(StreamlinkError, match="19,800,010,000 characters; the limit is 4,000,000"):
        linker.link(article, remember=False)


def test_spans_count_toward_a_batch():
    articles = [Article(id=str(seed), **overlapping_spans(seed)) for seed in range(12)]
    assert max(map(len, batched(articles))) <= 2


def test_one_long_word_does_not_stall_the_search_for_phrases():
    assert spelled_out_forms("A" * 300_000 + " met World Bank") == {"wb": "World Bank"}
