"""CPU seconds of the other commands at a usual size and at ten times that, start-up included."""

import re

from benchmarks.scaling.bench import Bench, bench_parser
from benchmarks.scaling.rows import ROWS
from benchmarks.support.commands import run


def main():
    parser = bench_parser(__doc__)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the rows that match it")
    arguments = parser.parse_args()
    print("| command | usual size | CPU seconds | at ten times the size |\n|---|---|---|---|")
    with Bench(arguments) as bench:
        for label, size, command in ROWS:
            if re.search(arguments.only, label):
                usual, large = (run(*command(bench, n)).cpu for n in (size, 10 * size))
                print(f"| {label} | {size:,} | {usual:.1f} | {large:.1f} |", flush=True)


if __name__ == "__main__":
    main()
