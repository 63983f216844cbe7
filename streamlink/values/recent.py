"""A dict of bounded size."""

from collections import OrderedDict
from typing import TypeVar

Value = TypeVar("Value")


class Recent(OrderedDict[str, Value]):
    """Holds the `size` keys that were `put` last, oldest first."""

    def __init__(self, size: int) -> None:
        self._size = size

    def put(self, key: str, value: Value) -> None:
        self[key] = value
        self.move_to_end(key)
        if len(self) > self._size:
            self.popitem(last=False)
