"""Chooses the passages of a page that a KB may keep for fitting a ranker."""

from collections.abc import Iterator

from kb_builder.wikitext.links import RenderedText, render
from kb_builder.wikitext.reader import ArticleContent, WikitextReader
from kb_builder.wikitext.rows import row_chunks

MIN_LINKS = 3
_MIN_UNLINKED_WORDS = 4  # fewer make a heading or a table row
_MAX_SIZE = 3000
_CHUNKS_PER_PAGE = 2


def paragraph(
    content: ArticleContent, choice: int, reader: WikitextReader
) -> Iterator[RenderedText]:
    """One well-linked paragraph from the top of the page, picked by the number `choice`."""
    if linked := [line for line in content.paragraphs if line.count("[[") >= MIN_LINKS]:
        yield from prose(linked[choice % len(linked)], reader)


def prose(line: str, reader: WikitextReader) -> Iterator[RenderedText]:
    """The line as a passage, if it is made of sentences."""
    text, links = passage = render(line, reader.targets)
    linked_words = sum(text.count(" ", start, end) + 1 for start, end, _ in links)
    has_own_words = text.count(" ") + 1 - linked_words >= _MIN_UNLINKED_WORDS
    if has_own_words and text.endswith((".", "!", "?", '"', "”", ")")) and _is_clean(passage):
        yield passage


def tables(title: str, text: str, choice: int, reader: WikitextReader) -> Iterator[RenderedText]:
    """A few chunks of the page's tables and lists, each under the title and its heading."""
    chunks = list(row_chunks(text))
    for turn in range(min(_CHUNKS_PER_PAGE, len(chunks))):
        heading, rows = chunks[(choice + turn * len(chunks) // _CHUNKS_PER_PAGE) % len(chunks)]
        lines = [f"{title} {reader.row(heading)}".rstrip(), *filter(None, map(reader.row, rows))]
        passage = render("\n".join(lines), reader.targets)
        if len(passage.links) >= MIN_LINKS and _is_clean(passage):
            yield passage


def _is_clean(passage: RenderedText) -> bool:
    text, links = passage
    has_markup = any(mark in text for mark in ("[[", "]]", "{{", "}}", "|"))
    return bool(links) and len(text) <= _MAX_SIZE and not has_markup
