"""`streamlink demo`."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from streamlink.cli.options.common import option

if TYPE_CHECKING:
    from streamlink.values.article import Article

ARTICLES = Path(__file__).with_name("demo_articles.jsonl")


@click.command("demo")
@option("--articles", "print_articles", is_flag=True, help="Print the articles, as sample input.")
@option("--feed", is_flag=True, help="Print two weeks of articles, then a new one every 2 s.")
@option("--serve", is_flag=True, help="Show them in the dashboard, after two weeks of others.")
@option("--port", type=click.IntRange(0, 65535), default=8080, help="The port for --serve.")
@option(
    "--pause",
    type=click.FloatRange(0, 60),
    default=0.5,
    metavar="SECONDS",
    help="Between articles, on a terminal or with --serve.",
)
def command(print_articles: bool, feed: bool, serve: bool, port: int, pause: float) -> None:
    """Link bundled articles with the starter KB. Needs no network and no broker.

    The articles are model-written fiction. A terminal shows highlighted text; a pipe gets
    JSON Lines.
    """
    if print_articles + feed + serve > 1:
        raise click.UsageError("Give only one of --articles, --feed and --serve.")
    if print_articles:
        click.echo(ARTICLES.read_bytes(), nl=False)
    elif feed:
        _print_feed()
    elif serve:
        _serve(port, pause)
    elif sys.stdout.isatty():
        _show(pause)
    else:
        _write_json_lines()


def _articles() -> list["Article"]:
    from streamlink.articles.parse import parse_message

    return parse_message(ARTICLES.read_bytes())


def _print_feed() -> None:
    import orjson

    from streamlink.web.demo.fiction import live

    for article in live():
        click.echo(orjson.dumps(article))


def _serve(port: int, pause: float) -> None:
    from streamlink.web.demo.server import serve_demo

    def announce(url: str) -> None:
        click.echo(f"The demo is at {url}. Ctrl-C stops it.", err=True)

    serve_demo(_articles(), port=port, pause=pause, announce=announce)


def _show(pause: float) -> None:
    from streamlink import Linker
    from streamlink.cli.display.demo_commentary import Commentary
    from streamlink.cli.display.terminal import show_record

    commentary = Commentary()
    commentary.introduce()
    with Linker.open("starter", include_text=True) as linker:
        for article in _articles():
            record = linker.link(article)
            show_record(record)
            commentary.remark_on(record)
            time.sleep(pause)
    commentary.sum_up()


def _write_json_lines() -> None:
    import orjson

    from streamlink import Linker

    with Linker.open("starter", include_text=True) as linker:
        for record in linker.link_many(_articles()):
            click.echo(orjson.dumps(record))
