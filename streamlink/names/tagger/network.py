"""The network's forward pass. A row's result never depends on the rows beside it in the batch."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from streamlink.names.tagger.features import FIRST_WORD, ROWS_PER_TOKEN, Features, Index
from streamlink.names.tagger.tile import TILE_COLUMNS, TILE_ROWS, add_products
from streamlink.names.tagger.weights import STATE_SIZE, VECTOR_SIZE, Floats, Layer, Weights
from streamlink.names.tokens import hash_rows

_CACHE_LINE = 64
_WINDOW, _MIXING, _OUTPUT = range(3)


class Network:
    """Sums each token's table rows, reads a window of those, then mixes in linked states."""

    def __init__(self, weights: Weights) -> None:
        self.vocabulary = vocabulary_table(weights.words)
        self._codes, self._scales = weights.codes, weights.scales
        self._layers = [_tiled(layer) for layer in weights.layers]

    def score(self, features: Features) -> Floats:
        """(1 + scored, OUTPUTS or more) tag and type scores; row 0 is unused."""
        window, *mixing, output = self._layers
        links, size = features.links, 1 + len(features.scored) + features.words
        states = _embed(self._codes, self._scales, features.rows)
        states = _apply(states, features.windows, *window, size, _WINDOW)
        for layer in mixing:
            _average_words(states, links)
            states = _apply(states, links, *layer, size, _MIXING)
        return _apply(states, links[:, 1:2].copy(), *output, 1 + len(links), _OUTPUT)


def vocabulary_table(words: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], Index]:
    """A hash table from the words' hashes to their rows of the embedding table."""
    return hash_rows(words, np.arange(FIRST_WORD, FIRST_WORD + len(words), dtype=np.int32))


def _tiled(layer: Layer) -> tuple[Floats, Floats]:
    """The matrix as (panels * slots, inputs, TILE_COLUMNS), aligned to a cache line."""
    slots, depth, outputs = layer.matrix.shape
    padding = -outputs % TILE_COLUMNS
    matrix = np.pad(layer.matrix, ((0, 0), (0, 0), (0, padding)))
    panels = matrix.reshape(slots, depth, -1, TILE_COLUMNS).transpose(2, 0, 1, 3)
    memory = np.empty(panels.size + _CACHE_LINE, np.float32)
    skip = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    aligned = memory[skip : skip + panels.size]
    aligned[:] = panels.ravel()
    return aligned.reshape(-1, depth, TILE_COLUMNS), np.pad(layer.bias, (0, padding))


@njit(cache=True, nogil=True)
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


@njit(cache=True, nogil=True)
def _apply(
    inputs: Floats, index: Index, tiles: Floats, bias: Floats, size: int, role: int
) -> Floats:
    """(size, outputs), in which row 1 + i is `inputs[index[i]].ravel() @ matrix + bias`.

    All but the output layer cut that off at zero, and a mixing layer adds it to its input.
    """
    count, slots = index.shape
    outputs = np.empty((size, len(bias)), np.float32)
    for i in range(len(bias)):
        outputs[0, i] = 0
    sums = np.empty((TILE_ROWS, TILE_COLUMNS), np.float32)
    floor = np.float32(-np.inf if role == _OUTPUT else 0)
    for panel in range(len(bias) // TILE_COLUMNS):
        left = panel * TILE_COLUMNS
        panel_bias = bias[left : left + TILE_COLUMNS]
        for top in range(0, count, TILE_ROWS):
            for row in range(TILE_ROWS):
                for i in range(len(panel_bias)):
                    sums[row, i] = panel_bias[i]
            b, c, d = min(top + 1, count - 1), min(top + 2, count - 1), min(top + 3, count - 1)
            for slot in range(slots):
                rows = index[top, slot], index[b, slot], index[c, slot], index[d, slot]
                add_products(sums, inputs, rows, tiles, panel * slots + slot)
            for row in range(min(TILE_ROWS, count - top)):
                output = outputs[1 + top + row, left : left + TILE_COLUMNS]
                for i in range(len(output)):
                    output[i] = sums[row, i] if sums[row, i] > floor else floor
    if role == _MIXING:
        for row in range(1, 1 + count):
            for i in range(len(bias)):
                outputs[row, i] += inputs[row, i]
    return outputs


@njit(cache=True, nogil=True)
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
