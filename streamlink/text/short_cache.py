"""A cache keyed by users' text, bounded in bytes as well as in entries."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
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


def cache_if_short(entries: int, longest: int) -> Callable[[Function], Function]:
    """`lru_cache` for calls whose first argument has at most `longest` characters."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(entries)(function)

        @wraps(function)
        def call(text: str, *others: Any) -> Any:
            return (cached if len(text) <= longest else function)(text, *others)

        return cast(Function, call)

    return decorate
