from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import log_softmax

from streamlink.names.load import load_recogniser
from streamlink.names.tagger.network import vocabulary_table
from streamlink.names.tagger.weights import SHIPPED_WEIGHTS, TAGS, Layer, read_weights
from streamlink.training.tagger.adapt import adapt_tagger
from streamlink.training.tagger.batch import NO_TARGET, to_tagger_batch
from streamlink.training.tagger.corpus.documents import ORG, PER, PLAIN, Document
from streamlink.training.tagger.gradients import gradients
from tests.support.engine.names import typed_names
from tests.support.engine.tagger_formula import plain_scores


def gold(text, name, name_type):
    start = text.index(name)
    mention = SimpleNamespace(start=start, end=start + len(name), type=name_type)
    return SimpleNamespace(text=text, mentions=[mention])


def test_learns_the_labellers_conventions(tmp_path):
    documents = [
        gold(f"We heard that President {name} {deed}.", f"President {name}", "organization")
        for name in ("Obama", "Macron", "Biden", "Putin", "Zuma")
        for deed in ("left", "spoke on Monday", "will resign", "is ill")
    ]
    adapt_tagger([*documents, SimpleNamespace(text="", mentions=[])], tmp_path / "tagger.npz")
    text = "They say President Chirac won."
    before, after = (
        typed_names(load_recogniser(weights=weights).find([""], [text]), 1, text)
        for weights in (None, tmp_path / "tagger.npz")
    )
    assert (before, after) == ([("Chirac", "PER")], [("President Chirac", "ORG")])


def test_documents_without_capitals_change_no_layer(tmp_path):
    adapt_tagger([gold("no capitals here", "capitals", None)], tmp_path / "tagger.npz")
    adapted, shipped = read_weights(tmp_path / "tagger.npz"), read_weights(SHIPPED_WEIGHTS)
    assert np.array_equal(adapted.layers[0].matrix, shipped.layers[0].matrix)


def test_gradients_match_finite_differences():
    weights = read_weights(SHIPPED_WEIGHTS)
    body = [("Paris", PER), (" sued the ", PLAIN), ("Bank of Li", ORG), (". Paris won", PLAIN)]
    examples = to_tagger_batch([Document([], body)], vocabulary_table(weights.words))
    table = weights.codes * weights.scales[:, None].astype(float)
    layers = [Layer(*(array.astype(float) for array in layer)) for layer in weights.layers]

    def loss():
        scores = plain_scores(table, layers, examples.features)
        parts = (scores[:, :TAGS], examples.tags), (scores[:, TAGS:], examples.types)
        logs = [log_softmax(s, axis=1)[range(len(s)), t][t != NO_TARGET] for s, t in parts]
        return -np.concatenate(logs).sum() / len(scores)

    rows, of_table, of_layers = gradients(table, layers, examples, np.ones(1))
    arrays = [(table, rows, of_table)] + [
        (array, slice(None), gradient)
        for array, gradient in zip([a for layer in layers for a in layer], of_layers, strict=True)
    ]
    for array, rows, gradient in arrays:
        before, step = loss(), 1e-7 * np.random.default_rng(0).normal(size=gradient.shape)
        array[rows] += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=0.01)
