"""`streamlink sink`."""

import logging
import os
import stat
import sys
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from streamlink.cli.display.rejections import RejectionReporter
from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import INPUT_PATH, db_option, option
from streamlink.cli.options.inputs import encoding_option
from streamlink.cli.options.kafka import kafka_options, output_topic_option
from streamlink.cli.process import stop_on_signal

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=INPUT_PATH)
@db_option(required=True)
@option("--no-follow", is_flag=True, help="End after the records that are there now.")
@encoding_option
@output_topic_option
@kafka_options(required=False, produces=False)
def command(
    files: tuple[str, ...],
    db: str,
    no_follow: bool,
    encoding: str | None,
    output_topic: str,
    connection: "Connection | None",
) -> None:
    """Keep a database in step with the linked articles.

    It reads linked articles and NIL clusters from files or stdin, and with --broker it follows
    the output topic. A bad record is reported, and the rest goes on.
    """
    import asyncio
    import math

    from streamlink.database.connection import Database
    from streamlink.database.files import load_files
    from streamlink.database.sink import Sink
    from streamlink.database.topics import follow_topics
    from streamlink.stream.kafka.topics import Topics
    from streamlink.stream.monitoring.logs import log_as_json

    source = click.get_current_context().get_parameter_source("broker")
    if files and source != ParameterSource.COMMANDLINE:
        connection = None  # STREAMLINK_BROKER is meant for other commands
    if connection:
        log_as_json("info")
        if not files and _has_piped_input():
            logging.getLogger(__name__).warning(
                "Following the broker, so stdin is not read. To read it, give - as a FILE."
            )
    rejections = RejectionReporter()
    with Database(db) as database:
        sink = Sink(database, math.inf if connection and not no_follow else 10, stop_on_signal())
        if files or not connection:
            load_files(sink, files or ["-"], encoding, rejections.report)
        if connection:
            topics = Topics(output=output_topic)
            asyncio.run(follow_topics(sink, connection, topics, follow=not no_follow))
        sink.erase_old_text(at_once=True)
    say(f"Articles stored, replaced or withdrawn in {database.name}: {sink.changed:,}")
    is_cut_short = sink.is_stopping() and (no_follow or not connection)
    sys.exit(1 if rejections.count or is_cut_short else 0)


def _has_piped_input() -> bool:
    """It is not read unasked beside a broker: a service's stdin may be a pipe that never ends."""
    mode = os.fstat(0).st_mode if sys.stdin else 0
    return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
