"""Checks on real news that `link` writes the same bytes however its work is divided."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import orjson

from benchmarks.support.corpora import read_stream
from streamlink import Linker


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds news/")
    parser.add_argument("--kb", required=True)
    parser.add_argument("--articles", type=int, help="default: the whole stream")
    arguments = parser.parse_args()
    articles = read_stream(arguments.data, "short", arguments.articles)
    half = len(articles) // 2

    def link(part, *options):
        command = [sys.executable, "-m", "streamlink", "link", "--kb", arguments.kb, *options]
        lines = b"".join(orjson.dumps(article) + b"\n" for article in part)
        return subprocess.run(
            command, input=lines, capture_output=True, check=True
        ).stdout.splitlines()

    def split_run():
        with tempfile.TemporaryDirectory() as state:
            return link(articles[:half], "--state", state) + link(articles[half:], "--state", state)

    def one_at_a_time():
        with Linker.open(arguments.kb) as linker:
            return [orjson.dumps(linker.link(article)) for article in articles]

    whole = link(articles)
    print(f"| run | records of {len(whole):,} that differ from plain `link` |\n|---|---|")
    for label, run in (
        ("`--jobs 3`", lambda: link(articles, "--jobs", "3")),
        ("two halves with `--state`", split_run),
        ("one article at a time", one_at_a_time),
    ):
        differing = sum(ours != theirs for ours, theirs in zip(run(), whole, strict=True))
        print(f"| {label} | {differing} |", flush=True)


if __name__ == "__main__":
    main()
