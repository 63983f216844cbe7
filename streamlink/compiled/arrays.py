"""Reads, checks and indexes arrays. Compiled code does not check their shapes itself."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]


class Damaged(ValueError):
    """Says what is wrong with stored data. The caller adds the file's name and the remedy."""


def read_arrays(file: Path) -> dict[str, NDArray[Any]]:
    try:
        with file.open("rb") as stream, np.load(stream) as stored:
            return {name: np.asarray(array) for name, array in stored.items()}
    except OSError as error:
        raise Damaged(f"{file.name} cannot be read ({error.strerror or error})") from error
    except Exception as error:  # zipfile, zlib and numpy's header parser each have several kinds
        raise Damaged(f"{file.name} is not a whole .npz file") from error


def checked(arrays: Arrays, name: str, dtype: type, *shape: int | None) -> NDArray[Any]:
    """The array `name`, if it has this type and shape and is finite. None is any length."""
    if name not in arrays:
        raise Damaged(f"the array {name} is missing")
    array = arrays[name]
    if array.dtype != dtype:
        raise Damaged(f"the array {name} holds {array.dtype}, not {np.dtype(dtype)}")
    lengths = zip(shape, array.shape, strict=False)
    if array.ndim != len(shape) or any(wanted not in (None, found) for wanted, found in lengths):
        expected = str(shape).replace("None", "any")
        raise Damaged(f"the array {name} has the shape {array.shape}, not {expected}")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise Damaged(f"the array {name} holds NaN or infinity")
    return array


def ranges(firsts: NDArray[Any], sizes: NDArray[Any]) -> NDArray[np.intp]:
    """`sizes[i]` consecutive indexes from each `firsts[i]`, end to end."""
    return np.repeat(firsts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
