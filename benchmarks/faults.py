"""The long form of the fault suite. It exits with 1 if the audit fails or a recovery is slow."""

import argparse
import tempfile
from pathlib import Path

from tests.support.broker import LocalBroker
from tests.support.faults import LONG_FORM, Scenario
from tests.support.kafka import unique_topics
from tests.support.numbered import audit
from tests.support.workers import Group


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=100_000)
    arguments = parser.parse_args()
    topics, slowest = unique_topics(), 0
    print("| fault | records waiting | resumed after | caught up after |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, LocalBroker(Path(folder)) as broker:
        with Group(broker.address, topics, Path(folder)) as group:
            for each in Scenario(broker, group).run(LONG_FORM, arguments.articles):
                times = f"{each.resumed:.0f} s | {each.caught_up:.0f} s"
                print(f"| {each.fault} | {each.waiting:,} | {times} |", flush=True)
                slowest = max(slowest, each.resumed)
        found = audit(broker.address, topics.input, topics.output)
    print(
        "\n| inputs | outputs | dead letters | repeats | lost | wrong |\n|---|---|---|---|---|---|"
    )
    counts = [found.inputs, found.outputs, found.dead_letters, found.repeats]
    counts += [len(found.lost), len(found.wrong)]
    print("| " + " | ".join(f"{count:,}" for count in counts) + " |")
    raise SystemExit(0 if found.passed and slowest < 30 else 1)


if __name__ == "__main__":
    main()
