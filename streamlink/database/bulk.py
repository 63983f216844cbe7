"""Many rows in one statement. A row is a tuple in its table's order, with JSON as text.

They go straight to the driver, since SQLAlchemy's work on each value costs more than storing it.
"""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Select,
    Table,
    Text,
    any_,
    cast,
    func,
    literal,
    select,
)
from sqlalchemy.exc import DBAPIError

Rows = Collection[tuple[Any, ...]]


def among(connection: Connection, column: Any, values: Iterable[str]) -> ColumnElement[bool]:
    """`column IN values`, for any number of them."""
    listed = as_json(sorted(values))
    if _is_sqlite(connection):
        each = select(func.json_each(listed).table_valued("value").c.value)
    else:
        each = select(func.json_array_elements_text(cast(literal(listed, Text), JSON)))
    return among_results(connection, column, each)


def among_results(connection: Connection, column: Any, query: Select) -> ColumnElement[bool]:
    """`column IN query`, by looking each result up. PostgreSQL might join them some slower way."""
    if _is_sqlite(connection):
        return column.in_(query)
    return column == any_(func.array(query.scalar_subquery()))


def read(connection: Connection, table: Table, keys: Collection[str]) -> list[Any]:
    """The rows whose first column is one of `keys`."""
    if not keys:
        return []
    columns = [cast(each, Text) if isinstance(each.type, JSON) else each for each in table.c]
    return list(connection.execute(select(*columns).where(among(connection, table.c[0], keys))))


def delete(connection: Connection, table: Table, keys: Collection[str]) -> None:
    """Deletes the rows whose first column is one of `keys`."""
    if keys:
        connection.execute(table.delete().where(among(connection, table.c[0], keys)))


def delete_rows(connection: Connection, table: Table, keys: Rows, condition: str = "TRUE") -> None:
    """Deletes by whole primary keys, where the row also meets the condition."""
    key = _names(table.primary_key)
    given = _given(connection, table.primary_key)
    statement = f"DELETE FROM {table.name} WHERE ({key}) IN ({given}) AND {condition}"
    if _is_sqlite(connection):  # it would scan the table for a list of one row
        statement = statement.replace(" IN (VALUES ", " = (")
    _execute(connection, statement, keys)


def insert(connection: Connection, table: Table, rows: Rows) -> None:
    if _is_sqlite(connection):
        _execute(connection, _insertion(connection, table), rows)
    elif rows:
        _copy(connection, f"COPY {table.name} ({_names(table.c)}) FROM STDIN", rows)


def put(connection: Connection, table: Table, rows: Rows) -> None:
    """Inserts the rows, or replaces those with their keys."""
    _upsert(connection, table, rows, "excluded.{column}")


def add(connection: Connection, table: Table, rows: Rows) -> None:
    """Inserts the rows, or adds their numbers to those with their keys."""
    _upsert(connection, table, rows, "{table}.{column} + excluded.{column}")


def as_json(value: object) -> str | None:
    """For a JSON column."""
    return msgspec.json.encode(value).decode() if value is not None else None


def _upsert(connection: Connection, table: Table, rows: Rows, value: str) -> None:
    changes = ", ".join(
        f'"{each.name}" = ' + value.format(table=table.name, column=f'"{each.name}"')
        for each in table.c
        if not each.primary_key
    )
    conflict = f"ON CONFLICT ({_names(table.primary_key)}) DO UPDATE SET {changes}"
    _execute(connection, f"{_insertion(connection, table)} {conflict}", rows)


def _insertion(connection: Connection, table: Table) -> str:
    return f"INSERT INTO {table.name} ({_names(table.c)}) {_given(connection, table.c)}"


def _given(connection: Connection, columns: Iterable[Any]) -> str:
    """SQLite runs a statement for each row, and PostgreSQL takes them all as one JSON array."""
    if _is_sqlite(connection):
        return f"VALUES ({', '.join('?' for _ in columns)})"
    types = [each.type.compile(connection.dialect).partition(" COLLATE")[0] for each in columns]
    values = ", ".join(f"(item ->> {number})::{each}" for number, each in enumerate(types))
    return f"SELECT {values} FROM jsonb_array_elements(%s::jsonb) AS item"


def _execute(connection: Connection, statement: str, rows: Rows) -> None:
    if rows and _is_sqlite(connection):
        connection.exec_driver_sql(statement, sorted(rows))
    elif rows:
        connection.exec_driver_sql(statement, (as_json(sorted(rows)),))


def _copy(connection: Connection, statement: str, rows: Rows) -> None:
    driver_error = connection.dialect.loaded_dbapi.Error
    try:
        with connection.connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except driver_error as error:
        raise DBAPIError.instance(statement, None, error, driver_error) from None


def _names(columns: Iterable[Any]) -> str:
    return ", ".join(f'"{each.name}"' for each in columns)


def _is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"
