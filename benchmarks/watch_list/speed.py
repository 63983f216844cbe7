"""Times linking with and without a long list of made-up firms and people."""

import csv
import gc
import random
import re
import time
from collections import Counter

from benchmarks.support.commands import run
from benchmarks.support.corpora import count_words, read_stream
from benchmarks.support.local_group import parser_for, print_row
from benchmarks.watch_list.support import scratch_kb
from streamlink import Linker
from streamlink.cli.process import tune_process

ARTICLES = {"short": 4000, "long": 600}
BATCH = 200


def made_up_rows(articles, count):
    """Pairs of the articles' own capitalised words, so most real names share a word with some."""
    words = Counter(w for a in articles for w in re.findall(r"\b[A-Z][a-z]{3,}\b", a["text"]))
    pool, rng = sorted(words), random.Random(0)
    for number in range(count):
        name = " ".join(rng.sample(pool, 2))
        if number % 2:
            yield f"crm:{number}", name, "person", "sales director"
        else:
            yield f"crm:{number}", f"{name} {rng.choice(('Inc', 'Ltd', ''))}", "company", "supplier"


def timed(function, *arguments):
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def opened(kb):
    """A misspelled name makes the linker sort the list's spellings, which it does once."""
    linker = Linker.open(kb)
    linker.link("Barack Obamma spoke.")
    return linker


def compare(kbs, articles):
    """Each KB's seconds to open and to link. They take turns, so that both meet the same load."""
    with opened(kbs[-1]) as linker:  # else the first to read a record would pay for the disk
        linker.link_many(articles)
    opening, linkers = zip(*(timed(opened, kb) for kb in kbs), strict=True)
    gc.freeze()  # else one turn would pay for a full collection of both linkers
    linking = [0.0] * len(kbs)
    for first in range(0, len(articles), BATCH):
        for turn, linker in enumerate(linkers):
            linking[turn] += timed(linker.link_many, articles[first : first + BATCH])[0]
    for linker in linkers:
        linker.close()
    return opening, linking


def main():
    tune_process()
    parser = parser_for(__doc__)
    parser.add_argument("--names", type=int, default=100_000)
    arguments = parser.parse_args()
    streams = {name: read_stream(arguments.data, name, n) for name, n in ARTICLES.items()}
    with scratch_kb(arguments.kb) as listed:
        rows = made_up_rows([a for stream in streams.values() for a in stream], arguments.names)
        with (file := listed.parent / "list.csv").open("w", newline="") as stream:
            csv.writer(stream).writerows([("id", "title", "type", "description"), *rows])
        print(f"`kb add`: {run('kb', 'add', file, '--kb', listed).cpu:.0f} CPU-seconds")
        for name, articles in streams.items():
            opening, (plain, with_list) = compare([arguments.kb, listed], articles)
            print_row(
                {
                    "articles": name,
                    "words per CPU-second": round(count_words(articles) / plain),
                    "share kept with the list": f"{plain / with_list:.0%}",
                    "further seconds to open": f"{opening[1] - opening[0]:.1f}",
                }
            )


if __name__ == "__main__":
    main()
