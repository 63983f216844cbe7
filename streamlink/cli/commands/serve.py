"""`streamlink serve`."""

import os
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from streamlink.articles.options import ReadOptions
from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import (
    EXISTING_FILE,
    EXISTING_FOLDER,
    db_option,
    kb_option,
    model_option,
    ner_option,
    option,
)
from streamlink.cli.options.inputs import input_options
from streamlink.cli.options.kafka import group_option, kafka_options, topic_options
from streamlink.cli.options.schema_registry import registry_options

if TYPE_CHECKING:
    from streamlink.database.connection import Database
    from streamlink.stream.connection import Connection
    from streamlink.stream.kafka.schema_registry import SchemaRegistry
    from streamlink.stream.kafka.topics import Topics


@click.command()
@kb_option
@model_option
@ner_option
@option("--port", type=click.IntRange(0, 65535), default=8080, metavar="N", help="0: any free one.")
@option("--host", default="127.0.0.1", help="The address to bind. Off loopback, a token is needed.")
@option(
    "--token-file",
    type=EXISTING_FILE,
    help="A file with the token that callers must send. Default: STREAMLINK_TOKEN.",
)
@db_option(required=False)
@option("--edit", is_flag=True, help="Add the review page, which takes decisions. Needs --db.")
@option("--state", type=EXISTING_FOLDER, help="For --edit: a state folder, in place of a group.")
@group_option
@topic_options
@kafka_options(required=False, produces=False)
@registry_options
@input_options
def command(
    port: int,
    host: str,
    token_file: Path | None,
    db: str | None,
    edit: bool,
    state: Path | None,
    group: str,
    topics: "Topics",
    connection: "Connection | None",
    registry: "SchemaRegistry | None",
    read_options: ReadOptions,
    **linker_settings: Any,
) -> None:
    """Serve the dashboard at /, and link one article at a time at POST /link.

    With --broker it also watches the group, and exports its lag at /metrics. With --db it
    answers questions about the articles that `sink` has stored, and --kb defaults to the starter.
    Only --edit lets it change anything.
    """
    if edit and not db:
        raise click.UsageError("--edit needs --db, from which the review page reads the news.")
    kb_source = click.get_current_context().get_parameter_source("kb")
    if edit and (state or connection) and kb_source == ParameterSource.DEFAULT:
        raise click.UsageError("--edit needs --kb: the one that the articles are linked with.")
    from streamlink.web.access import Access

    access = Access(host=host, port=port, token=_token(token_file))

    from streamlink.linking.linker import Linker
    from streamlink.stream.monitoring.logs import log_as_json
    from streamlink.web.dashboard.group_watch import WatchedGroup
    from streamlink.web.serve import Editing, serve

    log_as_json("info")
    watched = WatchedGroup(connection, group, topics, registry) if connection else None
    open_linker = partial(Linker.open, **linker_settings)
    editing = Editing(linker_settings["kb"], state) if edit else None
    with _database(db) if db else nullcontext() as database:
        serve(open_linker, access, watched, read_options, _announce, database, editing)


def _announce(url: str) -> None:
    say(f"The dashboard is at {url}")


def _database(target: str) -> "Database":
    from streamlink.database.connection import Database
    from streamlink.database.migrations import wait_for_tables

    wait_for_tables(database := Database(target))
    return database


def _token(file: Path | None) -> str | None:
    if file is None:
        return os.environ.get("STREAMLINK_TOKEN", "").strip() or None
    if token := file.read_text("utf-8-sig", errors="replace").strip():
        return token
    raise click.BadParameter(f"{file} is empty.", param_hint="--token-file")
