"""Named tuples of arrays, as the flat arrays of a model."""

from typing import Any, TypeVar

from numpy.typing import NDArray

from streamlink.linking.ranker import Model

Part = TypeVar("Part", bound=tuple)


def flattened(**parts: Any) -> dict[str, NDArray[Any]]:
    return {
        f"{name}.{field}": array
        for name, part in parts.items()
        for field, array in part._asdict().items()
    }


def part_of(model: Model, name: str, kind: type[Part]) -> Part:
    return kind(*(model.arrays[f"{name}.{field}"] for field in kind.__annotations__))
