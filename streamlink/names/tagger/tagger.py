"""The built-in recogniser."""

from collections.abc import Iterator, Sequence

import numpy as np

from streamlink.names.known_names import KnownNames
from streamlink.names.recogniser import GivenSpans, Spans, article_fields, join_spans, span_arrays
from streamlink.names.tagger.capitals import Capitals
from streamlink.names.tagger.decoding import best_names, name_types
from streamlink.names.tagger.features import extract_features
from streamlink.names.tagger.network import TaggerNetwork
from streamlink.names.tagger.weights import Weights
from streamlink.names.trimming import MAX_NAME_TOKENS, clean_spans
from streamlink.text.tokenizer.tokens import FIRST, STOP, TokenBatch

NO_RANGES = np.empty((0, 2), np.int64)
_CHUNK_CHARACTERS = 120_000  # keeps the network's arrays in the processor's cache


class Tagger:
    """A `Recogniser` that keeps no state between calls. `known` helps with doubtful capitals."""

    def __init__(self, weights: Weights, known: KnownNames | None = None) -> None:
        self._network, self._known = TaggerNetwork(weights), known

    def find(self, titles: Sequence[str], texts: Sequence[str]) -> Spans:
        return join_spans([self._find(titles[part], texts[part]) for part in _chunks(texts)])

    def classify(self, texts: Sequence[str], spans: GivenSpans) -> Spans:
        return join_spans([self._classify(texts[part], spans[part]) for part in _chunks(texts)])

    def _find(self, titles: Sequence[str], texts: Sequence[str]) -> Spans:
        batch = TokenBatch(article_fields(titles, texts))
        features = extract_features(batch, *self._network.vocabulary, NO_RANGES)
        capitals = Capitals(batch, features, self._known)
        capitals.explain_headlines()
        scores = self._network.score(features)
        names = best_names(scores, features.scored, features.neighbours)
        names = capitals.second_opinion(names, scores)
        ranges = names + (features.scored[names[:, :1]] - names[:, :1])
        return clean_spans(batch, ranges, name_types(scores, names))

    def _classify(self, texts: Sequence[str], spans: GivenSpans) -> Spans:
        batch = TokenBatch(article_fields([""] * len(texts), texts))
        bounds, text_of, offsets = span_arrays(spans)
        ranges = batch.covering(2 * text_of + 1, offsets)
        first = ranges[:, FIRST]
        ranges[:, STOP] = ranges[:, STOP].clip(first, first + MAX_NAME_TOKENS)
        features = extract_features(batch, *self._network.vocabulary, ranges)
        types = name_types(self._network.score(features), np.searchsorted(features.scored, ranges))
        return Spans(bounds, offsets[:, 0].astype(np.int32), offsets[:, 1].astype(np.int32), types)


def _chunks(texts: Sequence[str]) -> Iterator[slice]:
    first = size = 0
    for stop, text in enumerate(texts):
        if size >= _CHUNK_CHARACTERS:
            yield slice(first, stop)
            first, size = stop, 0
        size += len(text)
    yield slice(first, len(texts))
