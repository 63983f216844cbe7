"""`streamlink correct`."""

from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import show_lines
from streamlink.cli.options.desk import desk_options

if TYPE_CHECKING:
    from streamlink.editing import Desk


@click.command()
@click.argument("article")
@click.argument("words")
@click.argument("entity", required=False)
@click.option("--nil", is_flag=True, help="The words name something that the KB lacks.")
@click.option("--drop", is_flag=True, help="The words are no name.")
@desk_options(kb=True)
def command(
    desk: "Desk", article: str, words: str, entity: str | None, nil: bool, drop: bool
) -> None:
    """Link WORDS in ARTICLE to ENTITY, an id or title, whenever the article is linked.

    With --broker, the group links it again at once.
    """
    if (entity is not None) + nil + drop != 1:
        raise click.UsageError("Give one of ENTITY, --nil and --drop.")
    show_lines(desk.correct(article, words, entity, drop=drop))
