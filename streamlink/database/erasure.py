"""Clears deleted text out of SQLite's files. PostgreSQL gives a client no way to.

`secure_delete` overwrites a row, but not its copies in the write-ahead log, nor those that stayed
in a page's unused space when the row moved to another. Only rewriting the file clears the latter.
That takes long, so it is done for withdrawals and not for corrections.
"""

import logging
import time
from collections.abc import Collection

from sqlalchemy import Connection, select

from streamlink.database import bulk, tables
from streamlink.database.connection import Database
from streamlink.values.errors import StreamlinkError

# A withdrawal waits for one pause, in which the changes to its article's clusters arrive.
_SHORTEST_PAUSE_SECONDS = 10
_PAUSE_PER_SECOND_OF_WORK = 50  # nothing is stored during a rewrite
_PAUSE_AFTER_FAILURE_SECONDS = 300
log = logging.getLogger(__name__)


class Eraser:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.log_has_old_text = True  # a sink may have been killed before it could empty the log
        self._waiting: set[str] = set()  # the withdrawn articles at the last look
        self._next_look = 0.0

    def note_withdrawals(self, connection: Connection, ids: Collection[str]) -> None:
        """In the transaction that deletes their rows, so that a killed sink forgets none."""
        if self._database.file:
            bulk.delete(connection, tables.unerased, ids)
            bulk.insert(connection, tables.unerased, [(each,) for each in ids])

    def erase(self, *, at_once: bool) -> None:
        """Does what is due. What a reader or a full disk prevents, a later call does."""
        if not self._database.file:
            return
        if at_once or time.monotonic() >= self._next_look:
            try:
                pause = self._rewrite_if_due(at_once)
            except StreamlinkError as error:
                log.warning("%s Withdrawn text may stay in its file until the next try.", error)
                pause = _PAUSE_AFTER_FAILURE_SECONDS
            self._next_look = time.monotonic() + pause
        if self.log_has_old_text:
            is_empty = self._database.empty_write_ahead_log(patience=5 if at_once else 0.1)
            self.log_has_old_text = not is_empty

    def _rewrite_if_due(self, at_once: bool) -> float:
        """Returns the seconds until the next look."""
        with self._database.reading() as connection:
            waiting = set(connection.scalars(select(tables.unerased.c.article_id)))
        due = waiting if at_once else waiting & self._waiting
        started = time.monotonic()
        if due:
            log.info("Rewriting %s to erase withdrawn text.", self._database.name)
            self.log_has_old_text = True
            self._database.rewrite_file()
            with self._database.writing() as connection:
                bulk.delete(connection, tables.unerased, due)
        self._waiting = waiting - due
        work = time.monotonic() - started
        return max(_SHORTEST_PAUSE_SECONDS, _PAUSE_PER_SECOND_OF_WORK * work)
