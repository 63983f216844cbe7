"""`streamlink clusters`."""

from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import show_lines
from streamlink.cli.options.common import option
from streamlink.cli.options.desk import desk_options

if TYPE_CHECKING:
    from streamlink.editing import Desk

_SHOWN = 50

command = click.Group("clusters", help="Review the NIL clusters of a state folder or a group.")


@command.command("list")
@option("--json", "as_json", is_flag=True, help="One NIL cluster record a line.")
@option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=f"Show the first N. Default: {_SHOWN}, or all with --json.",
)
@desk_options()
def list_clusters(desk: "Desk", as_json: bool, limit: int | None) -> None:
    """List the emerging entities, best first."""
    import orjson

    if as_json:
        for record in desk.clusters()[:limit]:
            click.echo(orjson.dumps(record))
        return
    show_lines(
        f"{each['id']} {each['articles']:>5} {each['type']:<4} {each['name']}"
        f"  [{', '.join(each['examples'])}]"
        for each in desk.clusters()[: limit or _SHOWN]
    )


@command.command()
@click.argument("cluster", metavar="ID")
@click.argument("into")
@desk_options()
def merge(desk: "Desk", cluster: str, into: str) -> None:
    """Make the cluster ID part of the cluster INTO."""
    show_lines(desk.merge(cluster, into))


@command.command()
@click.argument("cluster", metavar="ID")
@click.argument("articles", metavar="ARTICLE...", nargs=-1, required=True)
@desk_options()
def split(desk: "Desk", cluster: str, articles: tuple[str, ...]) -> None:
    """Move these articles from the cluster ID to a new one."""
    show_lines(desk.split(cluster, articles))


@command.command()
@click.argument("cluster", metavar="ID")
@desk_options()
def reject(desk: "Desk", cluster: str) -> None:
    """Mark the cluster ID as no entity. Names that would join it are no longer mentions."""
    show_lines(desk.reject(cluster))


@command.command()
@click.argument("cluster", metavar="ID")
@click.option("--as", "entity", metavar="ENTITY", help="An entity of the KB, by id or title.")
@desk_options(kb=True)
def promote(desk: "Desk", cluster: str, entity: str | None) -> None:
    """Make the cluster ID a new entity, or the one named."""
    show_lines(desk.promote(cluster, entity))
