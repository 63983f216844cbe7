"""Adapts the shipped tagger to gold documents, with numpy alone."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from streamlink.names.labels import type_of_label
from streamlink.names.scanner import TITLE_CASE
from streamlink.names.tagger.network import vocabulary_table
from streamlink.names.tagger.weights import SHIPPED_WEIGHTS, Weights, read_weights, write_weights
from streamlink.names.tokens import TokenBatch
from streamlink.training.tagger.documents import UNTYPED, Document, Name, text_of, to_passage
from streamlink.training.tagger.examples import to_examples
from streamlink.training.tagger.gradients import gradients

_EPOCHS = 8
_WARM_UP_STEPS = 30
_BATCH_DOCUMENTS = 8
_LAYER_RATE, _TABLE_RATE = 5e-4, 1e-2
_HIDDEN_WORDS = 0.1  # the share of words that each step treats as unknown
_DROPOUT = 0.2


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
    shipped = read_weights(SHIPPED_WEIGHTS)
    new_words = np.setdiff1d(_capitalised_words(labelled), shipped.words)
    words = np.concatenate([shipped.words, new_words])
    table = shipped.codes * shipped.scales[:, None]
    table = np.vstack([table, np.tile(table[0], (len(new_words), 1))])
    vocabulary, layers = vocabulary_table(words), shipped.layers

    rng = np.random.default_rng(0)
    batches = [batch for _ in range(_EPOCHS) for batch in _batches(labelled, rng)]
    arrays = [array for layer in layers for array in layer]
    table_steps, layer_steps = _Adam(table), [_Adam(array) for array in arrays]
    for step, batch in enumerate(batches):
        examples = to_examples(batch, vocabulary)
        _hide_words(examples.features.rows[:, 0], rng)
        is_kept = rng.random((len(examples.features.rows), table.shape[1]), np.float32) > _DROPOUT
        noise = (is_kept / (1 - _DROPOUT)).astype(np.float32)
        rows, table_gradient, layer_gradients = gradients(table, layers, examples, noise)
        pace = min((step + 1) / _WARM_UP_STEPS, 1 - step / len(batches))
        table_steps.descend(table_gradient, pace * _TABLE_RATE, rows)
        for adam, gradient in zip(layer_steps, layer_gradients, strict=True):
            adam.descend(gradient, pace * _LAYER_RATE, slice(None))
    write_weights(Weights.quantised(words, table, layers), out)


class _Adam:
    """Updates an array in place; only the rows that a step names move."""

    def __init__(self, array: NDArray) -> None:
        self._array = array
        self._mean, self._square = np.zeros_like(array), np.zeros_like(array)

    def descend(self, gradient: NDArray, rate: float, rows: NDArray | slice) -> None:
        self._mean[rows] = mean = 0.9 * self._mean[rows] + 0.1 * gradient
        self._square[rows] = square = 0.99 * self._square[rows] + 0.01 * gradient**2
        self._array[rows] -= rate * mean / (np.sqrt(square) + 1e-6)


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


def _hide_words(word_rows: NDArray[np.int32], rng: np.random.Generator) -> None:
    distinct = np.unique(word_rows)
    word_rows[np.isin(word_rows, distinct[rng.random(len(distinct)) < _HIDDEN_WORDS])] = 0
