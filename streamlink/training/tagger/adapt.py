"""Adapts the shipped tagger to gold documents."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from streamlink.evaluation.gold import GoldDocument
from streamlink.names.recogniser import TypedSpan, type_of_label
from streamlink.names.tagger.weights import SHIPPED_WEIGHTS, Weights, read_weights, write_weights
from streamlink.text.tokenizer.scanner import TITLE_CASE
from streamlink.text.tokenizer.tokens import TokenBatch
from streamlink.training.tagger.corpus.documents import UNTYPED, Document, text_of, to_segments
from streamlink.training.tagger.fine_tune import Hyperparameters, fine_tune

_EPOCHS = 8
_BATCH_DOCUMENTS = 8
_FEWEST_STEPS = 100  # so that a few corrected documents are learned too
_SETTINGS = Hyperparameters(layer_rate=3e-4, table_rate=1e-3, dropout=0.2, word_dropout=0.1)


def adapt_tagger(documents: Iterable[GoldDocument], out: Path) -> None:
    """Writes adapted weights to the file `out`. Every name in `documents` must be labelled."""
    labelled = [Document([], to_segments(each.text, _names(each))) for each in documents]
    weights = _with_words(read_weights(SHIPPED_WEIGHTS), _capitalised_words(labelled))
    rng = np.random.default_rng(0)
    epochs = max(_EPOCHS, _FEWEST_STEPS // math.ceil(len(labelled) / _BATCH_DOCUMENTS))
    batches = [batch for _ in range(epochs) for batch in _batches(labelled, rng)]
    write_weights(fine_tune(weights, batches, len(batches), _SETTINGS), out)


def _with_words(weights: Weights, words: NDArray[np.uint32]) -> Weights:
    """Each new word starts as a copy of the unknown word's row."""
    new = np.setdiff1d(words, weights.words)
    rows = np.pad(np.arange(len(weights.codes)), (0, len(new)))
    words = np.concatenate([weights.words, new])
    return Weights(words, weights.codes[rows], weights.scales[rows], weights.layers)


def _names(document: GoldDocument) -> Iterable[TypedSpan]:
    """The document's names. Where mentions overlap, keeps the one that is first and longest."""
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
