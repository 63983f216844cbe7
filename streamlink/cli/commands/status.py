"""`streamlink status`."""

from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import safe
from streamlink.cli.options.common import option
from streamlink.cli.options.kafka import (
    group_option,
    input_topic_option,
    kafka_options,
    output_topic_option,
)

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection
    from streamlink.stream.monitoring.lag import GroupLag

_ROW = "{:>9}  {:>12}  {:>12}  {:>10}  {:>9}  {}"


@click.command()
@kafka_options(produces=False)
@group_option
@input_topic_option
@output_topic_option
@option(
    "--interval",
    type=click.FloatRange(min=0),
    default=3.0,
    help="Seconds to watch a working group that is behind, to tell its time to catch up.",
)
@option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    connection: "Connection", group: str, input_topic: str, interval: float, as_json: bool, **_: str
) -> None:
    """Show the group's lag, as the broker sees it. --output-topic only names the default group."""
    import asyncio

    import msgspec

    lag = asyncio.run(_measure(connection, group, input_topic, interval))
    click.echo(msgspec.json.encode(lag) if as_json else "\n".join(map(safe, _report(lag))))


async def _measure(connection: "Connection", group: str, topic: str, interval: float) -> "GroupLag":
    import asyncio

    from streamlink.stream.monitoring.lag import lag_meter

    async with lag_meter(connection, group, topic) as meter:
        first = await meter.measure()
        if not (interval and first.lag and first.workers):
            return first
        await asyncio.sleep(interval)
        return (await meter.measure()).since(first)


def _report(lag: "GroupLag") -> list[str]:
    owners = {n: worker.name for worker in lag.workers for n in worker.partitions}
    rows = [
        _ROW.format(
            each.partition,
            "-" if each.committed is None else each.committed,
            each.end,
            each.lag,
            _duration(each.lag_seconds),
            owners.get(each.partition, "-"),
        )
        for each in lag.partitions
    ]
    return [
        f"Group {lag.group} on {lag.topic}: {lag.state}, workers: {len(lag.workers)}",
        _ROW.format("PARTITION", "COMMITTED", "END", "LAG", "OLDEST", "WORKER"),
        *rows,
        _ROW.format("total", "", "", lag.lag, _duration(lag.lag_seconds), "").rstrip(),
        _verdict(lag),
    ]


def _verdict(lag: "GroupLag") -> str:
    if not lag.workers:
        return "No worker is running in this group. Start one, or check --group."
    if not lag.lag:
        return "Caught up."
    if lag.linked_per_second is None:
        return "Behind."
    pace = (
        f"{lag.linked_per_second:,.0f} linked and {lag.arriving_per_second:,.0f} arriving a second"
    )
    if lag.catch_up_seconds is not None:
        return f"Catching up in about {_duration(lag.catch_up_seconds)}: {pace}."
    return f"{'Keeping up' if lag.lag_seconds < 10 else 'Not catching up'}: {pace}."


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"
