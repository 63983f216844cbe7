"""What a user can choose about the memory."""

from dataclasses import dataclass

HOUR = 3600.0
DAY = 24 * HOUR


@dataclass(frozen=True, kw_only=True)
class MemorySettings:
    """Durations are seconds of event time."""

    context: bool = True  # False: no story is used, but copies are found and NILs clustered
    window: float = 72 * HOUR  # how far apart two articles of one story may be
    size: int = 20_000  # the most articles that the window holds
    expiry: float = 180 * DAY  # how long a NIL cluster is kept after its last article
