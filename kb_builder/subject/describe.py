"""Puts together all that a page says its subject is."""

from typing import Any

from kb_builder.subject import life, place
from kb_builder.subject.definition import read_definition
from kb_builder.subject.kind import subject_kind
from kb_builder.wikitext.reader import ArticleContent
from streamlink.text.english.subjects import attributes as english
from streamlink.values.kinds import KINDS

_MISC_WITH_COUNTRY = ("creative work",)
_WITHOUT_PLACE = ("concept", "species", "language", "creative work", "product", "character")


def subject_facts(title: str, text: str, page: ArticleContent) -> dict[str, Any]:
    """Those of `streamlink.kb.records.FACTS` that the page gives."""
    definition = read_definition(title, page.lead)
    kind = subject_kind(title, page, definition)
    facts: dict[str, Any] = {"kind": kind}
    if kind and KINDS[kind] == "PER":
        facts["birth_year"], facts["death_year"] = life.years(page, definition.subject)
        facts["gender"] = life.gender(page, definition.predicate)
    elif kind not in _WITHOUT_PLACE:
        facts["coordinates"] = place.coordinates(text, page.infobox)
    if kind and kind != "country" and (KINDS[kind] != "MISC" or kind in _MISC_WITH_COUNTRY):
        facts["country"] = place.country(kind, title, page, definition.predicate)
    if not kind or KINDS[kind] == "ORG":
        facts["ticker"] = _ticker(page, definition.subject)
    return {fact: value for fact, value in facts.items() if value is not None}


def _ticker(page: ArticleContent, subject: str) -> str | None:
    """From the infobox, or from the brackets after the name. A later one may be a parent's."""
    listed = english.TICKER.search(page.infobox.first(english.TICKER_FIELDS))
    if not listed and ": " in subject:
        listed = english.TICKER.search(subject)
    return listed[1] if listed else None
