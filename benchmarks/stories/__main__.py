"""Story B-cubed on ecbplus-stories in many orders, and the largest stories of real feeds."""

import argparse
import random
import re
import statistics
from collections import defaultdict
from pathlib import Path

import orjson

from benchmarks.memory_group.agreement import b_cubed
from benchmarks.support.corpora import read_stream
from streamlink import Linker

SHUFFLES = 10
ARTICLES = {"short": 6000, "long": 2000}
YEAR = re.compile(r"\b(19|20)\d\d\b")
# The headline of one firm's earnings table or dividend notice, with its ticker.
NOTICE = re.compile(r"<(.+?)>.*\b(?:QTR|QTLY|QUARTERLY|DIV|DIVIDEND|PAYOUT|YEAR NET)\b")


def read_events(data):
    lines = (Path(data) / "gold" / "ecbplus-stories.jsonl").read_bytes().splitlines()
    return list(map(orjson.loads, lines))


def stories_of(articles, kb):
    with Linker.open(kb) as linker:
        return [record["story"] for record in linker.link_many(articles)]


def score(documents, kb):
    found = stories_of([{"id": each["id"], "text": each["text"]} for each in documents], kb)
    return 100 * b_cubed(list(zip(found, (each["story"] for each in documents), strict=True)))


def print_scores(documents, kb):
    print("| text | KB | as given | mean of the shuffles | worst |\n|---|---|---|---|---|")
    yearless = [each | {"text": YEAR.sub("", each["text"])} for each in documents]
    for text, own, own_kb in (
        ("whole", documents, "starter"),
        ("whole", documents, kb),
        ("without years", yearless, kb),
    ):
        orders = (random.Random(seed).sample(own, len(own)) for seed in range(SHUFFLES))
        given, *others = (score(order, own_kb) for order in (own, *orders))
        figures = f"{given:.1f} | {statistics.mean(others):.1f} | {min(others):.1f}"
        print(f"| {text} | {own_kb} | {figures} |", flush=True)


def print_feed(articles, kb):
    titles, tickers = defaultdict(list), defaultdict(set)
    for article, story in zip(articles, stories_of(articles, kb), strict=True):
        titles[story].append(article["title"])
        if notice := NOTICE.search(article["title"]):
            tickers[story].add(notice[1])
    print(f"\n{len(articles):,} articles, {len(titles):,} stories.")
    if tickers:
        mixed = sum(len(each) > 1 for each in tickers.values())
        print(f"{len(tickers):,} have earnings or dividends, {mixed} of them for several tickers.")
    for own in sorted(titles.values(), key=len, reverse=True)[:5]:
        print(f"{len(own):4} {' | '.join(own[:: len(own) // 4 + 1])}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gold/ and news/")
    parser.add_argument("--kb", required=True)
    arguments = parser.parse_args()
    print_scores(read_events(arguments.data), arguments.kb)
    for length, count in ARTICLES.items():
        print_feed(read_stream(arguments.data, length, count), arguments.kb)


if __name__ == "__main__":
    main()
