"""The words that get a row of their own, and what static word vectors say about each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.names.tokens import TokenBatch, word_hashes

_COMPONENTS = 100  # for the lower-case form, and again for the capitalised one
_LOWER, _TITLE, _CAPITALS = range(3)
_TEXTS_AT_ONCE = 5000


class Vocabulary(NamedTuple):
    words: NDArray[np.uint32]  # (words,) token hashes
    counts: NDArray[np.int32]  # (words,) uses in the training text
    static: NDArray[np.int8]  # (words, features) 0 where a form has no vector


def build_vocabulary(texts: Sequence[str], pipeline: str, size: int) -> Vocabulary:
    """The words that are most common either in `texts` or in the pipeline's vectors."""
    used, counts = _count_words(texts)
    known, rows, vectors = _known_words(pipeline)
    by_count = used[np.argsort(-counts, kind="stable")][: (counts > 1).sum()]
    by_row = known[np.argsort(rows.min(axis=1), kind="stable")]
    ranks = np.concatenate([np.arange(len(by_count)), np.arange(len(by_row))])
    ranked = np.concatenate([by_count, by_row])[np.argsort(ranks, kind="stable")]
    words = ranked[np.sort(np.unique(ranked, return_index=True)[1])[:size]]
    form_rows = _look_up(known, rows, words, missing=len(vectors))
    return Vocabulary(words, _look_up(used, counts, words, missing=0), _static(form_rows, vectors))


def _count_words(texts: Sequence[str]) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    hashes = [
        TokenBatch(texts[first : first + _TEXTS_AT_ONCE]).tokens["hash"].copy()
        for first in range(0, len(texts), _TEXTS_AT_ONCE)
    ]
    words, counts = np.unique(np.concatenate(hashes), return_counts=True)
    return words, counts.astype(np.int32)


def _known_words(
    pipeline: str,
) -> tuple[NDArray[np.uint32], NDArray[np.int64], NDArray[np.float32]]:
    """Sorted hashes, (words, 3) the row of each form or else one past the last, and the vectors."""
    import spacy  # a run that resumes after this step works without it

    vocab = spacy.load(pipeline).vocab
    spellings = [vocab.strings[key] for key in vocab.vectors.key2row]
    forms = [_LOWER if s == s.lower() else _CAPITALS if s.isupper() else _TITLE for s in spellings]
    hashes, word_of = np.unique(word_hashes(spellings), return_inverse=True)
    rows = np.full((len(hashes), 3), len(vocab.vectors))
    np.minimum.at(rows, (word_of, forms), list(vocab.vectors.key2row.values()))
    return hashes[hashes != 0], rows[hashes != 0], np.asarray(vocab.vectors.data)


def _look_up(keys: NDArray, values: NDArray, wanted: NDArray, missing: int) -> NDArray:
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    found = values[at]
    found[keys[at] != wanted] = missing
    return found


def _static(rows: NDArray[np.int64], vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Principal components of two forms' vectors, and how common each of the three forms is.

    Rows are in order of frequency, so the latter tells whether a word usually has a capital.
    """
    units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    parts = []
    for of_form in rows[:, _LOWER], rows[:, _TITLE:].min(axis=1):
        present = of_form < len(vectors)
        centred = units[of_form[present]] - units[of_form[present]].mean(axis=0)
        axes = np.linalg.eigh(centred.T @ centred)[1][:, -_COMPONENTS:]
        parts.append(np.zeros((len(rows), axes.shape[1]), np.float32))
        parts[-1][present] = 100 * centred @ axes
    commonness = 10 * np.log((len(vectors) + 1) / (rows + 1))
    return np.hstack([*parts, commonness]).clip(-127, 127).round().astype(np.int8)
