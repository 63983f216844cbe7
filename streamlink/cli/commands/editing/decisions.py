"""`streamlink decisions`."""

import sys
from typing import TYPE_CHECKING

import click

from streamlink.articles.options import ReadOptions
from streamlink.cli.display.rejections import RejectionReporter
from streamlink.cli.display.terminal import say, show_lines
from streamlink.cli.options.common import INPUT_PATH, option
from streamlink.cli.options.desk import desk_options
from streamlink.cli.options.inputs import input_options

if TYPE_CHECKING:
    from streamlink.editing import Desk

command = click.Group("decisions", help="List, undo or export an editor's decisions.")


@command.command("list")
@option("--json", "as_json", is_flag=True, help="One decision a line, as JSON.")
@desk_options(kb=None)
def list_decisions(desk: "Desk", as_json: bool) -> None:
    """List the decisions that stand, oldest first, each with its number."""
    import msgspec

    from streamlink.editing.wording import describe

    idle = set() if as_json else desk.without_effect()
    for number, decision in desk.decisions().items():
        if as_json:
            click.echo(msgspec.json.encode({"number": number, **msgspec.to_builtins(decision)}))
        else:
            note = " (no effect: the KB lacks this entity)" if number in idle else ""
            show_lines([f"{number}  {describe(decision)}{note}"])


@command.command()
@click.argument("which", metavar="NUMBER")
@desk_options(kb=None)
def undo(desk: "Desk", which: str) -> None:
    """Undo the decision with this NUMBER.

    A cluster's id in its place undoes the cluster's merge, rejection or passing to an entity.
    """
    show_lines(desk.undo(which))


@command.command()
@click.argument("files", nargs=-1, required=True, type=INPUT_PATH)
@desk_options(kb=None)
@input_options
def export(desk: "Desk", files: tuple[str, ...], read_options: ReadOptions) -> None:
    """Write gold documents for `train`: the articles of FILES that decisions are about."""
    import msgspec

    from streamlink.articles.files import read_articles
    from streamlink.editing.gold import gold_documents

    rejections, count = RejectionReporter(), 0
    articles = rejections.sift(read_articles(list(files), read_options, 1))
    for document in gold_documents(desk.labels(), articles):
        click.echo(msgspec.json.encode(document))
        count += 1
    say(f"Gold documents: {count:,}")
    sys.exit(1 if rejections.count else 0)
