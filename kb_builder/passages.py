"""All the prose of a dump, with its links resolved against the KB built from it."""

from collections.abc import Iterator

from kb_builder.dump.files import Dump
from kb_builder.dump.pages import Page, page_blocks, parse_pages
from kb_builder.wikitext.links import render
from kb_builder.wikitext.markup import without_verbatim
from kb_builder.wikitext.reader import WikitextReader
from streamlink.kb.records import WikiPassage
from streamlink.kb.store import KnowledgeBase


def read_passages(dump: Dump, kb: KnowledgeBase) -> Iterator[WikiPassage]:
    """Every paragraph of every article, then the news items that the KB keeps."""
    reader = WikitextReader(dump.site)
    for shard in dump.shards:
        for block, _ in page_blocks(shard):
            for page in parse_pages(block):
                if page.escaped_text and page.namespace == 0 and page.redirect is None:
                    yield from _paragraphs(page, reader, kb)
    yield from (example for example in kb.passages() if example.date)


def _paragraphs(page: Page, reader: WikitextReader, kb: KnowledgeBase) -> Iterator[WikiPassage]:
    if source := kb.number_of_title(page.title):
        text = without_verbatim(page.text)
        for paragraph in reader.paragraphs(text, len(text) + 1):
            plain, links = render(paragraph, reader.targets)
            resolved = [(start, end, kb.number_of_title(title)) for start, end, title in links]
            yield WikiPassage(source, None, plain, resolved)
