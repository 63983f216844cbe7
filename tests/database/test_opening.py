"""Targets, versions of the tables, and databases that cannot be used."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from streamlink import StreamlinkError
from streamlink.database.connection import Database, Unavailable
from streamlink.database.migrations import VERSION, VERSION_TABLE
from streamlink.database.queries import Queries
from streamlink.database.sink import Sink
from streamlink.database.tables import metadata
from streamlink.values.formats import NewerFormat
from tests.database.news import article, eventful_stream
from tests.support.database import contents, rows
from tests.support.postgres import PASSWORD
from tests.support.programs import ROOT


def change(database, statement):
    with database.writing() as connection:
        connection.exec_driver_sql(statement)


def test_the_migrations_lead_to_the_tables(sink):
    with sink.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert context.get_current_revision() == str(VERSION)
        assert compare_metadata(context, metadata) == []


def test_the_reference_has_every_public_table_and_column():
    page = (ROOT / "docs/reference/database.md").read_text()
    for name, table in metadata.tables.items():
        if not name.startswith("sink_"):
            section = page.split(f"### `{name}`")[1].split("\n#")[0]
            assert [each.name for each in table.c if f"`{each.name}`" not in section] == []


def test_the_tables_of_a_newer_release_are_left_alone(sink, queries):
    change(sink.database, f"UPDATE {VERSION_TABLE} SET version_num = '{VERSION + 1}'")
    for use in (lambda: Sink(sink.database), lambda: sink.load([article("a")]), queries.trending):
        with pytest.raises(NewerFormat):
            use()


def test_a_users_own_table_is_left_alone(database):
    change(database, "CREATE TABLE articles (headline text)")
    with pytest.raises(StreamlinkError, match="'articles' that streamlink did not make"):
        Sink(database)
    assert rows(database, "SELECT headline FROM articles") == []


def test_a_file_that_is_no_database_is_left_alone_and_a_reader_makes_none(tmp_path):
    (file := tmp_path / "linked.jsonl").write_text("{}\n" * 100)
    with Database(str(file)) as database, pytest.raises(StreamlinkError, match="not a database"):
        Sink(database)
    with Database(str(tmp_path / "typo.db")) as database, pytest.raises(Unavailable):
        Queries(database).trending()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["{}\n" * 100]


def test_two_sinks_that_start_together_store_what_one_would(new_target):
    articles, clusters = eventful_stream(0, length=120)

    def load(target, records):
        with Database(target) as database:
            sink = Sink(database, patience=90)
            for start in range(0, len(records), 5):
                sink.load(records[start : start + 5])

    shared, alone = new_target(), new_target()
    with ThreadPoolExecutor() as pool:
        list(pool.map(load, [shared] * 2, [articles, clusters]))
    load(alone, articles + clusters)
    with Database(shared) as database, Database(alone) as expected:
        assert contents(database) == contents(expected)


@pytest.mark.parametrize(
    "target",
    [
        "postgresql://sink:open@sesame@127.0.0.1/news",
        "postgresql://sink:sesame/news",
        "postgresql:/sink:sesame@127.0.0.1/news",
        "mysql://sink:sesame@127.0.0.1/news",
        "sink:sesame@127.0.0.1/news",
        "host=127.0.0.1 password=sesame",
    ],
)
def test_a_mistyped_url_is_refused_without_being_quoted(target):
    with pytest.raises(StreamlinkError, match="--db takes") as raised:
        Database(target)
    assert "sesame" not in str(raised.value)


def test_a_server_that_refuses_is_an_error_at_once_with_no_password(postgres):
    url = postgres.new_database()
    in_query = url.replace(f":{PASSWORD}", "") + f"x?password={PASSWORD}"
    for target, cause in {
        url.replace(PASSWORD, f"{PASSWORD}x"): "authentication failed",
        in_query: "does not exist",
        postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0"): "UTF8",
    }.items():
        with Database(target) as database, pytest.raises(StreamlinkError, match=cause) as raised:
            Sink(database)
        assert PASSWORD not in str(raised.value)
        assert not isinstance(raised.value, Unavailable)


def test_no_other_command_loads_the_databases_libraries():
    code = """
import sys, click, streamlink.web.serve
from streamlink.cli.main import COMMANDS, streamlink
for name in COMMANDS:
    streamlink.get_command(click.Context(streamlink), name)
assert not {"sqlalchemy", "alembic", "psycopg"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
