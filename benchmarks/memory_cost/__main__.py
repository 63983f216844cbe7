"""The memory's share of linking time, and what it costs a group."""

import argparse
from pathlib import Path

from benchmarks.memory_cost.measurements import evidence_cost, linking_cost
from benchmarks.support.corpora import STREAMS, read_stream
from streamlink.articles.parse import to_article

TIMED = {"short": 19_000, "long": 3000}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds news/")
    parser.add_argument("--kb", required=True)
    arguments = parser.parse_args()
    print(
        "| articles | linking | of which the memory | evidence | applying it "
        "| workers at half efficiency | most articles a second |\n|---|---|---|---|---|---|---|"
    )
    for length in STREAMS:
        articles = [to_article(each) for each in read_stream(arguments.data, length, TIMED[length])]
        linking, share = linking_cost(articles, arguments.kb)
        size, applying = evidence_cost(articles, arguments.kb)
        print(
            f"| {length} | {linking * 1e6:,.0f} µs | {share:.0%} | {size:,.0f} B "
            f"| {applying * 1e6:.0f} µs | {linking / applying:.0f} | {1 / applying:,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
