"""The long form of the fault suite. It exits with 1 if the audit fails or a recovery is slow."""

import argparse
import contextlib
import tempfile
from pathlib import Path

from tests.support.stream.cluster import Cluster
from tests.support.stream.faults import FAILOVERS, ON_ANY_CLUSTER, Scenario
from tests.support.stream.kafka import unique_topics
from tests.support.stream.numbered import audit

SLOW_SECONDS = 90
FAULTS = {fault.__name__: fault for fault in ON_ANY_CLUSTER + FAILOVERS}


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=1_000_000, help="default: %(default)s")
    parser.add_argument("--brokers", type=int, choices=[1, 3], default=3, help="default: 3")
    parser.add_argument(
        "--faults", nargs="+", choices=FAULTS, metavar="NAME", help="only these, of %(choices)s"
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for logs and data")
    arguments = parser.parse_args()
    possible = ON_ANY_CLUSTER + (FAILOVERS if arguments.brokers > 1 else [])
    arguments.faults = [FAULTS[name] for name in arguments.faults or []] or possible
    if not set(arguments.faults) <= set(possible):
        parser.error("One broker has no other to fail over to. Give --brokers 3.")
    return arguments


def run(folder, arguments):
    """Prints each recovery. Returns the audit, and the longest time that resuming took."""
    topics, slowest = unique_topics(), 0
    print("| fault | records waiting | resumed after | caught up after |\n|---|---|---|---|")
    with Cluster(folder, arguments.brokers) as cluster:
        with cluster.group(topics) as group:
            for each in Scenario(cluster, group).run(arguments.faults, arguments.articles):
                times = f"{each.resumed:.0f} s | {each.caught_up:.0f} s"
                print(f"| {each.fault} | {each.waiting:,} | {times} |", flush=True)
                slowest = max(slowest, each.resumed)
        return audit(cluster.address, topics.input, topics.output), slowest


def main():
    arguments = parse_arguments()
    with contextlib.ExitStack() as stack:
        folder = arguments.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(parents=True, exist_ok=True)
        found, slowest = run(folder, arguments)
    print(
        "\n| inputs | outputs | dead letters | repeats | lost | wrong |\n|---|---|---|---|---|---|"
    )
    counts = [found.inputs, found.outputs, found.dead_letters, found.repeats]
    counts += [len(found.lost), len(found.wrong)]
    print("| " + " | ".join(f"{count:,}" for count in counts) + " |")
    complete = found.passed and found.inputs >= arguments.articles
    raise SystemExit(0 if complete and slowest < SLOW_SECONDS else 1)


if __name__ == "__main__":
    main()
