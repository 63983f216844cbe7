"""All the prose of a dump, with its links resolved against the KB built from it."""

from collections.abc import Iterator

from kb_builder.dump.files import Dump
from kb_builder.dump.pages import DumpPage, read_pages
from kb_builder.wikitext.links import render
from kb_builder.wikitext.reader import WikitextReader, prepared
from streamlink.kb.records import WikiPassage
from streamlink.kb.store import KnowledgeBase


def read_passages(dump: Dump, kb: KnowledgeBase) -> Iterator[WikiPassage]:
    """Every paragraph of every article, then the news items that the KB keeps."""
    reader = WikitextReader(dump.site)
    for page in read_pages(dump.shards):
        if page.escaped_text and page.namespace == 0 and page.redirect is None:
            yield from _paragraphs(page, reader, kb)
    yield from (passage for passage in kb.passages() if passage.date)


def _paragraphs(page: DumpPage, reader: WikitextReader, kb: KnowledgeBase) -> Iterator[WikiPassage]:
    if source := kb.number_of_title(page.title):
        text = prepared(page.text)
        for paragraph in reader.paragraphs(text, len(text) + 1):
            plain, links = render(paragraph, reader.targets)
            resolved = [(start, end, kb.number_of_title(title)) for start, end, title in links]
            yield WikiPassage(source, None, plain, resolved)
