from collections.abc import Callable

# Called with the name of the running step, how much of it is done, and its total or 0.
Progress = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    pass
