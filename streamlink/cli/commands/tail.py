"""`streamlink tail`."""

import sys
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING, Any

import click

from streamlink.cli.display.terminal import say, show_record
from streamlink.cli.options.common import json_option, option
from streamlink.cli.options.kafka import kafka_options, output_topic_option
from streamlink.values.kinds import KINDS
from streamlink.values.records import NAME_TYPES

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection
    from streamlink.stream.subscribe import Start, Subscription
    from streamlink.stream.subscription.filters import Selection

_ARTICLES_BEFORE_WARNING = 1000
_ADVICE = "`streamlink kb lookup NAME` shows ids and titles."


class _WholeValue(click.types.StringParamType):
    """STREAMLINK_ENTITY="Barack Obama" is one title, not two."""

    envvar_list_splitter = "\n"


class _Kind(click.Choice):
    """STREAMLINK_KIND="sports team" is one kind."""

    envvar_list_splitter = "\n"


@click.command()
@kafka_options(produces=False)
@output_topic_option
@option(
    "--entity",
    "entities",
    type=_WholeValue(),
    multiple=True,
    help="An entity's title or any of its ids, or a NIL cluster's id or name. Repeatable.",
)
@option("--kb", metavar="DIR", help="The workers' KB, in which each --entity is checked at once.")
@option(
    "--kind",
    "kinds",
    type=_Kind(list(KINDS), case_sensitive=False),
    metavar="KIND",
    multiple=True,
    help="An entity's kind, such as company or politician. Repeatable.",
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
@json_option
def command(
    connection: "Connection",
    output_topic: str,
    kb: str | None,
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

    doubted = set(conditions["entities"])
    if kb and doubted:
        ids = _look_up(kb, conditions["entities"])
        conditions["entities"] += tuple(ids)
        doubted.clear()
    start = start or ("earliest" if no_follow else "latest")
    subscription = Subscription(connection, output_topic, start=start, follow=not no_follow)
    selection = Selection(MentionFilter(**conditions), subscription.merges)
    with suppress(KeyboardInterrupt):
        asyncio.run(_print(subscription, selection, as_json or not sys.stdout.isatty(), doubted))
    _warn_of_unseen(selection, doubted)


def _look_up(kb: str, names: tuple[str, ...]) -> list[str]:
    """The ids of the entities that the KB knows by these names. Warns of each other name."""
    from streamlink.kb.store import KnowledgeBase
    from streamlink.text.name_key import name_key

    ids = []
    with KnowledgeBase.open(kb) as opened:
        for name in names:
            numbers = opened.candidates(name_key(name))["entity"][:3]
            titles = [opened.entity(number).title for number in numbers]
            if number := opened.find(name):
                ids.append(opened.entity(number).id)
            elif not name.startswith("NIL-") and name.casefold() not in map(str.casefold, titles):
                advice = f"Did you mean {' or '.join(map(repr, titles))}?" if titles else _ADVICE
                say(f"Warning: the KB has no entity with the id or title {name!r}. {advice}")
    return ids


def _warn_of_unseen(selection: "Selection", doubted: set[str]) -> None:
    """Warns once of each --entity that no KB has checked and no article so far has named."""
    for name in selection.unseen():
        if name in doubted:
            say(
                f"Warning: no article so far has an entity with the id or title {name!r}. {_ADVICE}"
            )
    doubted.clear()


async def _print(
    subscription: "Subscription", selection: "Selection", as_json: bool, doubted: set[str]
) -> None:
    import orjson

    articles = 0
    async with aclosing(subscription.batches()) as batches:
        async for batch in batches:
            lines = [output.line() for output in selection.of(batch.outputs)]
            articles += len(batch.outputs)
            if as_json:
                click.echo(b"".join(lines), nl=False)
            else:
                for line in lines:
                    show_record(orjson.loads(line), one_line=True)
            if articles >= _ARTICLES_BEFORE_WARNING:
                _warn_of_unseen(selection, doubted)
