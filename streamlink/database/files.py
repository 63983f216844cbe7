"""Loads the records that `link` or `tail` wrote, from files, folders or standard input."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator

from streamlink.articles.errors import BadArticle, Rejected
from streamlink.articles.files import items_at
from streamlink.articles.options import ReadOptions
from streamlink.database.batches import Batch
from streamlink.database.sink import Sink
from streamlink.database.writing.decoding import UNREADABLE, Update, update_of
from streamlink.database.writing.unversioned import order_marker
from streamlink.values.formats import NewerFormat

_READ_AHEAD = 256


def load_files(
    sink: Sink, paths: Iterable[str], encoding: str | None, report: Callable[[Rejected], None]
) -> None:
    """Reads on a thread, so that a slow pipe does not hold back the records in hand."""
    arrived = queue.Queue[Update | BaseException | None](_READ_AHEAD)

    def read() -> None:
        try:
            for update in _updates(paths, encoding, report):
                arrived.put(update)
        except BaseException as error:
            arrived.put(error)
        arrived.put(None)

    threading.Thread(target=read, name="records", daemon=True).start()
    has_ended = False
    while not has_ended:
        # On Ctrl-C, the other end of a pipe has the time of one more batch to finish.
        batch, is_last = Batch(), sink.is_stopping()
        while not (has_ended or batch.is_due()):
            try:
                update = arrived.get(timeout=0.05)
            except queue.Empty:
                continue
            if isinstance(update, BaseException):
                raise update
            has_ended = update is None
            batch.add(update)
        has_ended |= is_last
        if batch.updates:
            sink.store(batch.updates)
        sink.erase_old_text()


def _updates(
    paths: Iterable[str], encoding: str | None, report: Callable[[Rejected], None]
) -> Iterator[Update]:
    options = ReadOptions(format="json", encoding=encoding)
    marked = order_marker()
    for number, path in enumerate(paths):
        for (where, content), _ in items_at(path, options):
            try:
                if isinstance(content, BadArticle):
                    raise content
                if update := update_of(content if isinstance(content, dict) else {}):
                    yield marked(update, number)
            except (*UNREADABLE, BadArticle, NewerFormat) as error:
                report(Rejected(where, str(error)))
