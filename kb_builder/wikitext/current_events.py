"""The news items of a `Portal:Current events` day."""

import re
from collections.abc import Iterator
from datetime import datetime

from streamlink.text.english import wikipedia as english

_SOURCE = re.compile(r"\[https?://[^\[\]]*+\],?")


def day_of(title: str) -> str | None:
    """The ISO date of a day's page, and None for any other page."""
    if not title.startswith(english.NEWS_PORTAL):
        return None
    try:
        return datetime.strptime(title, english.NEWS_DAY).date().isoformat()
    except ValueError:
        return None


def items_section(text: str) -> str:
    return english.NEWS_ITEMS_END.split(english.NEWS_ITEMS_START.split(text)[-1])[0]


def leaf_items(section: str) -> Iterator[str]:
    """Bullets with none beneath them, without the sources that they cite."""
    lines = [line for line in section.split("\n") if line.startswith("*")]
    depths = [len(line) - len(line.lstrip("*")) for line in lines]
    for line, depth, next_depth in zip(lines, depths, [*depths[1:], 0], strict=False):
        if next_depth <= depth:
            yield _SOURCE.sub("", line[depth:]).strip()
