"""`POST /link`, one article at a time on one connection, against spaCy one at a time."""

import argparse
import http.client
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import orjson
import psutil

from benchmarks.support.baseline import baseline_speed
from benchmarks.support.corpora import count_words, read_stream

ARTICLES = {"short": 8000, "long": 1500}


@contextmanager
def server(kb):
    command = [sys.executable, "-m", "streamlink", "serve", "--kb", kb, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stderr.readline().split("//")[1].rstrip("/\n")
            yield psutil.Process(process.pid), http.client.HTTPConnection(address)
        finally:
            process.terminate()


def post_each(articles, kb):
    """The server's CPU seconds, and the seconds that each answer took. Caches start empty."""
    bodies, waits = [orjson.dumps(article) for article in articles], []
    with server(kb) as (process, connection):
        before = sum(process.cpu_times()[:2])
        for body in bodies:
            started = time.perf_counter()
            connection.request("POST", "/link", body, {"Content-Type": "application/json"})
            answer = connection.getresponse()
            record = answer.read()
            waits.append(time.perf_counter() - started)
            assert answer.status == 200, record
        return sum(process.cpu_times()[:2]) - before, waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True)
    parser.add_argument("--kb", required=True)
    arguments = parser.parse_args()
    print("| articles | median | p99 | against spaCy, by CPU time | by the caller's clock |")
    print("|---|---|---|---|---|")
    for length, count in ARTICLES.items():
        articles = read_stream(arguments.data, length, count)
        cpu_seconds, waits = post_each(articles, arguments.kb)
        peer = count_words(articles) / baseline_speed(articles, arguments.kb, one_at_a_time=True)
        median, p99 = (1000 * statistics.quantiles(waits, n=100)[each] for each in (49, 98))
        print(
            f"| {len(articles):,} {length} | {median:.2f} ms | {p99:.1f} ms "
            f"| {peer / cpu_seconds:.1f}x | {peer / sum(waits):.1f}x |"
        )


if __name__ == "__main__":
    main()
