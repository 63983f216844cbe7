"""Transactions on a SQLite file or a PostgreSQL server, with errors that hold no password."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from streamlink.values.errors import StreamlinkError

T = TypeVar("T")

_SERVER_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
_LIKE_AN_ADDRESS = re.compile(r"://|:.*@|(?:^|[\s;])(?:host|dbname|password) ?=", re.IGNORECASE)
_BAD_TARGET = (
    "--db takes a SQLite file, or a URL such as postgresql://user:password@host:5432/name. "
    "Write an @ in the user or the password as %40."
)
_SETTINGS = {
    "sqlite": [
        "PRAGMA busy_timeout = 5000",
        "PRAGMA synchronous = NORMAL",  # a power cut loses whole transactions, with their offsets
        "PRAGMA secure_delete = ON",  # withdrawn text must not stay in free pages
        "PRAGMA cache_size = -65536",
        "PRAGMA wal_autocheckpoint = 32768",
        "PRAGMA journal_size_limit = 268435456",
    ],
    "postgresql": [
        "SET TimeZone = 'UTC'",
        # Every statement has its index, and a growing table's statistics lag far behind its size.
        "SET enable_seqscan = off",
        "SET random_page_cost = 1.1",
        "SET jit = off",
        # It packs long texts several times faster than the default, where the server has it.
        "SELECT set_config(name, 'lz4', false) FROM pg_settings "
        "WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)",
        "SET idle_in_transaction_session_timeout = '5min'",  # a lost sink must free the lock
    ],
}
_BEGIN_READING = {
    "sqlite": "BEGIN",
    "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}
_BEGIN_WRITING = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": "SELECT pg_advisory_xact_lock(hashtext('streamlink ' || current_schema()))",
}
_PASSING_SQLITE_ERRORS = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_PROTOCOL")
# libpq gives a failed connection no code.
_REFUSED_LOGIN = re.compile("authentication failed|no password|does not exist|pg_hba|denied for")
_LONGEST_PAUSE_SECONDS = 2
log = logging.getLogger(__name__)


class Unavailable(StreamlinkError):
    """The database is down, full or locked. The same request may succeed later."""


class Database:
    """`target` is a SQLite file or a `postgresql://` URL. Any thread may use it."""

    def __init__(self, target: str) -> None:
        url = _url(target)
        self.dialect = url.get_backend_name()
        self.file = Path(url.database or "") if self.dialect == "sqlite" else None
        shown = URL.create(self.dialect, url.username, None, url.host, url.port, url.database)
        self.name = str(self.file or shown)
        self._engine = create_engine(
            url,
            pool_pre_ping=not self.file,
            hide_parameters=True,
            json_deserializer=msgspec.json.decode,
            # A plan that was prepared while a table was empty would be kept when it is large.
            connect_args={"isolation_level": None} if self.file else {"prepare_threshold": None},
        )
        event.listen(self._engine, "connect", self._configure)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one state of the database, whatever is written meanwhile."""
        if self.file and not self.file.exists():
            raise Unavailable(f"The database {self.name} does not exist. Run `streamlink sink`.")
        return self._transaction(_BEGIN_READING[self.dialect])

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that no other writer runs beside."""
        return self._transaction(_BEGIN_WRITING[self.dialect])

    def use_write_ahead_log(self) -> None:
        """Without it, SQLite's readers and its writer would wait for each other."""
        if self.file:
            with self._transaction("PRAGMA journal_mode = WAL"):
                pass

    def rewrite_file(self) -> None:
        """For SQLite. The new pages are in the write-ahead log until that is emptied."""
        with self._transaction("VACUUM"):
            pass

    def empty_write_ahead_log(self, patience: float) -> bool:
        """For SQLite. False if a reader still needs the log after `patience` seconds."""
        with self._transaction(f"PRAGMA busy_timeout = {1000 * patience:.0f}") as connection:
            is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            connection.exec_driver_sql(_SETTINGS["sqlite"][0])
        return not is_busy

    def _configure(self, connection: Any, _: object) -> None:
        for setting in _SETTINGS[self.dialect]:
            connection.execute(setting)
        connection.commit()
        if not self.file and connection.info.parameter_status("server_encoding") != "UTF8":
            raise StreamlinkError(
                f"The database {self.name} cannot hold every character of the news. "
                "Create one with ENCODING 'UTF8'."
            )

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin).close()
                yield connection
        except PoolTimeout:
            raise Unavailable(f"The database {self.name} is too busy to answer.") from None
        except DBAPIError as error:
            raise self._explained(error) from None

    def _explained(self, error: DBAPIError) -> StreamlinkError:
        cause = str(error.orig).partition("\n")[0]
        if self.file:
            passes = getattr(error.orig, "sqlite_errorname", "").startswith(_PASSING_SQLITE_ERRORS)
        else:
            passes = isinstance(error, OperationalError) and not _REFUSED_LOGIN.search(cause)
        if passes or error.connection_invalidated:
            return Unavailable(f"The database {self.name} is not available: {cause}.")
        return StreamlinkError(f"The database {self.name} cannot be used: {cause}.")


def patiently(attempt: Callable[[], T], gives_up: Callable[[], bool]) -> T:
    """Repeats the attempt for as long as the database is unavailable, and says so once."""
    pause, said = 0.1, None
    while True:
        try:
            result = attempt()
        except Unavailable as error:
            if gives_up():
                raise
            if str(error) != said:
                log.warning("%s Waiting for it.", said := str(error))
            time.sleep(pause := min(2 * pause, _LONGEST_PAUSE_SECONDS))
        else:
            if said:
                log.warning("The database answers now.")
            return result


def _url(target: str) -> URL:
    """No error quotes the target: a mistyped URL may have its password anywhere."""
    path = target.removeprefix("sqlite:///")
    if path not in ("", ":memory:") and not _LIKE_AN_ADDRESS.search(path):
        return URL.create("sqlite", database=str(Path(path).expanduser()))
    try:
        url = make_url(target.strip())
    except (ArgumentError, ValueError):
        raise StreamlinkError(_BAD_TARGET) from None
    if url.drivername not in _SERVER_SCHEMES or (url.password and target.count("@") > 1):
        raise StreamlinkError(_BAD_TARGET)
    defaults = {"connect_timeout": "5", "keepalives_idle": "30", "client_encoding": "utf8"}
    return url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
