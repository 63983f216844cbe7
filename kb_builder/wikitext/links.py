"""Links and the text around them."""

import re
from typing import NamedTuple

from kb_builder.wikitext.markup import plain
from kb_builder.wikitext.targets import Targets, link_names

# Target, label and trail of an innermost link: an image's caption holds links of its own.
LINK = re.compile(
    r"\[\[([^\[\]{}<>|\n]{1,400}+)(?:\|((?:[^\[\]]++|\[(?!\[)|\](?!\]))*+))?\]\]([a-z]*+)"
)


class RenderedText(NamedTuple):
    text: str
    links: list[tuple[int, int, str]]  # start, end, title


def visible_text(target: str, label: str, trail: str) -> str:
    return " ".join(plain((label or target.lstrip(": ")) + trail).split())


def render(line: str, targets: Targets) -> RenderedText:
    """Turns a line without blocks into plain text, and says where its links now lie."""
    pieces = LINK.split(line)
    text = [_tidy(pieces[0]).lstrip()]
    size = len(text[0])
    links = []
    for place in range(1, len(pieces), 4):
        target, label, trail, after = pieces[place : place + 4]
        shown = visible_text(target, label, trail)
        if shown and (title := targets.article(target)) and link_names(target, shown, title):
            links.append((size, size + len(shown), title))
        text.append(shown + _tidy(after))
        size += len(text[-1])
    return RenderedText("".join(text).rstrip(), links)


def unlinked(text: str) -> str:
    """Plain text with each link replaced by its words, where their places do not matter."""
    if "[[" in text:
        text = LINK.sub(lambda link: (link[2] or link[1]) + link[3], text)
    return _tidy(text)


_LEFT_BY_TEMPLATES = re.compile(r" \([ ,;]{0,20}+\)|(?<=\()[ ,;]++| (?= )")


def _tidy(text: str) -> str:
    text = plain(text)
    return _LEFT_BY_TEMPLATES.sub("", text) if "(" in text or "  " in text else text
