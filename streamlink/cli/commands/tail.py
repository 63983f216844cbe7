"""`streamlink tail`."""

import sys
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING, Any

import click

from streamlink.cli.display.terminal import show_record
from streamlink.cli.options.common import option
from streamlink.cli.options.kafka import kafka_options, output_topic_option
from streamlink.values.records import NAME_TYPES

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection
    from streamlink.stream.subscribe import Start, Subscription
    from streamlink.stream.subscription.filters import Selection


class _WholeValue(click.types.StringParamType):
    """STREAMLINK_ENTITY="Barack Obama" is one title, not two."""

    envvar_list_splitter = "\n"


@click.command()
@kafka_options()
@output_topic_option
@option(
    "--entity",
    "entities",
    type=_WholeValue(),
    multiple=True,
    help="An entity's id or title, or a NIL cluster's id or name. Repeatable.",
)
@option(
    "--type",
    "types",
    type=click.Choice(NAME_TYPES, case_sensitive=False),
    multiple=True,
    help="A mention's type. Repeatable.",
)
@option("--min-confidence", type=click.FloatRange(0, 1), default=0.0, help="Of the mention.")
@option("--nil", is_flag=True, help="A mention that the KB lacks.")
@option(
    "--from",
    "start",
    type=click.Choice(["earliest", "latest"]),
    help="Where to start. Default: latest, or earliest with --no-follow.",
)
@option("--no-follow", is_flag=True, help="End after the records that are there now.")
@option("--json", "as_json", is_flag=True, help="JSON Lines on a terminal too.")
def command(
    connection: "Connection",
    output_topic: str,
    start: "Start | None",
    no_follow: bool,
    as_json: bool,
    **conditions: Any,
) -> None:
    """Follow the linked articles, with no repeats.

    An article is shown if one of its mentions meets every filter. Its corrections and its
    withdrawal are then shown too.
    """
    import asyncio

    from streamlink.stream.subscribe import Subscription
    from streamlink.stream.subscription.filters import MentionFilter, Selection

    start = start or ("earliest" if no_follow else "latest")
    subscription = Subscription(connection, output_topic, start=start, follow=not no_follow)
    selection = Selection(MentionFilter(**conditions), subscription.merges)
    with suppress(KeyboardInterrupt):
        asyncio.run(_print(subscription, selection, as_json or not sys.stdout.isatty()))


async def _print(subscription: "Subscription", selection: "Selection", as_json: bool) -> None:
    import orjson

    async with aclosing(subscription.batches()) as batches:
        async for batch in batches:
            lines = [output.line() for output in selection.of(batch.outputs)]
            if as_json:
                click.echo(b"".join(lines), nl=False)
            else:
                for line in lines:
                    show_record(orjson.loads(line), one_line=True)
