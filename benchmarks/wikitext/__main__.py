"""Compares the wikitext reader with mwparserfromhell on real pages: speed, and links found."""

import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import mwparserfromhell

from benchmarks.wikitext.agreement import Pages, compare, our_links
from kb_builder.dump.files import find_dump
from kb_builder.dump.pages import page_blocks, parse_pages
from kb_builder.dump.site import Site, read_site
from kb_builder.read import read_dump
from kb_builder.resources import GB, Pool, Resources, no_progress
from kb_builder.wikitext.facts import is_disambiguation
from kb_builder.wikitext.reader import WikitextReader, prepared
from streamlink.text.terms import pack_terms


def real_pages(folder: Path) -> Iterator[tuple[Site, str, str]]:
    for shard in sorted(folder.glob("*.xml.*")):
        site = read_site(shard)
        for block, _ in page_blocks(shard):
            for page in parse_pages(block):
                if page.namespace == 0 and page.redirect is None:
                    yield site, page.title, page.text
    for archive in folder.glob("*.tar.xz"):
        with tarfile.open(archive) as files:
            for file in files:
                if content := files.extractfile(file):
                    yield Site(), file.name, content.read().decode()


def our_reading(reader: WikitextReader, text: str) -> object:
    text = prepared(text)
    return is_disambiguation(text), reader.article(text)


def peer_parse(_: WikitextReader, text: str) -> object:
    return mwparserfromhell.parse(text).filter_wikilinks()


def timed(read: Callable[[WikitextReader, str], object], pages: Pages) -> float:
    """CPU seconds, with caches that start empty."""
    readers = {site: WikitextReader(site) for site, _, _ in pages}
    jobs = [(readers[site], text) for site, _, text in pages]
    start = time.process_time()
    for reader, text in jobs:
        read(reader, text)
    return time.process_time() - start


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--differences", is_flag=True, help="List the links that only one side finds.")
def main(data: Path, differences: bool) -> None:
    pages = list(real_pages(data / "real-dumps"))
    megabytes = sum(len(text.encode()) for _, _, text in pages) / 1e6
    peer = timed(peer_parse, pages)
    print(f"{len(pages):,} pages, {megabytes:.1f} MB\n")
    print("| reader | MB per CPU-second | ratio |\n|---|---|---|")
    for name, seconds in (
        ("mwparserfromhell: parse, list links", peer),
        ("ours: links with titles and name keys", timed(our_links, pages)),
        ("ours: links, prose, names and infobox", timed(our_reading, pages)),
    ):
        print(f"| {name} | {megabytes / seconds:.1f} | {peer / seconds:.1f} |")
    compare(pages, differences)
    read_exports(data / "real-dumps")


def read_exports(folder: Path) -> None:
    """The build's whole first stage on real English pages: bz2, XML, wikitext, names and terms."""
    dump = find_dump(shard for shard in folder.glob("*.xml.*") if read_site(shard).wiki == "enwiki")
    size = sum(len(block) for shard in dump.shards for block, _ in page_blocks(shard))
    pack_terms("loads the compiled code", 1)
    with tempfile.TemporaryDirectory() as parts:
        start = time.process_time()
        read_dump(dump, Path(parts), Pool(Resources(1, GB)), no_progress)
        speed = size / 1e6 / (time.process_time() - start)
        share = sum(file.stat().st_size for file in Path(parts).iterdir()) / size
    print(f"\nReading stage: {speed:.0f} MB of XML per CPU-second; parts are {share:.0%} of it.")


if __name__ == "__main__":
    main()
