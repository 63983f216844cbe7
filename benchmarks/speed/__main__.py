"""The speed of `link` and of the Python API against spaCy, start-up, and time by stage."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.speed.timing import measure
from benchmarks.support.commands import run
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import parser_for


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--limit", type=int, help="articles of each stream")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        long, short = (
            measure(arguments.kb, read_stream(arguments.data, n, arguments.limit), n, Path(folder))
            for n in ("long", "short")
        )
    print("| words per CPU-second | long articles | short articles |\n|---|---|---|")
    for row in long:
        print(f"| {row} | {long[row]} | {short[row]} |")
    print(f"\n`--help`: {statistics.median(run('--help').wall for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
