"""Scores the builder's kinds on a fixed sample of pages, and counts attributes on all of the slice.

labels.tsv is model-labelled. A line has a hash of the title, and the right kind: several where the
page supports each, and none where no kind fits.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from benchmarks.wikitext.__main__ import real_pages
from kb_builder.dump.files import find_dump
from kb_builder.dump.pages import read_pages
from kb_builder.dump.site import Site
from kb_builder.subject.describe import subject_facts
from kb_builder.wikitext.facts import is_disambiguation
from kb_builder.wikitext.reader import WikitextReader, prepared
from streamlink.text.english.wikipedia import LIST_TITLE
from streamlink.values.kinds import KINDS

LABELS = Path(__file__).with_name("labels.tsv")
SAMPLE = {"real-dumps": 75, "wiki-slice": 225}
ATTRIBUTES = ("country", "birth_year", "death_year", "gender", "coordinates", "ticker")
READER = WikitextReader(Site())

Page = tuple[str, str]  # title and text


def digest(title: str) -> str:
    return hashlib.sha256(title.encode()).hexdigest()[:12]


def pages_of(folder: Path) -> Iterator[Page]:
    if folder.name == "real-dumps":
        for site, title, text in real_pages(folder):
            if site.wiki == "enwiki":
                # A raw article has only its file's name.
                yield title.removesuffix(".txt").replace("_", " "), text
    else:
        for page in read_pages(find_dump([folder]).shards):
            if page.namespace == 0 and page.redirect is None and page.escaped_text:
                yield page.title, page.text


def entities(pages: Iterable[Page]) -> Iterator[Page]:
    for title, raw in pages:
        text = prepared(raw)
        if not LIST_TITLE.match(title) and not is_disambiguation(text):
            yield title, text


def read_labels() -> dict[str, list[str]]:
    rows = (line.split("\t") for line in LABELS.read_text().splitlines())
    return {key: kinds for key, *kinds in rows}


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--leads", is_flag=True, help="Print the sample for labelling, and no results.")
@click.option("--errors", is_flag=True, help="List the pages with a wrong kind.")
def main(data: Path, leads: bool, errors: bool) -> None:
    scores: dict[str, Counter[str]] = {}
    for source, size in SAMPLE.items():
        pages = dict(entities(pages_of(data / source)))
        sample = sorted(pages, key=digest)[:size]
        if leads:
            for title in sample:
                print(digest(title), title, repr(READER.article(pages[title]).lead[:300]), sep="\t")
            continue
        facts = {t: subject_facts(t, text, READER.article(text)) for t, text in pages.items()}
        labels, scores[source] = read_labels(), Counter(pages=size)
        for title in sample:
            if kind := facts[title].get("kind"):
                is_right = kind in labels[digest(title)]
                scores[source].update(given=1, right=is_right)
                if errors and not is_right:
                    print(f"{title}: {kind}, not {' or '.join(labels[digest(title)]) or 'any'}")
        print_attributes(source, list(facts.values()))
    if scores:
        print("| source | pages | with a kind | of those, right |\n|---|---|---|---|")
        for source, n in (*scores.items(), ("both", sum(scores.values(), Counter()))):
            shares = (
                f"{n[a]} ({n[a] / n[b]:.1%})" for a, b in (("given", "pages"), ("right", "given"))
            )
            print(f"| {source} | {n['pages']} | {' | '.join(shares)} |")


def print_attributes(source: str, facts: list[dict]) -> None:
    print(f"| {source}: type | pages | {' | '.join(ATTRIBUTES)} |\n{'|---' * 8}|")
    for name_type in ("PER", "ORG", "LOC", "MISC", None):
        own = [each for each in facts if KINDS.get(each.get("kind")) == name_type]
        shares = (f"{sum(name in each for each in own) / len(own):.0%}" for name in ATTRIBUTES)
        print(f"| {name_type or 'no kind'} | {len(own):,} | {' | '.join(shares)} |")
    print()


if __name__ == "__main__":
    main()
