from itertools import product

import numpy as np
import pytest

from streamlink.names.recogniser import article_fields
from streamlink.names.tagger.decoding import best_names
from streamlink.names.tagger.features import extract_features
from streamlink.names.tagger.network import TaggerNetwork
from streamlink.names.tagger.tagger import NO_RANGES
from streamlink.names.tagger.weights import (
    BEGIN,
    END,
    INSIDE,
    OUTPUTS,
    OUTSIDE,
    SHIPPED_WEIGHTS,
    SINGLE,
    TAGS,
    read_weights,
)
from streamlink.text.tokenizer.tokens import TokenBatch
from tests.support.engine.tagger_formula import plain_scores


def test_compiled_network_follows_the_formula():
    weights = read_weights(SHIPPED_WEIGHTS)
    network = TaggerNetwork(weights)
    batch = TokenBatch(
        article_fields(
            ["Bank of Zentrovia fails", ""],
            ["Zentrovia let its bank fail, Jo Li said.", "So did Li"],
        )
    )
    features = extract_features(batch, *network.vocabulary, NO_RANGES)
    expected = plain_scores(weights.codes * weights.scales[:, None], weights.layers, features)
    assert network.score(features)[1:, :OUTPUTS] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_decoding_finds_the_best_of_all_valid_taggings(seed):
    scored = np.array([0, 1, 2, 3, 7], np.int32)
    scores = np.random.default_rng(seed).normal(size=(len(scored), TAGS)).astype(np.float32)

    def is_valid(tags):
        pairs = zip([OUTSIDE, *tags], [*tags, OUTSIDE], strict=True)
        chained = all((a in (BEGIN, INSIDE)) == (b in (INSIDE, END)) for a, b in pairs)
        return chained and tags[-1] != END

    taggings = filter(is_valid, product(range(TAGS), repeat=len(scored)))
    best = max(taggings, key=lambda tags: scores[range(len(scored)), tags].sum())
    neighbours = np.arange(len(scored), dtype=np.int32).repeat(4).reshape(-1, 4)
    names = best_names(np.vstack([scores[:1], scores]), scored, neighbours)
    assert names[:, 0].tolist() == [i for i, tag in enumerate(best) if tag in (BEGIN, SINGLE)]
    assert names[:, 1].tolist() == [i + 1 for i, tag in enumerate(best) if tag in (END, SINGLE)]
