"""The gradient of the tagger's loss, written out in numpy, so that adapting it needs no torch."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, eye_array, vstack
from scipy.special import softmax

from streamlink.compiled.dense import Floats
from streamlink.names.tagger.features import WORD_MEAN, Features, Indices
from streamlink.names.tagger.weights import TAGS, Layer
from streamlink.training.tagger.batch import NO_TARGET, TaggerBatch


def gradients(
    table: Floats, layers: list[Layer], batch: TaggerBatch, dropout_mask: Floats
) -> tuple[Indices, Floats, list[Floats]]:
    """The table rows in use, their gradient, and that of each layer's matrix and bias in turn.

    The loss is the sum of the tags' and the types' cross-entropy, divided by the scored tokens.
    `dropout_mask`, (seen, VECTOR_SIZE), multiplies the tokens' vectors.
    """
    features = batch.features
    used, slots = np.unique(features.rows, return_inverse=True)
    summing = _selection(slots.reshape(features.rows.shape), len(used))
    gathers = _gathers(features, mixing_layers=len(layers) - 2)

    states, inputs, active = dropout_mask * (summing @ table[used]), [], []
    for depth, (layer, gather) in enumerate(zip(layers, gathers, strict=True)):
        matrix = _flat(layer)
        inputs.append((gather @ states).reshape(-1, len(matrix)))
        sums = inputs[-1] @ matrix + layer.bias
        active.append((sums > 0) | (depth == len(layers) - 1))
        states = sums * active[-1] + (states if _mixes(depth, layers) else 0)

    errors = [_errors(states[:, :TAGS], batch.tags), _errors(states[:, TAGS:], batch.types)]
    upstream, found = np.hstack(errors) / max(len(states), 1), []
    for depth, (matrix, _) in reversed(list(enumerate(layers))):
        d_sums = upstream * active[depth]
        found += [d_sums.sum(axis=0), (inputs[depth].T @ d_sums).reshape(matrix.shape)]
        d_inputs = (d_sums @ _flat(layers[depth]).T).reshape(-1, matrix.shape[1])
        upstream = gathers[depth].T @ d_inputs + (upstream if _mixes(depth, layers) else 0)
    return used, summing.T @ (dropout_mask * upstream), found[::-1]


def _flat(layer: Layer) -> Floats:
    return layer.matrix.reshape(-1, len(layer.bias))


def _mixes(depth: int, layers: list[Layer]) -> bool:
    return 0 < depth < len(layers) - 1


def _gathers(features: Features, mixing_layers: int) -> list[csr_array]:
    """For each layer, the matrix that turns the rows below it into its inputs, slot by slot."""
    scored, sources = len(features.scored), 1 + len(features.scored) + features.words
    windows = _selection(features.windows.reshape(-1, 1), 1 + len(features.rows))[:, 1:]
    members = _selection(features.neighbours[:, WORD_MEAN:], sources)[:, 1 + scored :].T
    means = diags_array(1 / members.sum(axis=1)) @ members
    same = eye_array(scored, dtype=np.float32, format="csr")
    picked = _selection(features.neighbours.reshape(-1, 1), sources)[:, 1:]
    return [windows, *[picked @ vstack([same, means])] * mixing_layers, same]


def _selection(index: NDArray, columns: int) -> csr_array:
    """The matrix whose row i adds up the rows `index[i]` of what it multiplies."""
    row_starts = np.arange(0, index.size + 1, index.shape[1])
    ones = np.ones(index.size, np.float32)
    return csr_array((ones, index.ravel(), row_starts), shape=(len(index), columns))


def _errors(scores: Floats, targets: NDArray[np.int64]) -> Floats:
    errors = softmax(scores, axis=1) - (targets[:, None] == np.arange(scores.shape[1]))
    return errors * (targets != NO_TARGET)[:, None]
