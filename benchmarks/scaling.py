"""CPU seconds of the other commands at a usual size and at ten times that, start-up included."""

import os
import tempfile
from pathlib import Path

import orjson

from benchmarks.support.commands import run, write_lines
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import parser_for


def main():
    arguments = parser_for(__doc__).parse_args()
    os.environ["STREAMLINK_KB"] = arguments.kb
    news = read_stream(arguments.data, "short", 5000)
    lines = (Path(arguments.data) / "gold" / "aida-train.jsonl").read_bytes().splitlines()
    gold = [orjson.loads(line) for line in lines]
    prose = " ".join(article["text"] for article in news)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def on(records):
            return write_lines(folder / "input.jsonl", records)

        def train(size, ranker):
            return ("train", on(gold[:size]), "--ranker", ranker, "--out", folder / ranker)

        def add(size):
            run("kb", "build", "starter", "--out", folder / f"kb-{size}")
            rows = (
                {"title": f"Firm {n}", "description": news[n % 5000]["text"][:80]}
                for n in range(size)
            )
            return ("kb", "add", on(rows), "--kb", folder / f"kb-{size}")

        jobs = {
            "`kb add`, entities": (2000, add),
            "`link`, articles": (500, lambda n: ("link", on(news[:n]))),
            "`link --explain`, articles": (500, lambda n: ("link", on(news[:n]), "--explain")),
            "`link`, characters of one article": (
                90_000,
                lambda n: ("link", on([{"text": prose[:n]}])),
            ),
            "`evaluate`, documents": (90, lambda n: ("evaluate", on(gold[:n]))),
            "`train`, documents": (90, lambda n: train(n, "default")),
            "`train --ranker ploch`, documents": (90, lambda n: train(n, "ploch")),
            "`link` with that model, articles": (
                200,
                lambda n: ("link", on(news[:n]), "--model", folder / "ploch"),
            ),
        }
        print("| command | usual size | CPU seconds | at ten times the size |\n|---|---|---|---|")
        for label, (size, command) in jobs.items():
            usual, large = (run(*command(n)).cpu for n in (size, 10 * size))
            print(f"| {label} | {size:,} | {usual:.1f} | {large:.1f} |", flush=True)


if __name__ == "__main__":
    main()
