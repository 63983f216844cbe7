"""A cache keyed by users' text, bounded in bytes as well as in entries."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from streamlink.values.records import NAME_TYPES, NameType

Result = TypeVar("Result")


class ShortCache(dict[str, Result]):
    """`cache[text]` is `function(text)`, kept if the text is short. It is emptied when full.

    A hit runs no Python code, which matters for what is called on every mention.
    """

    def __init__(self, function: Callable[[str], Result], entries: int, longest: int) -> None:
        self._function, self._entries, self._longest = function, entries, longest

    def __missing__(self, text: str) -> Result:
        result = self._function(text)
        if len(text) <= self._longest:
            if len(self) >= self._entries:
                self.clear()
            self[text] = result
        return result


def cache_by_type(
    function: Callable[..., Result], entries: int, longest: int
) -> dict[NameType, ShortCache[Result]]:
    """`caches[name_type][key]` is `function(key, name_type)`."""
    return {
        name_type: ShortCache(partial(function, name_type=name_type), entries, longest)
        for name_type in NAME_TYPES
    }
