"""How many records share a transaction. More are cheaper, since they change the same pages."""

import time

from streamlink.database.writing.decoding import ArticleUpdate, Update

_MOST_BYTES = 16_000_000
_CLUSTER_BYTES = 500
_LONGEST_WAIT_SECONDS = 1.0


class Batch:
    def __init__(self) -> None:
        self.updates: list[Update] = []
        self._size, self._due = 0, time.monotonic() + _LONGEST_WAIT_SECONDS

    def add(self, update: Update | None) -> None:
        if update is not None:
            self.updates.append(update)
            json = update.json if isinstance(update, ArticleUpdate) else None
            self._size += len(json) if json else _CLUSTER_BYTES

    def is_due(self) -> bool:
        return self._size >= _MOST_BYTES or time.monotonic() > self._due
