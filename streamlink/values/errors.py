"""The error that users see, and keeping any other from costing a whole batch."""

from collections.abc import Callable, Sequence
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


class StreamlinkError(Exception):
    """A failure that the user can act on. Its message is one line: cause, then remedy."""


def isolating_failures(
    work: Callable[[Sequence[In]], Sequence[Out]], items: Sequence[In]
) -> list[Out | Exception]:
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
