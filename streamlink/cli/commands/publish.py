"""`streamlink publish`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from streamlink.articles.options import KEEP_ALL, ReadOptions
from streamlink.cli.display.progress import ArticleCounter
from streamlink.cli.display.rejections import RejectionReporter
from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import ANY_FOLDER, option
from streamlink.cli.options.inputs import input_options
from streamlink.cli.options.kafka import input_topic_option, kafka_options
from streamlink.cli.options.sources import Polling, Sources, polling_options, sources_argument

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection

_POSITIVE = click.FloatRange(0, min_open=True)


@click.command()
@sources_argument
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
@polling_options
@option(
    "--feed-state",
    type=ANY_FOLDER,
    help="Where to note which items of URLs were sent. Default: the user's state folder.",
)
@kafka_options()
@input_options
def command(
    sources: Sources,
    input_topic: str,
    speed: float | None,
    longest_pause: float,
    rate: float | None,
    polling: Polling,
    feed_state: Path | None,
    connection: "Connection",
    read_options: ReadOptions,
) -> None:
    """Send the articles of files, folders, URLs or stdin to the input topic, keyed by id.

    Of a URL, only new or changed items are sent, after any files. A bad record or a dead URL is
    reported, the rest goes on, and the exit status is 1.
    """
    if speed and rate:
        raise click.UsageError("Give --speed or --rate, not both.")
    schedule = polling.start(sources)

    from streamlink.articles.content_version import versioned_articles
    from streamlink.articles.files import items_at
    from streamlink.stream.kafka.topics import Topics
    from streamlink.stream.publish import ByEventTime, Pace, at_once, at_rate, publish

    def new_pace() -> Pace:
        return ByEventTime(speed, longest_pause) if speed else at_rate(rate) if rate else at_once

    # Unless told which, send every field, so that a worker's --keep can have any of them.
    options = replace(read_options, keep=read_options.keep or (KEEP_ALL,))
    rejections, counter = RejectionReporter(), ArticleCounter("Sent")
    topics = Topics(input=input_topic)
    if sources.files:
        items = (item for file in sources.files for item in items_at(file, options))
        articles = rejections.sift(versioned_articles(items, options))
        for count in publish(
            connection, topics, articles, on_rejected=rejections.report, pace=new_pace()
        ):
            counter.add(count)
            if schedule and schedule.is_stopped():
                break
    if schedule:
        from streamlink.stream.feeds.publisher import FeedPublisher

        FeedPublisher(
            connection=connection,
            topics=topics,
            options=options,
            schedule=schedule,
            folder=feed_state,
            new_pace=new_pace,
            on_sent=lambda address, count: counter.add_from(address.name, count),
            on_rejected=rejections.report,
            on_outage=lambda error: say(f"{error} Trying again."),
        ).run(sources.addresses)
    counter.finish(input_topic)
    sys.exit(1 if rejections.count and not polling.every else 0)
