"""A cache keyed by users' text, bounded in bytes as well as in entries."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_if_short(entries: int, longest: int) -> Callable[[Function], Function]:
    """`lru_cache` for calls whose first argument has at most `longest` characters."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(entries)(function)

        @wraps(function)
        def call(text: str, *others: Any) -> Any:
            return (cached if len(text) <= longest else function)(text, *others)

        return cast(Function, call)

    return decorate
