"""The version of a database's tables, and the Alembic steps that lead to the current one."""

import time
from pathlib import Path

from sqlalchemy import Connection, inspect

from streamlink.database.connection import Database, Unavailable, patiently
from streamlink.database.tables import metadata
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import check_format

VERSION = 1  # the revision of the last step
VERSION_TABLE = "streamlink_version"  # the user's own application may have `alembic_version`


def upgrade(database: Database) -> None:
    """Creates the tables or migrates them, in one transaction."""
    with database.writing() as connection:
        if (found := version(database, connection)) == 0:
            _refuse_foreign_tables(database, connection)
        if found < VERSION:
            from alembic import command, config  # as slow to import as SQLAlchemy, and seldom used

            settings = config.Config(attributes={"connection": connection})
            folder = str(Path(__file__).parent)
            settings.set_main_option("script_location", folder.replace("%", "%%"))
            command.upgrade(settings, "head")
    database.use_write_ahead_log()


def require_current(database: Database, connection: Connection) -> None:
    """For a reader, which changes nothing."""
    if version(database, connection) < VERSION:
        raise Unavailable(
            f"The database {database.name} lacks the tables of this release. "
            "Run `streamlink sink` on it."
        )


def wait_for_tables(database: Database, patience: float = 15) -> None:
    """A reader may start at the same time as the sink that makes them."""

    def check() -> None:
        with database.reading() as connection:
            require_current(database, connection)

    deadline = time.monotonic() + patience
    patiently(check, lambda: time.monotonic() > deadline)


def version(database: Database, connection: Connection) -> int:
    """0 if there are no tables yet. Raises NewerFormat."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return 0
    found = int(connection.exec_driver_sql(f"SELECT * FROM {VERSION_TABLE}").scalar() or 0)
    check_format(f"The database {database.name}", found, VERSION)
    return found


def _refuse_foreign_tables(database: Database, connection: Connection) -> None:
    if taken := metadata.tables.keys() & inspect(connection).get_table_names():
        raise StreamlinkError(
            f"The database {database.name} has a table {min(taken)!r} that streamlink did not "
            "make. Give the sink a database or a schema of its own."
        )
