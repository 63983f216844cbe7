"""Fine-tunes trained weights, with numpy alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.names.tagger.features import WORD
from streamlink.names.tagger.network import vocabulary_table
from streamlink.names.tagger.weights import Weights
from streamlink.training.adam import Adam
from streamlink.training.tagger.batch import to_tagger_batch
from streamlink.training.tagger.corpus.documents import Document
from streamlink.training.tagger.gradients import gradients

_WARM_UP_STEPS = 30


class Hyperparameters(NamedTuple):
    layer_rate: float
    table_rate: float
    dropout: float
    word_dropout: float  # the share of words that each step treats as unknown


def fine_tune(
    weights: Weights, batches: Iterable[Sequence[Document]], steps: int, settings: Hyperparameters
) -> Weights:
    """Takes a step for each of the `steps` batches. The layers of `weights` change in place."""
    table, layers = weights.codes * weights.scales[:, None], weights.layers
    vocabulary, rng = vocabulary_table(weights.words), np.random.default_rng(0)
    table_steps, layer_steps = Adam(table), [Adam(array) for layer in layers for array in layer]
    for step, documents in enumerate(batches):
        batch = to_tagger_batch(documents, vocabulary)
        _drop_words(batch.features.rows[:, WORD], settings.word_dropout, rng)
        draws = rng.random((len(batch.features.rows), table.shape[1]), np.float32)
        mask = ((draws > settings.dropout) / (1 - settings.dropout)).astype(np.float32)
        rows, table_gradient, layer_gradients = gradients(table, layers, batch, mask)
        share = min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
        table_steps.descend(table_gradient, share * settings.table_rate, rows)
        for adam, gradient in zip(layer_steps, layer_gradients, strict=True):
            adam.descend(gradient, share * settings.layer_rate)
    return Weights.quantised(weights.words, table, layers)


def _drop_words(word_rows: NDArray[np.int32], share: float, rng: np.random.Generator) -> None:
    distinct = np.unique(word_rows)
    word_rows[np.isin(word_rows, distinct[rng.random(len(distinct)) < share])] = 0
