"""Fits a scoring network by gradient descent on the softmax over each mention group's rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.arrays import ranges
from streamlink.compiled.dense import Floats
from streamlink.linking.ranking.network import HIDDEN, SECOND_HIDDEN, Network, softmax
from streamlink.training.adam import Adam

_GROUPS_PER_STEP = 128
_SMALLEST_DEVIATION = 0.05


class Choices(NamedTuple):
    """Group i chooses among rows bounds[i] to bounds[i + 1]."""

    features: Floats
    targets: Floats
    bounds: NDArray[np.int64]


class Schedule(NamedTuple):
    epochs: int
    rate: float
    decay: float = 0.05


def fit_network(choices: Choices, start: Network | None, schedule: Schedule) -> Network:
    """Adam on standardised features. Weights decay toward `start`, if there is one."""
    rng = np.random.default_rng(0)
    sample = choices.features[:: len(choices.features) // 100_000 + 1]
    mean, deviation = sample.mean(axis=0), np.maximum(sample.std(axis=0), _SMALLEST_DEVIATION)
    if start is None:
        weights = _random_network(sample.std(axis=0) > 0, rng)
        decay_targets = [np.zeros_like(layer) for layer in weights]
    else:
        decay_targets = list(_rescaled(start, deviation, mean))
        weights = Network(*(layer.copy() for layer in decay_targets))
    optimisers = [Adam(layer) for layer in weights]
    groups = len(choices.bounds) - 1
    steps, step = schedule.epochs * -(-groups // _GROUPS_PER_STEP), 0
    for _ in range(schedule.epochs):
        order = rng.permutation(groups)
        for first in range(0, groups, _GROUPS_PER_STEP):
            batch = _select(choices, order[first : first + _GROUPS_PER_STEP])
            batch = batch._replace(features=(batch.features - mean) / deviation)
            rate = schedule.rate * min(1 - step / steps, (step + 1) / 20)
            step += 1
            correction = (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)  # of the moments' bias
            layers = zip(weights, gradient(weights, batch), decay_targets, optimisers, strict=True)
            for layer, grad, target, adam in layers:
                layer -= rate * schedule.decay * (layer - target)
                adam.descend(grad, rate * correction)
    return _rescaled(weights, 1 / deviation, -mean / deviation)


def gradient(network: Network, choices: Choices) -> Network:
    """The gradient of the cross-entropy against `targets`, averaged over groups."""
    features, targets, bounds = choices
    hidden = np.maximum(features @ network.first[:-1] + network.first[-1], 0)
    top = np.maximum(hidden @ network.second[:-1] + network.second[-1], 0)
    weights = np.add.reduceat(targets, bounds[:-1]).repeat(np.diff(bounds))
    error = (softmax(top @ network.output, bounds) * weights - targets) / (len(bounds) - 1)
    error[abs(error) < 1e-9] = 0  # denormal numbers are slow
    top_error = error[:, None] * network.output * (top > 0)
    hidden_error = top_error @ network.second[:-1].T * (hidden > 0)
    return Network(
        np.vstack([features.T @ hidden_error, hidden_error.sum(axis=0)]),
        np.vstack([hidden.T @ top_error, top_error.sum(axis=0)]),
        error @ top,
    )


def _select(choices: Choices, groups: NDArray[np.int64]) -> Choices:
    firsts = choices.bounds[groups]
    counts = choices.bounds[groups + 1] - firsts
    rows = ranges(firsts, counts)
    return Choices(choices.features[rows], choices.targets[rows], np.r_[0, counts.cumsum()])


def _random_network(varies: NDArray[np.bool_], rng: np.random.Generator) -> Network:
    """A feature that never varies starts, and so stays, at 0."""
    first = rng.normal(0, len(varies) ** -0.5, (len(varies) + 1, HIDDEN))
    first *= np.r_[varies, False][:, None]
    second = rng.normal(0, HIDDEN**-0.5, (HIDDEN + 1, SECOND_HIDDEN))
    output = rng.normal(0, SECOND_HIDDEN**-0.5, SECOND_HIDDEN)
    return Network(*(layer.astype(np.float32) for layer in (first, second, output)))


def _rescaled(network: Network, scale: Floats, shift: Floats) -> Network:
    """The network that gives for x what `network` gives for x * scale + shift."""
    weights, bias = network.first[:-1], network.first[-1]
    return network._replace(first=np.vstack([weights * scale[:, None], bias + shift @ weights]))
