"""`streamlink dead-letters`."""

import asyncio
import sys
from typing import TYPE_CHECKING, get_args

import click

from streamlink.cli.display.terminal import safe, say
from streamlink.cli.options.common import json_option, option
from streamlink.cli.options.kafka import kafka_options, output_topic_option
from streamlink.values.records import DeadLetterKind

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection
    from streamlink.stream.dead_letters.resend import Resent, StoredLetter

_KINDS = get_args(DeadLetterKind)
_kind_option = option(
    "--kind", "kinds", type=click.Choice(_KINDS), multiple=True, help="Only this kind. Repeatable."
)
_all_option = option(
    "--all", "everything", is_flag=True, help="Those already sent again or still held, too."
)


@click.group()
def command() -> None:
    """List rejected records, or send them again."""


@command.command("list")
@output_topic_option
@_kind_option
@_all_option
@json_option
@kafka_options(produces=False)
def list_letters(
    output_topic: str,
    kinds: tuple[str, ...],
    everything: bool,
    as_json: bool,
    connection: "Connection",
) -> None:
    """List the dead letters that have not been sent again, oldest first."""
    from streamlink.stream.dead_letters.resend import dead_letter_queue
    from streamlink.stream.kafka.topics import Topics

    line = _for_person if sys.stdout.isatty() and not as_json else _as_json

    async def show() -> None:
        async with dead_letter_queue(connection, Topics(output=output_topic), say) as queue:
            async for page in queue.pages(kinds or _KINDS, everything=everything):
                for stored in page:
                    click.echo(line(stored))

    asyncio.run(show())


@command.command()
@output_topic_option
@_kind_option
@_all_option
@kafka_options()
def resend(
    output_topic: str, kinds: tuple[str, ...], everything: bool, connection: "Connection"
) -> None:
    """Send each dead letter's record, once, to the topic that it came from.

    A letter waits until its embargo has ended. A record that fails again becomes a new letter.
    """
    from streamlink.stream.dead_letters.resend import dead_letter_queue
    from streamlink.stream.kafka.topics import Topics

    async def send() -> "Resent":
        async with dead_letter_queue(connection, Topics(output=output_topic), say) as queue:
            return await queue.resend(kinds or _KINDS, everything=everything)

    sent, held, problems = asyncio.run(send())
    for problem in problems:
        say(problem)
    still_held = f" Still held: {held:,}." if held else ""
    say(f"Records sent again: {sent:,}.{still_held}")
    sys.exit(1 if problems else 0)


def _as_json(stored: "StoredLetter") -> bytes:
    import orjson

    return orjson.dumps(stored.letter)


def _for_person(stored: "StoredLetter") -> str:
    letter = stored.letter
    origin = "{topic}:{partition}:{offset}".format(**letter["origin"])
    key = letter["key"]["data"][:60] if letter["key"] else "-"
    return safe(
        f"{letter['rejected_at']}  {letter['kind']:10}  {origin}  {key}  {letter['reason']}"
    )
