"""Gathers the training text from news files and a Wikipedia export."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from kb_builder.dump.files import find_dump
from kb_builder.dump.pages import DumpPage, read_pages
from kb_builder.wikitext.current_events import day_of
from kb_builder.wikitext.links import unlinked
from kb_builder.wikitext.markup import without_verbatim
from kb_builder.wikitext.reader import WikitextReader
from streamlink.articles.files import read_articles
from streamlink.text.english.training import tagger_text as english
from streamlink.training.tagger.corpus.documents import WeightedText
from streamlink.values.article import Article
from streamlink.values.errors import StreamlinkError

_EXCERPT_SIZE = 1200  # characters
_PAGE_SIZE = 30_000
_NEWS_WEIGHT, _EVENTS_WEIGHT, _MAX_PAGE_WEIGHT = 30, 10, 5
_SHINGLE = 10  # words that two texts share only if one copies the other


def collect_excerpts(
    news: Sequence[Path], dumps: Sequence[Path], held_out: Sequence[Path], max_words: int
) -> list[WeightedText]:
    """All the news, then pages up to `max_words`, favouring those that read like news."""
    banned = {each for article in _articles(held_out) for each in _shingles(article.text)}
    excerpts = [
        WeightedText(article.title, text, _NEWS_WEIGHT)
        for article in _articles(news)
        if banned.isdisjoint(_shingles(article.text))
        for text in _cut(article.text.split("\n"))
    ]
    rng = random.Random(0)
    pages = sorted(_dump_excerpts(dumps), key=lambda excerpt: -excerpt.weight * rng.uniform(1, 2))
    words = sum(len(excerpt.text.split()) for excerpt in excerpts)
    for excerpt in pages:
        if words < max_words and banned.isdisjoint(_shingles(excerpt.text)):
            excerpts.append(excerpt)
            words += len(excerpt.text.split())
    return excerpts


def _articles(paths: Sequence[Path]) -> Iterator[Article]:
    for article in read_articles(paths):
        if not isinstance(article, Article):
            raise StreamlinkError(str(article))
        yield article


def _dump_excerpts(dumps: Sequence[Path]) -> Iterator[WeightedText]:
    if not dumps:
        return
    dump = find_dump(dumps)
    reader = WikitextReader(dump.site)
    for page in read_pages(dump.shards):
        if page.escaped_text and not page.redirect:
            yield from _page_excerpts(page, reader)


def _page_excerpts(page: DumpPage, reader: WikitextReader) -> Iterator[WeightedText]:
    if day_of(page.title):
        for text in _cut(_sentences(reader.news_items(page.text))):
            yield WeightedText("", text, _EVENTS_WEIGHT)
    elif page.namespace == 0:
        for text in _cut(_sentences(reader.paragraphs(without_verbatim(page.text), _PAGE_SIZE))):
            yield WeightedText(
                "", text, min(1 + len(english.NEWSLIKE.findall(text)), _MAX_PAGE_WEIGHT)
            )


def _sentences(lines: list[str]) -> list[str]:
    """The plain text of those lines that are prose."""
    plain = (" ".join(unlinked(line).split()) for line in lines)
    return [line for line in plain if line.endswith((".", '"')) and line.count(" ") > 5]


def _cut(lines: list[str]) -> Iterator[str]:
    kept: list[str] = []
    for line in filter(None, lines):
        kept.append(line)
        if sum(map(len, kept)) > _EXCERPT_SIZE:
            yield "\n\n".join(kept)
            kept = []
    if kept:
        yield "\n\n".join(kept)


def _shingles(text: str) -> Iterator[tuple[str, ...]]:
    words = text.split()
    return zip(*(words[i:] for i in range(_SHINGLE)), strict=False)
