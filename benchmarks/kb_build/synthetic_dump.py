"""A dump with as many pages as the English Wikipedia, and links in a Zipf distribution.

Its best-linked titles are the slice's, and the rest are made of their words, so that real news
meets long candidate lists and full link lists in it.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import chain, islice
from pathlib import Path

import numpy as np

from kb_builder.dump.files import find_dump
from kb_builder.dump.pages import page_blocks, parse_pages

ENTITIES, REDIRECTS, LINKS_PER_PAGE = 7_000_000, 11_000_000, 6
_PAGES_PER_SHARD = 1_000_000
_HEADER = (
    '<mediawiki xml:lang="en"><siteinfo><dbname>synthwiki</dbname>'
    "<base>https://example.org/wiki/Main_Page</base></siteinfo>\n"
)
_TARGET = re.compile(r"\[\[([^|\]]+)")


class Seed:
    """The slice's titles, best linked first, and its redirects. All are escaped for XML."""

    def __init__(self, slice_folder: Path) -> None:
        titles, self.redirects, links = [], {}, Counter()
        for shard in find_dump([slice_folder]).shards:
            for page in chain.from_iterable(parse_pages(b) for b, _ in page_blocks(shard)):
                if page.redirect:
                    self.redirects[escape(page.title)] = escape(page.redirect)
                elif page.namespace == 0 and not page.title.endswith("(disambiguation)"):
                    titles.append(page.title)
                    links.update(_TARGET.findall(page.escaped_text))
        self.titles = [escape(title) for title in sorted(titles, key=lambda t: -links[t])]
        self.words = [word for title in titles for word in title.split() if word.isalpha()]


def write_dump(seed: Seed, folder: Path, scale: float) -> None:
    folder.mkdir(parents=True)
    chance = random.Random(0)
    taken = {*seed.titles, *seed.redirects}
    invented = _invented_titles(seed.words, taken, chance)
    titles = list(islice(chain(seed.titles, invented), int(ENTITIES * scale)))
    present = set(titles[: len(seed.titles)])
    real = ((name, target) for name, target in seed.redirects.items() if target in present)
    targets = (titles[rank] for rank in _zipf(len(titles), 0.5))
    redirects = islice(chain(real, zip(invented, targets, strict=False)), int(REDIRECTS * scale))
    pages = chain(
        _articles(titles, seed.words, chance),
        ((name, f'<redirect title="{target}" />', "") for name, target in redirects),
    )
    xml = (
        f"<page><title>{title}</title><ns>0</ns><id>{number}</id>{redirect}<revision>"
        f"<model>wikitext</model><text>{text}</text></revision></page>\n"
        for number, (title, redirect, text) in enumerate(pages, 1)
    )
    for number, first in enumerate(xml):
        with (folder / f"synthwiki-{number}.xml").open("w", encoding="utf-8") as shard:
            rest = islice(xml, _PAGES_PER_SHARD - 1)
            shard.writelines(chain([_HEADER, first], rest, ["</mediawiki>\n"]))
    with (folder / "synthwiki-page_props.sql").open("w") as table:
        table.writelines(
            f"INSERT INTO `page_props` VALUES ({number},'wikibase_item','Q{number}',NULL);\n"
            for number in range(1, len(titles) + 1)
        )


def _invented_titles(words: list[str], taken: set[str], chance: random.Random) -> Iterator[str]:
    while True:
        title = " ".join(chance.choices(words, k=chance.choice((2, 2, 3, 3, 4))))
        title = title[0].upper() + title[1:]
        if title not in taken:
            taken.add(title)
            yield title


def _zipf(size: int, exponent: float) -> Iterator[int]:
    """Endless ranks below `size`, rank r with a chance in proportion to 1 / r ** exponent."""
    rng = np.random.default_rng(0)
    bounds = np.cumsum(np.arange(1, size + 1, dtype=float) ** -exponent)
    while True:
        yield from np.searchsorted(bounds, rng.random(1 << 16) * bounds[-1]).tolist()


def _articles(
    titles: list[str], words: list[str], chance: random.Random
) -> Iterator[tuple[str, str, str]]:
    """One link in three shows only the last word of its target."""
    ranks = _zipf(len(titles), 1.0)
    phrases = [" ".join(chance.choices(words, k=4)).lower() for _ in range(100_000)]
    for title in titles:
        text = [f"'''{title}''' is a"]
        for place, phrase in enumerate(chance.choices(phrases, k=LINKS_PER_PAGE)):
            target = titles[next(ranks)]
            label = "" if place % 3 else "|" + target.rpartition(" ")[2]
            text.append(f"{phrase} [[{target}{label}]]")
        yield title, "", " ".join(text) + "."


def generate(data: Path, dumps: dict[float, Path]) -> None:
    seed = Seed(data / "wiki-slice")
    for scale, folder in dumps.items():
        write_dump(seed, folder, scale)
