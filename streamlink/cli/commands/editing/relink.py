"""`streamlink relink`."""

from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import show_lines
from streamlink.cli.options.common import epoch_ms, option
from streamlink.cli.options.kafka import kafka_options, topic_options

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection
    from streamlink.stream.kafka.topics import Topics


@click.command()
@option(
    "--since",
    metavar="TIME",
    required=True,
    callback=epoch_ms,
    help="Take the articles that reached the input topic from this time.",
)
@kafka_options()
@topic_options
def command(since: int, connection: "Connection", topics: "Topics") -> None:
    """Have the group link retained articles again, and publish those that changed."""
    from streamlink.editing import RunningGroup
    from streamlink.editing.wording import describe_relinking

    show_lines(describe_relinking(RunningGroup(connection, topics).relink(since=since)))
