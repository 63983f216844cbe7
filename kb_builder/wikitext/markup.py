"""Removes markup. Whatever is left unclosed stays as text, and no pattern backtracks."""

import html
import re
from collections.abc import Callable, Iterator

from kb_builder.wikitext.templates import shown_words

_VERBATIM = (
    "nowiki|pre|math|chem|ce|source|syntaxhighlight|score|timeline|graph|hiero|templatedata"
    "|gallery|imagemap"
)
_VERBATIM_START = re.compile(rf"<(?:!--|({_VERBATIM})(?:\s[^<>]*)?(?<!/)>)", re.IGNORECASE)
_VERBATIM_END = {tag: re.compile(rf"</{tag}\s*>", re.IGNORECASE) for tag in _VERBATIM.split("|")}
_BLOCK_MARK = re.compile(
    r"""(?: [^\[\]{}<\n]++ | \[\[ [^\[\]{}<:]*+ \]\] | \n(?![ \t]*+\|\}) )*+  # passed over
    (?: (?P<whole> \{\{ [^{}]*+ \}\} | <ref\b [^<>]*+ (?<!/)> [^<]*+ </ref> )
      | (?P<opener> \{\{ | \{\| | \[\[ [^\[\]{}<|\n]*+ | <(?i:ref|table)\b [^<>]*+ (?<!/)> )
      | (?P<closer> \}\} | \n[ \t]*+\|\}(?!\}) | \]\](?!\](?!\])) | </(?i:ref|table)\s*+> )
      | . | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_OPENER = {"}}": "{{", "\n": "{|", "]]": "[[", "</r": "<r", "</t": "<t"}
_INLINE = re.compile(
    r"''+|</?[A-Za-z][^<>]*>|__[A-Z]+__|\[(?:https?:)?//[^\s\[\]]*+ ?([^\[\]]*+)\]"
)
_BREAK = re.compile(r"<br\b[^<>]*>", re.IGNORECASE)
_LEAF_TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
_MAX_NESTING = 3  # of templates whose words are kept


def without_verbatim(text: str) -> str:
    """Drops comments, and tags such as <nowiki>, <math> and <gallery> that hold no prose."""
    kept, start, position = [], 0, 0
    unclosed = set()
    while opener := _VERBATIM_START.search(text, position):
        position = opener.end()
        if not opener[1]:
            end = text.find("-->", position)
            position = len(text) if end < 0 else end + 3
        elif (tag := opener[1].casefold()) in unclosed or tag not in _VERBATIM_END:
            continue
        elif closer := _VERBATIM_END[tag].search(text, position):
            position = closer.end()
        else:
            unclosed.add(tag)
            continue
        kept.append(text[start : opener.start()])
        start = position
    return "".join(kept) + text[start:] if kept else text


def without_blocks(text: str, is_hidden: Callable[[str], bool], limit: int, depth: int = 0) -> str:
    """The first `limit` characters outside references, tables, images and most templates."""
    kept, start, size = [], 0, 0
    for block_start, block_end in _blocks(text, is_hidden):
        kept.append(text[start:block_start])
        size += block_start - start
        if size >= limit:
            return "".join(kept)[:limit]
        is_template = depth < _MAX_NESTING and text.startswith("{{", block_start)
        if is_template and (words := shown_words(text[block_start:block_end])):
            kept.append(without_blocks(words, is_hidden, limit, depth + 1))
        start = block_end
    return ("".join(kept) + text[start : start + limit])[:limit]


def _blocks(text: str, is_hidden: Callable[[str], bool]) -> Iterator[tuple[int, int]]:
    """Yields the outermost closed blocks in order, each as soon as nothing is open around it."""
    stack: list[tuple[str, int, bool]] = []  # opener, its place, whether it starts a block
    open_count = dict.fromkeys(_OPENER.values(), 0)
    closed: list[tuple[int, int]] = []
    for match in _BLOCK_MARK.finditer(text):
        if match.lastgroup == "whole":
            closed.append(match.span("whole"))
        elif mark := match["opener"]:
            kind = mark[:2].lower()
            stack.append((kind, match.start("opener"), kind != "[[" or is_hidden(mark[2:])))
            open_count[kind] += 1
        elif mark := match["closer"]:
            kind = _OPENER["\n" if mark[0] == "\n" else mark[:3].lower()]
            if open_count[kind]:
                start, is_block = _close(kind, stack, open_count)
                if is_block:
                    while closed and closed[-1][0] > start:
                        closed.pop()
                    closed.append((start, match.end()))
        if closed and not stack:
            yield from closed
            closed = []
    yield from closed


def _close(
    kind: str, stack: list[tuple[str, int, bool]], open_count: dict[str, int]
) -> tuple[int, bool]:
    """Pops the innermost opener of this kind, and all that were left unclosed inside it."""
    while True:
        opener, start, is_block = stack.pop()
        open_count[opener] -= 1
        if opener == kind:
            return start, is_block


def plain(text: str) -> str:
    """Drops quotes, tags and the addresses of external links, and decodes entities."""
    if "{{" in text:
        text = _LEAF_TEMPLATE.sub(lambda template: shown_words(template[0]), text)
    if "<" in text:
        text = _BREAK.sub(" ", text)
    if "''" in text or "<" in text or "[" in text or "__" in text:
        text = _INLINE.sub(r"\1", text)
    return html.unescape(text).replace("\u00a0", " ") if "&" in text else text
