"""Scores the articles that are extracted from real web pages, and times that."""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import trafilatura

from streamlink.articles.errors import Rejected
from streamlink.articles.files import read_articles
from streamlink.articles.records.markup import html_to_text

GOOD = 0.8


def words(text):
    return Counter(re.findall(r"\w+", text.lower()))


def precision_and_recall(found, expected):
    found, expected = words(found), words(expected)
    shared = (found & expected).total()
    return shared / max(found.total(), 1), shared / expected.total()


def html_of(path):
    return gzip.decompress(path.read_bytes()).decode(errors="replace")


def ours(path):
    [item] = read_articles([path])
    return "" if isinstance(item, Rejected) else item.text


READERS = {
    "streamlink": ours,
    "`trafilatura.extract`": lambda path: trafilatura.extract(html_of(path)) or "",
    "all visible text": lambda path: html_to_text(html_of(path)),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds feeds/pages")
    feeds = parser.parse_args().data / "feeds"
    expected = json.loads((feeds / "pages-expected.json").read_bytes())
    paths = [feeds / "pages" / f"{name}.html.gz" for name in expected]
    print(f"| reader | pages with both at {GOOD} or more | precision | recall | ms a page |")
    print("|---|---:|---:|---:|---:|")
    for name, read in READERS.items():
        read(paths[0])  # loads its libraries
        started = time.process_time()
        texts = list(map(read, paths))
        milliseconds = (time.process_time() - started) / len(paths) * 1000
        scores = list(map(precision_and_recall, texts, expected.values()))
        precision, recall = map(mean, zip(*scores, strict=True))
        good = sum(min(score) >= GOOD for score in scores)
        print(f"| {name} | {good} | {precision:.3f} | {recall:.3f} | {milliseconds:.0f} |")
    dated = sum(bool(getattr(item, "published", None)) for item in read_articles(paths))
    print(f"\n{dated} of the {len(paths)} pages got a date.")


if __name__ == "__main__":
    main()
