"""`streamlink kb ignore`."""

from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import show_lines
from streamlink.cli.options.desk import desk_options

if TYPE_CHECKING:
    from streamlink.editing import Desk


@click.command()
@click.argument("name")
@click.option("--undo", is_flag=True, help="Let it be a mention again.")
@desk_options(kb=True)
def ignore(desk: "Desk", name: str, undo: bool) -> None:
    """Never take NAME for a mention. Case, accents and a possessive do not matter."""
    show_lines(desk.ignore(name, undo=undo))
