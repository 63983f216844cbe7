"""Keeps one article's failure from costing the rest of its batch."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from streamlink.values.errors import StreamlinkError

Item = TypeVar("Item")
Result = TypeVar("Result")


def isolating_failures(
    work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]
) -> list[Result | Exception]:
    """One result for each item, or the error that it alone raises. Halves the batch to find it.

    `work` must change nothing when it raises. A full disk and the like are no item's fault.
    """
    try:
        return list(work(items)) if items else []
    except (StreamlinkError, OSError, MemoryError):
        raise
    except Exception as error:
        if half := len(items) // 2:
            return isolating_failures(work, items[:half]) + isolating_failures(work, items[half:])
        return [error]
