"""The second stage: DuckDB runs aggregate.sql over the parts, spilling to disk as it must."""

import re
from importlib import resources as package
from pathlib import Path
from string import Template

import duckdb

from kb_builder import parts
from kb_builder.read import PROPS_COLUMNS, PROPS_TABLE
from kb_builder.resources import ProgressCallback, Resources
from kb_builder.tables import connect
from streamlink.kb.derived_names import SPELLED
from streamlink.kb.records import NameSource
from streamlink.kb.storage import spellings

_MEMORY_PER_THREAD = 400 << 20
_STEP = re.compile(r"^-- ([^\n]+)\n((?:CREATE|INSERT)\b.*?;)$", re.MULTILINE | re.DOTALL)
_CONSTANTS = {
    "ANCHOR": int(NameSource.ANCHOR),
    "DISAMBIGUATION": int(NameSource.DISAMBIGUATION),
    "SPELLED": SPELLED,
    "CONSONANTS_FROM": f"'{spellings.VARIANT_LETTERS}{spellings.DROPPED_LETTERS}'",
    "CONSONANTS_TO": f"'{spellings.NORMAL_LETTERS}'",
}


def aggregate(
    parts_folder: Path, database: Path, resources: Resources, progress: ProgressCallback
) -> None:
    """Each step commits with its number, so a killed run goes on from the step it was in."""
    script = package.files(__package__).joinpath("aggregate.sql").read_text()
    steps = _STEP.findall(Template(script).substitute(_CONSTANTS))
    threads = min(resources.cores, max(1, resources.database_memory // _MEMORY_PER_THREAD))
    with connect(database, threads, resources.database_memory) as tables:
        for table, columns in {**parts.TABLES, PROPS_TABLE: PROPS_COLUMNS}.items():
            _create_view(tables, table, columns, parts_folder)
        tables.execute("CREATE TABLE IF NOT EXISTS done (step INTEGER)")
        done = len(tables.execute("FROM done").fetchall())
        for number, (name, statement) in enumerate(steps[done:], done):
            progress(name, number, len(steps))
            tables.execute(f"BEGIN; {statement} INSERT INTO done VALUES ({number}); COMMIT")


def _create_view(tables: duckdb.DuckDBPyConnection, table: str, columns: str, folder: Path) -> None:
    # Brackets keep a "*" or "[" in the folder's own name from being read as a pattern.
    pattern = re.sub(r"[*?\[]", r"[\g<0>]", str(folder)).replace("'", "''") + f"/*.{table}.zst"
    types = dict(column.split() for column in columns.split(", "))
    tables.execute(
        f"CREATE TEMP VIEW raw_{table} AS SELECT * FROM read_csv('{pattern}', columns = {types}, "
        "delim = '\t', quote = '', escape = '', new_line = '\\n', header = false, "
        "auto_detect = false, compression = 'zstd', hive_partitioning = false)"
    )
