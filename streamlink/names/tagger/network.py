"""The network's forward pass. A row's result never depends on the rows beside it in the batch."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import LINEAR, RECTIFIED, RESIDUAL, apply, tiled
from streamlink.compiled.kernel import kernel
from streamlink.names.tagger.features import FIRST_WORD, ROWS_PER_TOKEN, Features, Index
from streamlink.names.tagger.weights import STATE_SIZE, VECTOR_SIZE, Floats, Weights
from streamlink.text.tokens import hash_rows


class Network:
    """Sums each token's table rows, reads a window of those, then mixes in linked states."""

    def __init__(self, weights: Weights) -> None:
        self.vocabulary = vocabulary_table(weights.words)
        self._codes, self._scales = weights.codes, weights.scales
        self._layers = [tiled(*layer) for layer in weights.layers]

    def score(self, features: Features) -> Floats:
        """(1 + scored, OUTPUTS or more) tag and type scores; row 0 is unused."""
        window, *mixing, output = self._layers
        links, size = features.links, 1 + len(features.scored) + features.words
        states = _embed(self._codes, self._scales, features.rows)
        states = apply(states, features.windows, *window, size, RECTIFIED)
        for layer in mixing:
            _average_words(states, links)
            states = apply(states, links, *layer, size, RESIDUAL)
        return apply(states, links[:, 1:2].copy(), *output, 1 + len(links), LINEAR)


def vocabulary_table(words: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], Index]:
    """A hash table from the words' hashes to their rows of the embedding table."""
    return hash_rows(words, np.arange(FIRST_WORD, FIRST_WORD + len(words), dtype=np.int32))


@kernel
def _embed(codes: NDArray[np.int8], scales: Floats, rows: Index) -> Floats:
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
def _average_words(states: Floats, links: Index) -> None:
    """Fills the rows after the scored tokens' with the mean state of each word."""
    uses = np.zeros(len(states), np.int32)
    for row in range(len(links)):
        uses[links[row, 3]] += 1
    for row in range(1 + len(links), len(states)):
        for i in range(STATE_SIZE):
            states[row, i] = 0
    for row in range(len(links)):
        mean, state = states[links[row, 3]], states[row + 1]
        share = np.float32(1 / uses[links[row, 3]])
        for i in range(len(mean)):
            mean[i] += share * state[i]
