"""The tagger's weights and their file."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.arrays import Arrays, Damaged, checked, read_arrays
from streamlink.compiled.dense import Floats
from streamlink.names.tagger.features import FIRST_WORD, NEIGHBOURS, WINDOW
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import check_format
from streamlink.values.records import NAME_TYPES

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")
FORMAT_VERSION = 1

VECTOR_SIZE = 64
STATE_SIZE = 128
MIXING_LAYERS = 2
OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
TAGS = SINGLE + 1
OUTPUTS = TAGS + len(NAME_TYPES)
_LAYER_SHAPES = [
    (WINDOW, VECTOR_SIZE, STATE_SIZE),
    *[(NEIGHBOURS, STATE_SIZE, STATE_SIZE)] * MIXING_LAYERS,
    (1, STATE_SIZE, OUTPUTS),
]


class Layer(NamedTuple):
    """Maps several gathered input rows to one output row."""

    matrix: Floats  # (slots, inputs, outputs)
    bias: Floats  # (outputs,)


class Weights(NamedTuple):
    """The embedding table is `codes * scales[:, None]`; the rows of `words` end it."""

    words: NDArray[np.uint32]  # (words,) token hashes
    codes: NDArray[np.int8]  # (rows, VECTOR_SIZE)
    scales: Floats  # (rows,)
    layers: list[Layer]  # the window layer, the mixing layers, the output layer

    @classmethod
    def quantised(cls, words: NDArray[np.uint32], table: Floats, layers: list[Layer]) -> "Weights":
        scales = np.maximum(np.abs(table).max(axis=1), 1e-9) / 127
        return cls(words, np.rint(table / scales[:, None]).astype(np.int8), scales, layers)


def write_weights(weights: Weights, path: Path) -> None:
    arrays: dict = {"words": weights.words, "codes": weights.codes, "scales": weights.scales}
    for number, layer in enumerate(weights.layers):
        arrays |= {f"matrix{number}": layer.matrix, f"bias{number}": layer.bias}
    with path.open("wb") as file:
        np.savez(file, version=FORMAT_VERSION, **arrays)


def read_weights(path: Path) -> Weights:
    try:
        arrays = read_arrays(path)
        check_format(str(path), int(checked(arrays, "version", np.int64)), FORMAT_VERSION)
        return _checked_weights(arrays)
    except Damaged as error:
        raise StreamlinkError(
            f"{path} is missing, damaged or not a file of tagger weights: {error}. "
            "Train the model again."
        ) from error


def _checked_weights(arrays: Arrays) -> Weights:
    words = checked(arrays, "words", np.uint32, None)
    rows = FIRST_WORD + len(words)
    layers = [
        Layer(
            checked(arrays, f"matrix{number}", np.float32, *shape),
            checked(arrays, f"bias{number}", np.float32, shape[-1]),
        )
        for number, shape in enumerate(_LAYER_SHAPES)
    ]
    codes = checked(arrays, "codes", np.int8, rows, VECTOR_SIZE)
    return Weights(words, codes, checked(arrays, "scales", np.float32, rows), layers)
