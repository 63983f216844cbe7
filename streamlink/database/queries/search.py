"""Finds entities by the start of any word of their names."""

from sqlalchemy import Connection, select, union_all

from streamlink.database import answers, tables
from streamlink.database.queries.articles import entity_summaries
from streamlink.database.queries.scope import current_id
from streamlink.database.search_keys import TIERS, search_key

_FROM_EACH_TIER = 200
_LAST_CHARACTER = "\U0010ffff"


def by_name(
    connection: Connection, text: str, limit: int, meaning: str | None
) -> list[answers.EntitySummary]:
    """An id comes first, then whole names and last names, then the rest. Each by its articles."""
    key = search_key(text)
    ranks = _matches(connection, key) if key else {}
    if not ranks and " " in key:
        ranks = _with_other_words(connection, key.split())
    if meaning:
        ranks[current_id(connection, meaning)] = 1
    ranks[current_id(connection, text.strip())] = 0
    found = entity_summaries(connection, ranks).values()
    return sorted(found, key=lambda each: (ranks[each.id], -each.articles, each.id))[:limit]


def _matches(connection: Connection, key: str) -> dict[str, int]:
    name = tables.names.c
    in_range = select(name.name, name.entity_id).where(
        name.name >= key, name.name < key + _LAST_CHARACTER
    )
    first = in_range.order_by(name.name, name.entity_id).limit(_FROM_EACH_TIER)
    tiers = [select(first.where(name.tier == tier).subquery()) for tier in range(TIERS)]
    found = connection.execute(union_all(*tiers)).all()
    return {entity: 2 for _, entity in found} | {entity: 1 for its, entity in found if its == key}


def _with_other_words(connection: Connection, words: list[str]) -> dict[str, int]:
    """For a name with more words between these, or with these in another order."""
    candidates = entity_summaries(connection, _matches(connection, max(words, key=len))).values()
    return {
        each.id: 2
        for each in candidates
        if all(f" {word}" in f" {search_key(each.name)}" for word in words)
    }
