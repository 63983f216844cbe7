"""The words that get a row of their own, and what static word vectors say about each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.text.tokenizer.tokens import TokenBatch, word_hashes

_COMPONENTS = 200
_FORMS = 3
_LOWER, _TITLE, _CAPITALS = range(_FORMS)
_TEXTS_AT_ONCE = 5000


class Vocabulary(NamedTuple):
    words: NDArray[np.uint32]  # (words,) token hashes
    counts: NDArray[np.int32]  # (words,) uses in the training text
    static: NDArray[np.int8]  # (words, features) 0 for a word without a vector


def build_vocabulary(texts: Sequence[str], pipeline: str, size: int) -> Vocabulary:
    """The words that are most common either in `texts` or in the pipeline's vectors."""
    used, counts = _count_words(texts)
    known, static = _known_words(pipeline)
    by_count = used[np.argsort(-counts, kind="stable")][: (counts > 1).sum()]
    by_rank = known[np.argsort(-static[:, -_FORMS:].max(axis=1), kind="stable")]
    ranks = np.concatenate([np.arange(len(by_count)), np.arange(len(by_rank))])
    ranked = np.concatenate([by_count, by_rank])[np.argsort(ranks, kind="stable")]
    words = ranked[np.sort(np.unique(ranked, return_index=True)[1])[:size]]
    codes = _look_up(known, static, words).clip(-127, 127).round().astype(np.int8)
    return Vocabulary(words, _look_up(used, counts, words), codes)


def _count_words(texts: Sequence[str]) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    hashes = [
        TokenBatch(texts[first : first + _TEXTS_AT_ONCE]).tokens["hash"].copy()
        for first in range(0, len(texts), _TEXTS_AT_ONCE)
    ]
    words, counts = np.unique(np.concatenate(hashes), return_counts=True)
    return words, counts.astype(np.int32)


def _known_words(pipeline: str) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
    """Sorted hashes, and for each its vector's principal components and how common each form is.

    The vectors' keys stand in order of frequency, which tells whether a word usually has a capital.
    """
    import spacy  # a run that resumes after this step works without it

    vocab = spacy.load(pipeline, enable=[]).vocab
    spellings = [vocab.strings[key] for key in vocab.vectors.key2row]
    forms = [_LOWER if s == s.lower() else _CAPITALS if s.isupper() else _TITLE for s in spellings]
    hashes, commonest, word_of = np.unique(
        word_hashes(spellings), return_index=True, return_inverse=True
    )
    commonness = np.zeros((len(hashes), _FORMS), np.float32)
    by_rank = -np.log(np.linspace(0, 1, len(forms) + 1)[1:])
    np.maximum.at(commonness.ravel(), _FORMS * word_of + forms, by_rank)
    rows = np.array(list(vocab.vectors.key2row.values()))[commonest]
    static = np.hstack([100 * _components(np.asarray(vocab.vectors.data)[rows]), 5 * commonness])
    return hashes[hashes != 0], static[hashes != 0]


def _components(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    units -= units.mean(axis=0)
    return units @ np.linalg.eigh(units.T @ units)[1][:, -_COMPONENTS:]


def _look_up(keys: NDArray, values: NDArray, wanted: NDArray) -> NDArray:
    """Zeros for what the sorted `keys` lack."""
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    found = values[at]
    found[keys[at] != wanted] = 0
    return found
