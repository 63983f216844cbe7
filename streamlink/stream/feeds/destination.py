"""The record of what one topic has been sent from feeds. Publishers that share it take turns."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from streamlink.articles.options import ReadOptions
from streamlink.articles.urls.seen import SeenItems
from streamlink.kb.storage.folder import locked
from streamlink.stream.connection import Connection
from streamlink.stream.feeds.topic_mark import TopicMark, mark_of
from streamlink.stream.kafka.topics import Topics, create_missing


class Destination:
    seen: SeenItems

    def __init__(
        self, connection: Connection, topics: Topics, options: ReadOptions, folder: Path | None
    ) -> None:
        """Creates the topic if it is missing. Raises BrokerError."""
        self._connection, self._topics, self._options = connection, topics, options
        self._folder = folder or user_state_path("streamlink") / "feeds"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._file: Path | None = None
        with self.in_use():
            pass

    def close(self) -> None:
        if self._file is not None:
            self.seen.close()

    @contextmanager
    def in_use(self) -> Iterator[SeenItems]:
        """One transaction, for the topic that is there now: it may have been made anew."""
        name = blake2b(self._topics.input.encode(), digest_size=8).hexdigest()
        with locked(self._folder / f"{name}.lock"):
            asyncio.run(create_missing(self._connection, self._topics, [self._topics.input]))
            mark = self._mark()
            cluster = blake2b(str(mark.cluster).encode(), digest_size=8).hexdigest()
            if (file := self._folder / f"{name}-{cluster}.sqlite") != self._file:
                self.close()
                self.seen, self._file = SeenItems(file, self._options), file
            with self.seen.transaction():
                earlier = self.seen.mark
                if earlier and not mark.continues(msgspec.json.decode(earlier, type=TopicMark)):
                    self.seen.forget_all()
            with self.seen.transaction():
                yield self.seen

    def note_mark(self) -> None:
        """Call this after sending, so that a topic without those records is seen to be another."""
        self.seen.mark = msgspec.json.encode(self._mark())

    def _mark(self) -> TopicMark:
        return asyncio.run(mark_of(self._connection, self._topics.input))
