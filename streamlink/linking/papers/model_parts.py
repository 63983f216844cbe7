"""Named tuples of arrays, as the flat arrays of a model."""

from typing import Any

from numpy.typing import NDArray

from streamlink.compiled.arrays import Arrays


def flattened(**parts: Any) -> dict[str, NDArray[Any]]:
    return {
        f"{name}.{field}": array
        for name, part in parts.items()
        for field, array in part._asdict().items()
    }


def part_of(arrays: Arrays, name: str) -> Arrays:
    """The arrays of one part, by field."""
    prefix = f"{name}."
    return {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}
