"""Fixtures that give a test an empty database of each kind, and ways to compare two."""

from collections.abc import Callable, Iterator
from itertools import count

import pytest
from sqlalchemy import select, text

from streamlink.database.connection import Database
from streamlink.database.tables import metadata
from tests.support.postgres import LocalPostgres, pg_ctl
from tests.support.programs import need


@pytest.fixture(scope="session")
def postgres() -> Iterator[LocalPostgres]:
    need(pg_ctl(), "--version")
    with LocalPostgres(fsync="off") as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def new_target(request, tmp_path) -> Callable[[], str]:
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_schema
    numbers = count()
    return lambda: str(tmp_path / f"news-{next(numbers)}.db")


@pytest.fixture
def database(new_target) -> Iterator[Database]:
    with Database(new_target()) as opened:
        yield opened


def contents(database: Database, *, own: bool = True) -> dict[str, list[tuple]]:
    """Every row of every table. `own` includes those that only the sink reads."""
    tables = [each for each in metadata.sorted_tables if own or not each.name.startswith("sink_")]
    with database.reading() as connection:
        return {
            table.name: list(
                map(tuple, connection.execute(select(table).order_by(*table.primary_key)))
            )
            for table in tables
        }


def rows(database: Database, query: str) -> list[tuple]:
    with database.reading() as connection:
        return sorted(map(tuple, connection.execute(text(query))))
