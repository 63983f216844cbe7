"""Turns one block of pages into a part. Runs in the pool."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import orjson

from kb_builder import parts, samples
from kb_builder.dump.pages import DumpPage, parse_pages
from kb_builder.dump.site import Site
from kb_builder.parts import PageSummary
from kb_builder.subject.describe import subject_facts
from kb_builder.wikitext import facts
from kb_builder.wikitext.current_events import day_of
from kb_builder.wikitext.links import RenderedText
from kb_builder.wikitext.reader import ArticleContent, Link, WikitextReader, prepared
from kb_builder.wikitext.targets import can_name
from streamlink.kb.derived_names import REDIRECT, TITLE, names_of, names_of_alias, without_qualifier
from streamlink.kb.records import MAX_TERMS, NameSource, term_text
from streamlink.text.english import wikipedia as english
from streamlink.text.name_key import name_key
from streamlink.text.terms import pack_many
from streamlink.values.records import NameType


@dataclass(frozen=True)
class Extraction:
    site: Site
    folder: Path
    disambiguation_ids: Path  # an ascending array in .npy
    paragraph_every: int  # one page in this many contributes passages to the sample


@lru_cache(1)
def _reader(site: Site) -> WikitextReader:
    return WikitextReader(site)


def extract_part(extraction: Extraction, part: int, block: bytes) -> None:
    pages = list(parse_pages(block))
    ids = np.array([page.id for page in pages], np.int64)
    marked = set(ids[np.isin(ids, np.load(extraction.disambiguation_ids))].tolist())
    rows = _PartRows(extraction, part)
    for page in pages:
        rows.add(page, is_marked=page.id in marked)
    for summary, terms in zip(
        rows.summaries.values(), pack_many(rows.term_texts, MAX_TERMS), strict=True
    ):
        summary.terms = terms
    parts.write_part(extraction.folder, part, rows.tables, rows.summaries)


class _PartRows:
    def __init__(self, extraction: Extraction, part: int) -> None:
        self.tables: dict[str, list[str]] = {table: [] for table in parts.TABLES}
        self.summaries: dict[int, PageSummary] = {}
        self.term_texts: list[str] = []
        self._reader = _reader(extraction.site)
        self._paragraph_every = extraction.paragraph_every
        self._is_english = extraction.site.language == "en"
        self._row = part << parts.ROW_BITS

    def add(self, page: DumpPage, *, is_marked: bool) -> None:
        if page.namespace != 0:
            if page.redirect is None and (date := day_of(page.title)):
                self._add_news(page, date)
        elif not (title := self._reader.targets.own_title(page.title)):
            return
        elif page.redirect is not None:
            self._add_redirect(title, page.redirect, page.escaped_text)
        else:
            text = prepared(page.text) if page.escaped_text else ""
            if (
                is_marked
                or title.endswith(english.DISAMBIGUATION_SUFFIX)
                or facts.is_disambiguation(text)
            ):
                self._add_disambiguation(title, text)
            else:
                self._add_article(title, page.id, text)

    def _add_page(self, kind: str, title: str, page_id: int = 0, target: str = "") -> None:
        self._row += 1
        self.tables["pages"].append(f"{self._row}\t{page_id}\t{kind}\t{title}\t{target}\n")

    def _add_names(self, names: dict[str, int]) -> None:
        row = str(self._row)
        self.tables["names"] += [f"{row}\t{key}\t{flags}\n" for key, flags in names.items()]

    def _add_links(self, links: list[Link]) -> None:
        row = str(self._row)
        self.tables["links"] += [
            f"{row}\t{place}\t{title}\t{key}\t{is_lowercase}\n"
            for place, (title, key, is_lowercase) in enumerate(links)
        ]

    def _add_redirect(self, title: str, redirect: str, text: str) -> None:
        """One that is no name of its target is left out, so that links to it count as red."""
        target = self._reader.targets.own_title(redirect)
        if target and can_name(title, target) and not facts.redirects_to_other_subject(text):
            self._add_page("redirect", title, target=target)
            if not title.endswith(english.DISAMBIGUATION_SUFFIX):
                self._add_names(names_of_alias(title, REDIRECT, target))

    def _add_disambiguation(self, title: str, text: str) -> None:
        self._add_page("list", title)
        if key := name_key(without_qualifier(title)):
            self._add_names({key: TITLE})
            meanings = facts.listed_meanings(text, key, self._reader.targets)
            self.tables["meanings"] += [f"{self._row}\t{meaning}\n" for meaning in meanings]

    def _add_article(self, title: str, page_id: int, text: str) -> None:
        self._add_page("article", title, page_id)
        if not text:
            self._add_names(_title_names(title, None))
            self.summaries[self._row] = PageSummary(title)
            self.term_texts.append(title)
            return
        content = self._reader.article(text)
        self._add_names(_article_names(title, content))
        self._add_links(content.links)
        description = content.short_description or facts.describe(content.lead.partition("\n")[0])
        is_described = self._is_english and not english.LIST_TITLE.match(title)
        known = subject_facts(title, text, content) if is_described else {}
        self.summaries[self._row] = PageSummary(title, description, content.type, facts=known)
        self.term_texts.append(term_text(title, description, content.lead, *content.categories))
        choice, turn = divmod(zlib.crc32(title.encode()), self._paragraph_every)
        if turn == 0 and len(content.links) >= samples.MIN_LINKS:
            self._add_passages(samples.paragraph(content, choice, self._reader), "paragraph")
            self._add_passages(samples.tables(title, text, choice, self._reader), "table")

    def _add_news(self, page: DumpPage, date: str) -> None:
        for place, item in enumerate(self._reader.news_items(page.text)):
            if links := self._reader.links(item):
                self._add_page("news", f"{page.title}#{place}")
                self._add_links(links)
                self._add_passages(samples.prose(item, self._reader), "news", date)

    def _add_passages(self, passages: Iterable[RenderedText], kind: str, date: str = "") -> None:
        for passage in passages:
            targets = "|".join(title for _, _, title in passage.links)
            encoded = orjson.dumps(tuple(passage)).decode()
            self.tables["passages"].append(f"{self._row}\t{kind}\t{date}\t{targets}\t{encoded}\n")


def _title_names(title: str, name_type: NameType | None) -> dict[str, int]:
    """A list page has none. It stays an entity only for its links, which relate its entries."""
    if english.LIST_TITLE.match(title):
        return {}
    return names_of(title, TITLE, "MISC" if english.EVENT_OF_PERSON.match(title) else name_type)


def _article_names(title: str, content: ArticleContent) -> dict[str, int]:
    names = _title_names(title, content.type)
    for others, flag in (
        (content.bold_names, NameSource.BOLD.value),
        (content.infobox_names, NameSource.INFOBOX.value),
    ):
        for key in filter(None, (name_key(name) for name in others if can_name(name, title))):
            names[key] = names.get(key, 0) | flag
    return names
