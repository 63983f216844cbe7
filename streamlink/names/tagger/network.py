"""The tagger's forward pass. A row's result never depends on the other rows of its batch."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import LINEAR, RECTIFIED, RESIDUAL, Floats, apply, tiled
from streamlink.compiled.kernel import kernel
from streamlink.names.tagger.features import (
    FIRST_WORD,
    ITSELF,
    ROWS_PER_TOKEN,
    WORD_MEAN,
    Features,
    Indices,
)
from streamlink.names.tagger.weights import STATE_SIZE, VECTOR_SIZE, Weights
from streamlink.text.tokenizer.tokens import hash_rows


class TaggerNetwork:
    """Sums each token's table rows, reads a window of those, then mixes in neighbours' states."""

    def __init__(self, weights: Weights) -> None:
        self.vocabulary = vocabulary_table(weights.words)
        self._codes, self._scales = weights.codes, weights.scales
        self._layers = [tiled(*layer) for layer in weights.layers]

    def score(self, features: Features) -> Floats:
        """(1 + scored, OUTPUTS or more) tag and type scores; row 0 is unused."""
        window, *mixing, output = self._layers
        neighbours, size = features.neighbours, 1 + len(features.scored) + features.words
        states = _embed(self._codes, self._scales, features.rows)
        states = apply(states, features.windows, *window, size, RECTIFIED)
        for layer in mixing:
            _average_words(states, neighbours)
            states = apply(states, neighbours, *layer, size, RESIDUAL)
        return apply(
            states, neighbours[:, ITSELF : ITSELF + 1].copy(), *output, 1 + len(neighbours), LINEAR
        )


def vocabulary_table(words: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], Indices]:
    """A hash table from the words' hashes to their rows of the embedding table."""
    return hash_rows(words, np.arange(FIRST_WORD, FIRST_WORD + len(words), dtype=np.int32))


@kernel
def _embed(codes: NDArray[np.int8], scales: Floats, rows: Indices) -> Floats:
    """(1 + seen, VECTOR_SIZE) sums of table rows."""
    vectors = np.zeros((1 + len(rows), VECTOR_SIZE), np.float32)
    for token in range(len(rows)):
        vector = vectors[token + 1]
        for slot in range(ROWS_PER_TOKEN):
            code, scale = codes[rows[token, slot]], scales[rows[token, slot]]
            for i in range(len(code)):
                vector[i] += scale * np.float32(code[i])
    return vectors


@kernel
def _average_words(states: Floats, neighbours: Indices) -> None:
    """Fills the rows after the scored tokens' with the mean state of each word."""
    uses = np.zeros(len(states), np.int32)
    for row in range(len(neighbours)):
        uses[neighbours[row, WORD_MEAN]] += 1
    for row in range(1 + len(neighbours), len(states)):
        for i in range(STATE_SIZE):
            states[row, i] = 0
    for row in range(len(neighbours)):
        mean, state = states[neighbours[row, WORD_MEAN]], states[row + 1]
        share = np.float32(1 / uses[neighbours[row, WORD_MEAN]])
        for i in range(len(mean)):
            mean[i] += share * state[i]
