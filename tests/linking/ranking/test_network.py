import numpy as np
import pytest

from streamlink.linking.ranking.network import HIDDEN, SECOND_HIDDEN, Network, Scorer, softmax
from streamlink.training.ranker.descent import Choices, Schedule, fit_network, gradient

BOUNDS = np.array([0, 3, 7])


def random_floats(*shape, seed=0):
    return np.random.default_rng(seed).normal(0, 0.3, shape).astype(np.float32)


NETWORK = Network(
    random_floats(6, HIDDEN), random_floats(HIDDEN + 1, SECOND_HIDDEN), random_floats(SECOND_HIDDEN)
)
FEATURES = random_floats(7, 5, seed=1)


def plain_logits(network, features):
    hidden = np.maximum(features.astype(float) @ network.first[:-1] + network.first[-1], 0)
    return np.maximum(hidden @ network.second[:-1] + network.second[-1], 0) @ network.output


def test_probabilities_are_a_softmax_over_each_groups_wanted_rows():
    wanted = np.arange(7) != 4
    powers = np.exp(plain_logits(NETWORK, FEATURES)) * wanted
    expected = np.concatenate([part / part.sum() for part in np.split(powers, [3])])
    logits = Scorer(NETWORK).logits(FEATURES, wanted)
    assert softmax(logits, BOUNDS) == pytest.approx(expected, abs=1e-5)


def test_the_gradient_is_the_slope_of_the_cross_entropy():
    targets = np.array([0, 2, 0, 0.5, 0, 0.5, 0], np.float32)

    def loss(network):
        parts = np.split(plain_logits(network, FEATURES), [3])
        return -targets @ np.concatenate([part - np.log(np.exp(part).sum()) for part in parts]) / 2

    direction = [random_floats(*layer.shape, seed=2).astype(float) for layer in NETWORK]
    moved = Network(*(layer + 1e-6 * d for layer, d in zip(NETWORK, direction, strict=True)))
    gradients = gradient(NETWORK, Choices(FEATURES, targets, BOUNDS))
    expected = sum((part * d).sum() for part, d in zip(gradients, direction, strict=True))
    assert (loss(moved) - loss(NETWORK)) / 1e-6 == pytest.approx(expected, rel=1e-2)


def test_fitting_learns_a_rule_on_unscaled_features():
    features = random_floats(3000, 5) * 100 + 50
    best = features[:, 2].reshape(-1, 3).argmax(axis=1)
    choices = Choices(features, np.eye(3, dtype=np.float32)[best].ravel(), np.arange(0, 3001, 3))
    network = fit_network(choices, None, Schedule(epochs=15, rate=0.01))
    chosen = Scorer(network).logits(features, np.ones(3000, bool)).reshape(-1, 3).argmax(axis=1)
    assert (chosen == best).mean() > 0.95
