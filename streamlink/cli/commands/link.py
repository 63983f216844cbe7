"""`streamlink link`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click
import orjson

from streamlink.articles.errors import Rejected
from streamlink.articles.options import ReadOptions
from streamlink.cli.display.rejections import RejectionReporter
from streamlink.cli.display.terminal import say, show_record
from streamlink.cli.options.common import json_option, option
from streamlink.cli.options.inputs import input_options
from streamlink.cli.options.linker import LinkerSettings, linker_options
from streamlink.cli.options.memory import memory_options, state_option
from streamlink.cli.options.sources import Polling, Sources, polling_options, sources_argument
from streamlink.cli.process import stop_on_signal, tune_for_jobs
from streamlink.memory.settings import MemorySettings
from streamlink.values.article import Article, Outcome

if TYPE_CHECKING:
    from streamlink.articles.urls.polling import Schedule


@click.command()
@sources_argument
@linker_options
@option("--jobs", type=click.IntRange(1), default=1, metavar="N", help="Processes to link on.")
@state_option(help="A folder that carries the memory from one run to the next.")
@option(
    "--clusters",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="At the end, write the NIL clusters to this JSON Lines file.",
)
@json_option
@polling_options
@memory_options
@input_options
def command(
    sources: Sources,
    linker_settings: LinkerSettings,
    jobs: int,
    state: Path | None,
    clusters: Path | None,
    as_json: bool,
    polling: Polling,
    memory_settings: MemorySettings,
    read_options: ReadOptions,
) -> None:
    """Link the articles of files, folders, URLs or stdin, in order, as one stream.

    Writes JSON Lines when piped, and highlighted text on a terminal. A bad record is reported,
    the rest goes on, and the exit status is 1. Ctrl-C or SIGTERM ends the run with the articles
    that it has read, and saves --state.
    """
    _check_clusters_path(clusters, sources.files)
    schedule = polling.start(sources)
    inputs = _read(sources, read_options, schedule, jobs)
    tune_for_jobs(jobs)
    for_person = sys.stdout.isatty() and not as_json
    rejections = RejectionReporter()
    with linker_settings.open(
        state=state,
        memory_settings=memory_settings,
        include_text=linker_settings.include_text or for_person,
    ) as linker:
        is_stopped = schedule.is_stopped if schedule and schedule.every else stop_on_signal()
        articles = rejections.sift(inputs)
        for outcomes in linker.link_encoded(
            articles, jobs, saves=True, is_stopped=is_stopped, refreshes=bool(polling.every)
        ):
            _write(outcomes, rejections, for_person=for_person)
        if clusters is not None:
            with clusters.open("wb") as out:
                out.writelines(orjson.dumps(each) + b"\n" for each in linker.memory.clusters())
    if polling.every:
        return
    if is_stopped():
        say("Stopped by a signal. The rest of the input is not linked.")
    sys.exit(1 if rejections.count or is_stopped() else 0)


def _read(
    sources: Sources, options: ReadOptions, schedule: "Schedule | None", jobs: int
) -> Iterable[Article | Rejected]:
    if schedule:
        from streamlink.articles.urls.sources import read_sources

        return read_sources(sources.in_order, options, schedule, jobs)
    from streamlink.articles.files import read_articles

    return read_articles(sources.files, options, jobs)


def _check_clusters_path(clusters: Path | None, files: list[str]) -> None:
    if clusters is None:
        return
    if clusters.resolve() in {Path(file).resolve() for file in files}:
        raise click.UsageError("--clusters would overwrite an input file.")
    if not clusters.parent.is_dir():
        raise click.UsageError(f"--clusters: there is no folder {clusters.parent}.")


def _write(outcomes: list[Outcome], rejections: RejectionReporter, *, for_person: bool) -> None:
    for each in outcomes:
        if each.error is not None:
            rejections.report(Rejected(f"article {each.article}", str(each.error)))
    lines = [each.encoded for each in outcomes if each.encoded and each.is_public]
    if for_person:
        for line in lines:
            show_record(orjson.loads(line))
    else:
        rest = b"\n".join([*lines, b""])
        while rest:  # with PYTHONUNBUFFERED, a signal cuts a write short
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
