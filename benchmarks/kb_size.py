"""How a KB's size bears on linking: speed, private memory, and the cost of each kind of look-up."""

import multiprocessing
import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from string import ascii_lowercase

import click
import psutil

from benchmarks.support.corpora import count_words, read_stream
from streamlink import Linker
from streamlink.kb.store import KnowledgeBase
from streamlink.text.name_key import name_key

_SAMPLE = 5000
_WARM_UP = 20
_COLUMNS = (
    "entities|words per CPU-second|ratio to first|private memory MB"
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


def measure(kb: Path, data: Path, limit: int | None) -> tuple[int, float, float, list[str]]:
    articles = read_stream(data, "long", limit)
    titles, private = set(), 0
    with Linker.open(kb) as linker:
        fill_page_cache(linker.kb.folder)
        linker.link_many(articles[:_WARM_UP], remember=False)
        start = time.process_time()
        for batch in linker.link_stream(articles):
            titles.update(m["entity"]["title"] for r in batch for m in r["mentions"] if m["entity"])
            memory = psutil.Process().memory_info()
            private = max(private, memory.rss - memory.shared)  # mapped files count as shared
        speed = count_words(articles) / (time.process_time() - start)
        sample = random.Random(0).sample(sorted(titles), min(_SAMPLE, len(titles)))
        return linker.kb.info.entities, speed, private / 2**20, look_ups(linker.kb, sample)


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--kb", "kbs", type=click.Path(path_type=Path), multiple=True, required=True)
@click.option("--articles", type=int, help="Link only this many. Default: all of us-politics.")
def main(data: Path, kbs: tuple[Path, ...], articles: int | None) -> None:
    print(f"| {_COLUMNS.replace('|', ' | ')} |\n{'|---' * 8}|")
    first = None
    for kb in kbs:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            entities, speed, private, costs = fresh.submit(measure, kb, data, articles).result()
        first = first or speed
        cells = [f"{entities:,}", f"{speed:,.0f}", f"{speed / first:.2f}", f"{private:.0f}", *costs]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
