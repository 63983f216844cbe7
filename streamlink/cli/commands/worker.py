"""`streamlink worker`."""

from dataclasses import replace
from typing import Any

import click

from streamlink.cli.options.common import option
from streamlink.cli.options.inputs import input_options
from streamlink.cli.options.kafka import group_option, kafka_options, topic_options
from streamlink.cli.options.linker import LinkerSettings, linker_options
from streamlink.cli.options.memory import memory_options, state_option
from streamlink.cli.options.schema_registry import registry_options
from streamlink.memory.settings import MemorySettings


@click.command()
@linker_options
@group_option
@option(
    "--replaces-group",
    metavar="NAME",
    help="Take over the output and the offsets of this stopped group.",
)
@topic_options
@option(
    "--from",
    "start",
    type=click.Choice(["earliest", "latest"]),
    default="earliest",
    help="Where a group starts that has never run.",
)
@state_option(help="A folder of this worker's own for the memory. Default: rebuild it from Kafka.")
@option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="N",
    help="Serve /metrics, /healthz and /readyz here. Default: no server.",
)
@option("--host", default="127.0.0.1", help="The address that --port is bound to.")
@option(
    "--max-failures",
    type=click.IntRange(0),
    default=100,
    metavar="N",
    help="Stop when this many records fail in a row. 0: never.",
)
@option(
    "--stall-seconds",
    type=click.FloatRange(1, 86400),
    default=30,
    metavar="N",
    help="/healthz fails after this long without progress, unless Kafka is down.",
)
@option("--log-level", type=click.Choice(["info", "warning", "error"]), default="info")
@kafka_options()
@registry_options
@memory_options
@input_options
def command(
    linker_settings: LinkerSettings,
    memory_settings: MemorySettings,
    start: str,
    log_level: str,
    **settings: Any,
) -> None:
    """Link the input topic into the output topic, as one member of a consumer group.

    Missing topics are created. SIGTERM finishes the batch in hand. Logs are JSON lines on stderr.
    """
    from streamlink.stream.monitoring.logs import log_as_json
    from streamlink.stream.worker.run import run_worker
    from streamlink.stream.worker.settings import WorkerSettings

    log_as_json(log_level)
    worker_settings = WorkerSettings(
        memory=replace(memory_settings, context=linker_settings.context),
        from_latest=start == "latest",
        **settings,
    )
    run_worker(worker_settings, linker_settings.open)
