"""`streamlink kb info` and `lookup`."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

import click
import msgspec

from streamlink.cli.display.terminal import safe, say
from streamlink.cli.options.common import kb_option, option

if TYPE_CHECKING:
    from streamlink.kb.store import KnowledgeBase

_json_option = option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command()
@kb_option
@_json_option
def info(kb: str, as_json: bool) -> None:
    """Show what a KB holds."""
    from streamlink.kb.store import KnowledgeBase

    with KnowledgeBase.open(kb) as opened:
        facts = msgspec.to_builtins(opened.info)
        facts |= facts.pop("details")
        facts["ranker"] = "fitted to this KB" if opened.model_dir else "shipped"
        facts["bytes"] = sum(file.stat().st_size for file in opened.folder.rglob("*"))
        facts["edit_revision"] = opened.edits
        facts["edits"] = dict(Counter(edit.action for edit in opened.standing_edits))
    if as_json:
        click.echo(msgspec.json.encode(facts))
        return
    facts["edits"] = ", ".join(f"{n:,} {action}" for action, n in facts["edits"].items()) or "none"
    for name, value in facts.items():
        shown = f"{value:,}" if isinstance(value, int) and name != "edit_revision" else value
        click.echo(safe(f"{name.replace('_', ' '):21}{shown}"))


@click.command()
@click.argument("name")
@kb_option
@option("--limit", type=click.IntRange(1), default=10, help="The most candidates to show.")
@_json_option
def lookup(name: str, kb: str, limit: int, as_json: bool) -> None:
    """Show the entities that a name or an id may stand for, best known first."""
    from streamlink.kb.store import KnowledgeBase
    from streamlink.text.name_key import name_key

    key = name_key(name)
    with KnowledgeBase.open(kb) as opened:
        rows = opened.candidates(key).tolist()
        if number := opened.number_of(name):
            rows = [(number, 0, opened.entity(number).in_link_count, 0, 0)]
        if not rows:
            similar = "; ".join(other for other, _ in opened.similar_names(key, 5))
            advice = f" Similar names: {similar}" if similar else ""
            say(f"No entity is called {name!r}.{advice}")
            sys.exit(1)
        for row in rows[:limit]:
            candidate = _candidate(opened, *row)
            click.echo(msgspec.json.encode(candidate) if as_json else _as_text(candidate))


def _candidate(
    kb: "KnowledgeBase", number: int, anchors: int, in_links: int, sources: int, news_anchors: int
) -> dict[str, Any]:
    from streamlink.kb.records import FACTS, NameSource

    entity = kb.entity(number)
    return {
        **{
            field: getattr(entity, field)
            for field in ("id", "qid", "title", "type", "description", *FACTS)
        },
        "url": kb.url(entity),
        "ids": kb.own_ids(entity),
        "anchors": anchors,
        "news_anchors": news_anchors,
        "in_links": in_links,
        "sources": [str(source.name).lower() for source in NameSource(sources)],
    }


def _as_text(candidate: dict[str, Any]) -> str:
    from streamlink.kb.records import FACTS

    known = {fact: candidate[fact] for fact in FACTS if candidate[fact] is not None}
    facts = [f"{fact.replace('_', ' ')}: {value}" for fact, value in known.items()]
    if attached := [own for own in candidate["ids"] if own != candidate["id"]]:
        facts.append(f"your ids: {', '.join(attached)}")
    title = click.style(safe(candidate["title"]), bold=True)
    counts = f"{candidate['anchors']:,} links use this name, {candidate['in_links']:,} in-links"
    lines = [
        f"{title}  {safe(candidate['id'])}  {candidate['type'] or ''}".rstrip(),
        safe(candidate["description"]),
        safe("; ".join(facts)),
        click.style("; ".join(filter(None, (counts, ", ".join(candidate["sources"])))), dim=True),
    ]
    return "\n    ".join(filter(None, lines))
