"""Times the other commands at a usual size and at ten times that, start-up included."""

import re

from benchmarks.scaling.bench import Bench, bench_parser
from benchmarks.scaling.rows import ROWS
from benchmarks.support.commands import run


def main():
    parser = bench_parser(__doc__)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the rows that match it")
    arguments = parser.parse_args()
    print(
        "| command | usual size | CPU (wall) seconds | at ten times the size |\n|---|---|---|---|"
    )
    with Bench(arguments) as bench:
        for label, size, command in ROWS:
            if re.search(arguments.only, label):
                costs = (run(*command(bench, n)) for n in (size, 10 * size))
                cells = " | ".join(f"{each.cpu:.1f} ({each.wall:.1f})" for each in costs)
                print(f"| {label} | {size:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
