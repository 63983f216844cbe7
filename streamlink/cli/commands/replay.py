"""`streamlink replay`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from streamlink.articles.options import ReadOptions
from streamlink.cli.display.progress import ArticleCounter
from streamlink.cli.display.rejections import RejectionReporter
from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import INPUT_PATH, epoch_ms, option
from streamlink.cli.options.inputs import input_options
from streamlink.cli.options.kafka import input_topic_option, kafka_options
from streamlink.cli.options.linker import LinkerSettings, linker_options
from streamlink.cli.options.memory import memory_options, state_option
from streamlink.cli.options.schema_registry import registry_options
from streamlink.cli.process import tune_for_jobs
from streamlink.memory.settings import MemorySettings
from streamlink.values.processes import usable_cores

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection
    from streamlink.stream.kafka.schema_registry import SchemaRegistry


@click.command()
@click.argument("files", nargs=-1, type=INPUT_PATH)
@linker_options
@option("--output-topic", required=True, help="A topic that no group of workers writes.")
@input_topic_option
@option("--since", metavar="TIME", callback=epoch_ms, help="Read the input topic from this time.")
@option("--until", metavar="TIME", callback=epoch_ms, help="Read the input topic up to this time.")
@option("--jobs", type=click.IntRange(1), metavar="N", help="Processes. Default: one a core.")
@state_option(
    help="Keep the memory in this folder, for a later replay or a new group to start from."
)
@kafka_options()
@registry_options
@memory_options
@input_options
def command(
    files: tuple[str, ...],
    linker_settings: LinkerSettings,
    output_topic: str,
    input_topic: str,
    since: int | None,
    until: int | None,
    jobs: int | None,
    state: Path | None,
    connection: "Connection",
    registry: "SchemaRegistry | None",
    memory_settings: MemorySettings,
    read_options: ReadOptions,
) -> None:
    """Link FILES, or the input topic between two Kafka timestamps, into a topic of its own.

    After an interruption, the same command goes on from where it was.
    """
    if bool(files) == (since is not None or until is not None):
        raise click.UsageError("Give either FILES, or --since or --until to read the input topic.")
    if since is not None and until is not None and since >= until:
        raise click.UsageError("--since must be earlier than --until.")

    from streamlink.stream.kafka.topics import Topics
    from streamlink.stream.replay.run import Listener, replay
    from streamlink.stream.replay.sources import Files
    from streamlink.stream.replay.time_range import TimeRange

    jobs = jobs or usable_cores()
    tune_for_jobs(jobs)
    until = sys.maxsize if until is None else until
    time_range = TimeRange(connection, input_topic, since or 0, until, read_options, registry)
    rejections, counter = RejectionReporter(), ArticleCounter("Linked")
    resumed = partial(_resumed, rejections)
    replay(
        connection,
        Topics(input=input_topic, output=output_topic),
        Files(files, read_options, jobs) if files else time_range,
        partial(linker_settings.open, memory_settings=memory_settings),
        Listener(resumed=resumed, linked=counter.add, rejected=rejections.report),
        recipe=repr((linker_settings, memory_settings)),
        state=state,
        jobs=jobs,
    )
    counter.finish(output_topic)
    sys.exit(1 if rejections.count else 0)


def _resumed(rejections: RejectionReporter, rejected_before: bool) -> None:
    rejections.count += rejected_before
    note = " It had rejected some records." if rejected_before else ""
    say(f"Going on with an interrupted replay.{note}")
