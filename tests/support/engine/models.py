"""Damage to a model's arrays."""

import numpy as np
import pytest

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.ranking.ranker import load_ranker, read_model
from streamlink.values.errors import StreamlinkError


def spoiled(arrays: dict):
    """Copies in which one array is missing, short of a row, of another type, or not finite."""
    for name, array in arrays.items():
        yield {other: arrays[other] for other in arrays if other != name}
        yield arrays | {name: array[:-1] if array.ndim and len(array) else array[None]}
        yield arrays | {name: array.astype(np.complex64)}
        if array.dtype.kind == "f" and array.size:
            yield arrays | {name: np.full_like(array, np.nan)}


def assert_every_array_is_checked(kb, folder) -> None:
    model = read_model(folder)
    with KnowledgeBase.open(kb) as opened:
        load_ranker(model, opened)
        for arrays in spoiled(model.arrays):
            with pytest.raises(StreamlinkError, match="is damaged: the array"):
                load_ranker(model._replace(arrays=arrays), opened)
