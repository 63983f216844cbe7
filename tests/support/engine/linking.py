"""Articles with given spans, written as "[Paris] is in [France]"."""

import re

from streamlink.cli.commands.demo import ARTICLES


def marked(text: str, **fields) -> dict:
    spans, removed = [], 0
    for match in re.finditer(r"\[(.*?)\]", text):
        spans.append([match.start() - removed, match.end() - removed - 2])
        removed += 2
    return {"text": text.replace("[", "").replace("]", ""), "spans": spans, **fields}


def answers(record: dict) -> list[str | None]:
    """Each mention's title, or None for NIL."""
    return [mention["entity"] and mention["entity"]["title"] for mention in record["mentions"]]


def demo_lines() -> list[str]:
    return ARTICLES.read_text(encoding="utf-8").splitlines()
