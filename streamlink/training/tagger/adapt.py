"""Adapts the shipped tagger to gold documents."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from streamlink.names.labels import type_of_label
from streamlink.names.tagger.weights import SHIPPED_WEIGHTS, Weights, read_weights, write_weights
from streamlink.text.scanner import TITLE_CASE
from streamlink.text.tokens import TokenBatch
from streamlink.training.tagger.corpus.documents import UNTYPED, Document, Name, text_of, to_passage
from streamlink.training.tagger.fine_tune import Pace, fine_tune

_EPOCHS = 8
_BATCH_DOCUMENTS = 8
_PACE = Pace(layer_rate=5e-4, table_rate=1e-2, dropout=0.2, hidden_words=0.1)


class GoldName(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def type(self) -> str | None: ...


class GoldText(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def mentions(self) -> Sequence[GoldName]: ...


def adapt_tagger(documents: Iterable[GoldText], out: Path) -> None:
    """Writes adapted weights to the file `out`. Every name in `documents` must be labelled."""
    labelled = [Document([], to_passage(each.text, _names(each))) for each in documents]
    weights = _with_words(read_weights(SHIPPED_WEIGHTS), _capitalised_words(labelled))
    rng = np.random.default_rng(0)
    batches = [batch for _ in range(_EPOCHS) for batch in _batches(labelled, rng)]
    write_weights(fine_tune(weights, batches, len(batches), _PACE), out)


def _with_words(weights: Weights, words: NDArray[np.uint32]) -> Weights:
    """Each new word starts as a copy of the unknown word's row."""
    new = np.setdiff1d(words, weights.words)
    rows = np.pad(np.arange(len(weights.codes)), (0, len(new)))
    words = np.concatenate([weights.words, new])
    return Weights(words, weights.codes[rows], weights.scales[rows], weights.layers)


def _names(document: GoldText) -> Iterable[Name]:
    """Of overlapping mentions, the first and longest."""
    at = 0
    for mention in sorted(document.mentions, key=lambda each: (each.start, -each.end)):
        if mention.start >= at:
            at = mention.end
            yield mention.start, at, type_of_label(mention.type or "", unknown=UNTYPED)


def _capitalised_words(documents: Sequence[Document]) -> NDArray[np.uint32]:
    tokens = TokenBatch([text_of(document.body) for document in documents]).tokens
    return tokens["hash"][tokens["kind"] >= TITLE_CASE]


def _batches(documents: Sequence[Document], rng: np.random.Generator) -> Iterable[list[Document]]:
    order = rng.permutation(len(documents))
    for first in range(0, len(order), _BATCH_DOCUMENTS):
        yield [documents[i] for i in order[first : first + _BATCH_DOCUMENTS]]
