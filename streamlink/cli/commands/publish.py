"""`streamlink publish`."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from streamlink.articles.options import KEEP_ALL, ReadOptions
from streamlink.cli.display.progress import ArticleCounter
from streamlink.cli.display.rejections import Rejections
from streamlink.cli.options.common import option
from streamlink.cli.options.inputs import input_options
from streamlink.cli.options.kafka import input_topic_option, kafka_options

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection

_POSITIVE = click.FloatRange(0, min_open=True)


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, allow_dash=True))
@input_topic_option
@option("--speed", type=_POSITIVE, metavar="N", help="Follow the articles' times, N times as fast.")
@option(
    "--longest-pause",
    type=_POSITIVE,
    default=10,
    metavar="SECONDS",
    help="With --speed, the longest wait between two articles.",
)
@option("--rate", type=_POSITIVE, metavar="N", help="Send N articles a second.")
@kafka_options()
@input_options
def command(
    files: tuple[str, ...],
    input_topic: str,
    speed: float | None,
    longest_pause: float,
    rate: float | None,
    connection: "Connection",
    read_options: ReadOptions,
) -> None:
    """Send the articles of FILES, folders or stdin to the input topic, keyed by id.

    A bad record is reported, the rest goes on, and the exit status is 1.
    """
    if speed and rate:
        raise click.UsageError("Give --speed or --rate, not both.")

    from streamlink.articles.files import STDIN, read_articles
    from streamlink.stream.kafka.topics import Topics
    from streamlink.stream.publish import ByEventTime, Pace, at_once, at_rate, publish

    pace: Pace = at_rate(rate) if rate else at_once
    if speed:
        pace = ByEventTime(speed, longest_pause)
    # Unless told which, send every field, so that a worker's --keep can have any of them.
    options = replace(read_options, keep=read_options.keep or (KEEP_ALL,))
    rejections, counter = Rejections(), ArticleCounter("Sent")
    articles = rejections.sift(read_articles(files or [STDIN], options))
    topics = Topics(input=input_topic)
    for count in publish(connection, topics, articles, on_rejected=rejections.report, pace=pace):
        counter.add(count)
    counter.finish(input_topic)
    sys.exit(1 if rejections.count else 0)
