"""The news streams that the benchmarks read from the data folder."""

import lzma
from itertools import islice
from pathlib import Path

import orjson

STREAMS = {"short": "reuters-1987.jsonl.xz", "long": "us-politics-2019-2020.jsonl.xz"}


def read_stream(data, length, limit=None):
    with lzma.open(Path(data) / "news" / STREAMS[length]) as lines:
        return [orjson.loads(line) for line in islice(lines, limit)]


def whole_text(article):
    return f"{article.get('title', '')}\n{article['text']}"


def count_words(articles):
    return sum(len(whole_text(article).split()) for article in articles)
