"""Pages of a MediaWiki export.

An export escapes every "<" in its content, so tags are found by plain search, several times faster
than by an XML parser.
"""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kb_builder.dump.compression import BadDump, read_blocks

_END = b"</page>"
_HEAD = re.compile(
    r"<title>([^<]*)</title>\s*<ns>(-?\d+)</ns>\s*<id>(\d+)</id>"
    r'\s*(?:<redirect\s+title="([^"]*)")?'
)
_TEXT = re.compile(r"<text\b[^<>]*>")
_OTHER_MODEL = re.compile("<model>(?!wikitext<)")


class BadPage(ValueError):
    pass


class DumpPage(NamedTuple):
    title: str
    namespace: int
    id: int
    redirect: str | None
    escaped_text: str

    @property
    def text(self) -> str:
        text = self.escaped_text
        if "&" not in text:
            return text
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"')
        for apostrophe in ("&#039;", "&#39;", "&#x27;", "&apos;"):
            text = text.replace(apostrophe, "'")
        return text.replace("&amp;", "&")


def page_blocks(shard: Path, threads: int = 1) -> Iterator[tuple[bytes, int]]:
    """Yields runs of whole pages with the bytes read so far. Raises if the export is cut short."""
    for block, position in read_blocks(shard, _END, threads=threads):
        if block.endswith(_END):
            yield block, position
        elif not block.rstrip().endswith(b"</mediawiki>"):
            raise BadDump(
                shard, "is truncated: it does not end in </mediawiki>. Download it again."
            )


def parse_pages(block: bytes) -> Iterator[DumpPage]:
    """The wikitext pages of a block, each at its last revision."""
    for piece in block.split(_END)[:-1]:
        xml = piece.decode(errors="replace")
        if not (head := _HEAD.search(xml)):
            raise BadPage(f"a page lacks its title, ns or id: {xml.strip()[:80]!r}")
        revision = xml.rfind("<revision>", head.end())
        tag = _TEXT.search(xml, revision) if revision > 0 else None
        text = ""
        if tag:
            if _OTHER_MODEL.search(xml, revision, tag.start()):
                continue
            if not tag[0].endswith("/>"):
                text = xml[tag.end() : xml.find("<", tag.end())]
        title, namespace, page_id, redirect = head.groups()
        redirect = redirect and html.unescape(redirect)
        yield DumpPage(html.unescape(title), int(namespace), int(page_id), redirect, text)


def read_pages(shards: Iterable[Path]) -> Iterator[DumpPage]:
    """Every page of the shards, in order."""
    for shard in shards:
        for block, _ in page_blocks(shard):
            yield from parse_pages(block)
