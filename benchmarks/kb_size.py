"""How a KB's size bears on linking: speed, private memory, and the cost of each kind of look-up."""

import itertools
import multiprocessing
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import click
import psutil

from benchmarks.support.corpora import count_words, read_stream
from streamlink import Linker
from streamlink.kb.store import KnowledgeBase
from streamlink.text.name_key import name_key

_SAMPLE = 5000
_WARM_UP = 20
_COLUMNS = (
    "entities|page cache|words per CPU-second|ratio to first|by wall time|private memory MB"
    "|name µs|entity µs|fuzzy µs|typos found"
)


def microseconds(look_up, arguments: list) -> tuple[float, list]:
    start = time.process_time()
    results = [look_up(argument) for argument in arguments]
    return 1e6 * (time.process_time() - start) / len(arguments), results


def with_typo(key: str, chance: random.Random) -> str:
    """Drops, adds or changes one letter anywhere."""
    place, letter = chance.randrange(len(key)), chance.choice(ascii_lowercase)
    return key[:place] + chance.choice(("", letter, letter + key[place])) + key[place + 1 :]


def look_ups(kb: KnowledgeBase, titles: list[str]) -> list[str]:
    chance = random.Random(0)
    keys = list(map(name_key, titles))
    pairs = [(key, name_key(with_typo(key, chance))) for key in keys if len(key) > 7]
    pairs = [(key, typo) for key, typo in pairs if typo != key]
    name, _ = microseconds(kb.candidates, keys)
    entity, _ = microseconds(kb.entity, list(map(kb.number_of_title, titles)))
    fuzzy, found = microseconds(lambda pair: pair[0] in dict(kb.similar_names(pair[1], 5)), pairs)
    return [f"{name:.0f}", f"{entity:.0f}", f"{fuzzy:.0f}", f"{sum(found) / len(found):.0%}"]


def fill_page_cache(generation: Path) -> None:
    for file in generation.rglob("*.sst"):
        with file.open("rb", buffering=0) as stream:
            while stream.read(1 << 20):
                pass


def empty_page_cache(kb: Path) -> None:
    """Only of the KB's files. It keeps pages that a process has mapped, or has yet to write."""
    os.sync()
    for file in filter(Path.is_file, kb.rglob("*")):
        with file.open("rb") as stream:
            os.posix_fadvise(stream.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


class Measured(NamedTuple):
    entities: int
    cpu_speed: float
    wall_speed: float
    private_megabytes: float
    look_ups: list[str]


def measure(kb: Path, data: Path, limit: int | None, cache: str) -> Measured:
    articles = read_stream(data, "long", limit)
    titles, private = set(), 0
    with Linker.open("starter") as linker:  # loads the compiled code
        linker.link_many(articles[:_WARM_UP])
    empty_page_cache(kb)
    with Linker.open(kb) as linker:
        if cache == "warm":
            fill_page_cache(linker.kb.folder)
        start = time.process_time(), time.perf_counter()
        for batch in linker.link_stream(articles):
            titles.update(m["entity"]["title"] for r in batch for m in r["mentions"] if m["entity"])
            memory = psutil.Process().memory_info()
            private = max(private, memory.rss - memory.shared)  # mapped files count as shared
        cpu, wall = time.process_time() - start[0], time.perf_counter() - start[1]
        sample = random.Random(0).sample(sorted(titles), min(_SAMPLE, len(titles)))
        words, costs = count_words(articles), look_ups(linker.kb, sample)
        return Measured(linker.kb.info.entities, words / cpu, words / wall, private / 2**20, costs)


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--kb", "kbs", type=click.Path(path_type=Path), multiple=True, required=True)
@click.option("--articles", type=int, help="Link only this many. Default: all of us-politics.")
def main(data: Path, kbs: tuple[Path, ...], articles: int | None) -> None:
    print(f"| {_COLUMNS.replace('|', ' | ')} |\n{'|---' * 10}|")
    first = None
    for kb, cache in itertools.product(kbs, ("warm", "cold")):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            run = fresh.submit(measure, kb, data, articles, cache).result()
        first = first or run
        ratios = f"{run.cpu_speed / first.cpu_speed:.2f} | {run.wall_speed / first.wall_speed:.2f}"
        print(
            f"| {run.entities:,} | {cache} | {run.cpu_speed:,.0f} | {ratios} "
            f"| {run.private_megabytes:.0f} | {' | '.join(run.look_ups)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
