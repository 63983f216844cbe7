"""Documents as the network's inputs and targets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.names.recogniser import span_arrays
from streamlink.names.tagger.features import Features, Indices, extract_features
from streamlink.names.tagger.tagger import NO_RANGES
from streamlink.names.tagger.weights import BEGIN, END, INSIDE, OUTSIDE, SINGLE
from streamlink.text.tokenizer.tokens import TokenBatch
from streamlink.training.tagger.corpus.documents import Document, spans_of, text_of

NO_TARGET = -1


class TaggerBatch(NamedTuple):
    features: Features
    tags: NDArray[np.int64]  # (scored,) or NO_TARGET
    types: NDArray[np.int64]  # (scored,) or NO_TARGET


def to_tagger_batch(
    documents: Sequence[Document], vocabulary: tuple[NDArray[np.uint32], Indices]
) -> TaggerBatch:
    """Only scored tokens get targets. A name with an unscored token inside gets no target tags."""
    tokens = TokenBatch([text_of(segments) for document in documents for segments in document])
    features = extract_features(tokens, *vocabulary, NO_RANGES)
    names = [list(spans_of(segments)) for document in documents for segments in document]
    _, texts, offsets = span_arrays([[name[:2] for name in of_text] for of_text in names])
    ranges = np.searchsorted(features.scored, tokens.covering(texts, offsets)).tolist()
    name_types = [name[2] for of_text in names for name in of_text]

    scored = features.scored.tolist()
    tags, types = [OUTSIDE] * len(scored), [NO_TARGET] * len(scored)
    for (first, stop), name_type in zip(ranges, name_types, strict=True):
        if size := stop - first:
            is_whole = scored[stop - 1] - scored[first] == size - 1
            tags[first:stop] = _tags(size) if is_whole else [NO_TARGET] * size
            types[first:stop] = [max(name_type, NO_TARGET)] * size
    return TaggerBatch(features, np.array(tags, np.int64), np.array(types, np.int64))


def _tags(size: int) -> list[int]:
    return [SINGLE] if size == 1 else [BEGIN, *[INSIDE] * (size - 2), END]
