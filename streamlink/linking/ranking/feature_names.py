"""Matches a model's weights to this release's features, by name."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.arrays import Damaged


class UnknownFeature(ValueError):
    """A model was fitted with a feature that this release does not compute."""


def check_features(stored: Sequence[str], known: Collection[str]) -> None:
    if not stored:
        raise Damaged("its list of features is empty")
    if unknown := [name for name in stored if name not in known]:
        raise UnknownFeature(unknown[0])


def by_feature(rows: NDArray[Any], stored: Sequence[str], known: Sequence[str]) -> NDArray[Any]:
    """Puts `rows`, one for each `stored` feature, in the order of `known`. The others are zero."""
    check_features(stored, known)
    if len(set(stored)) < len(stored):
        raise Damaged("its list of features names one twice")
    matched = np.zeros((len(known), *rows.shape[1:]), rows.dtype)
    matched[[known.index(name) for name in stored]] = rows
    return matched
