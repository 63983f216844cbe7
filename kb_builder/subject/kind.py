"""Decides a subject's kind. A page that does not say plainly gets none."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from kb_builder.subject import life
from kb_builder.subject.definition import Definition, noun_phrase, occupation_kind, thing_kind
from kb_builder.wikitext.reader import ArticleContent
from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.starter.places import place_names
from streamlink.text.english import wikipedia
from streamlink.text.english.subjects import attributes, phrasing
from streamlink.values.kinds import KINDS

_CACHED = 50_000
_MAX_CATEGORIES = 30
_OPENING = 500  # characters
_ROLE_LENGTH = 100  # characters; later in the sentence, an office may be another person's


def subject_kind(title: str, page: ArticleContent, definition: Definition) -> str | None:
    """The evidence, from the surest: title, infobox, defining phrases, categories."""
    if wikipedia.EVENT_OF_PERSON.match(title) and not page.infobox.name:
        return "event"
    qualifier = title.removeprefix(without_qualifier(title)).strip(" ()")
    phrases = [noun_phrase(text) for text in (page.short_description, definition.predicate) if text]
    is_qualified = thing_kind(qualifier) in phrasing.NAMED_BY_QUALIFIER
    phrases += [qualifier] if is_qualified or occupation_kind(qualifier) else []
    is_taxon = page.has_taxobox or phrasing.TAXON.search(definition.predicate)
    boxed = ("species",) if is_taxon else _infobox_kinds(page.infobox.name)
    named = next(filter(None, map(thing_kind, phrases)), None)
    occupation = next(filter(None, map(occupation_kind, phrases)), None)
    if any(map(phrasing.FICTIONAL.search, phrases)) and page.type != "PER":
        return "character" if occupation or named == "character" else None
    if _is_person(title, page, definition, has_occupation=bool(occupation), is_thing=bool(named)):
        if phrasing.ROYAL_TITLE.match(title):
            return "royal"
        return _person_kind(occupation, boxed, page, definition)
    if boxed and KINDS[boxed[0]] != "PER":
        return named if named in boxed else boxed[0]
    if titled := _title_kind(title):
        return "creative work" if named == "creative work" else titled
    if named != "species" and not is_qualified and _is_common_noun(title, page.lead):
        return "concept"
    if title[:4].isdecimal() and not named and phrasing.SEASON.match(definition.predicate):
        return "sports event"
    in_categories = map(_category_kind, page.categories[:_MAX_CATEGORIES])
    return named or _majority(in_categories) or _kind_in_name(title)


def _is_person(
    title: str, page: ArticleContent, definition: Definition, has_occupation: bool, is_thing: bool
) -> bool:
    if wikipedia.EVENT_OF_PERSON.match(title):  # such a page has its victim's years
        return False
    if page.type == "PER" or attributes.BORN.search(definition.subject):
        return True
    if title[0].isdigit() or definition.subject.startswith(phrasing.ARTICLES):
        return False
    has_years = life.has_years(definition.subject)
    if has_occupation and (
        has_years or attributes.PERSONAL_SENTENCE.search(page.lead, 0, _OPENING)
    ):
        return not phrasing.INDEFINITE_SUBJECT.match(page.lead)
    return (has_occupation or has_years) and not is_thing and not _is_common_noun(title, page.lead)


def _person_kind(
    occupation: str | None, boxed: tuple[str, ...], page: ArticleContent, definition: Definition
) -> str:
    if occupation:
        return occupation
    role = f"{page.short_description}\n{definition.predicate[:_ROLE_LENGTH]}"
    president = phrasing.PRESIDENT_OF.search(role)
    if phrasing.LEGISLATOR.search(role) or (president and president[1] in place_names()):
        return "politician"
    of_infobox = next((kind for kind in boxed if KINDS[kind] == "PER" and kind != "person"), None)
    in_categories = (occupation_kind(noun_phrase(c)) for c in page.categories[:_MAX_CATEGORIES])
    return of_infobox or _majority(in_categories) or "person"


@lru_cache(_CACHED)
def _infobox_kinds(name: str) -> tuple[str, ...]:
    matching = (k for k, names in phrasing.INFOBOX_KINDS.items() if re.fullmatch(names, name))
    return tuple(kinds.split("|")) if (kinds := next(matching, None)) else ()


def _title_kind(title: str) -> str | None:
    return next((kind for kind, form in phrasing.TITLE_KINDS.items() if form.match(title)), None)


def _kind_in_name(title: str) -> str | None:
    name = noun_phrase(without_qualifier(title).partition(", ")[0]).strip()
    kind = thing_kind(name) if " " in name else None
    is_description = name.rpartition(" ")[2].islower() and not name.endswith("s")
    if " of " in title and not is_description:  # "House of Commons" is no house
        return None
    named_so = phrasing.DESCRIBED_BY_NOUN if is_description else phrasing.NAMED_BY_NOUN
    return kind if kind in named_so else None


def _is_common_noun(title: str, lead: str) -> bool:
    """Whether the lead speaks of "a lighthouse", and not of one that has a name."""
    name = without_qualifier(title)
    if not (name[0].isupper() and name[1:].islower()):
        return False
    if phrasing.INDEFINITE_SUBJECT.match(lead) and not name.startswith(phrasing.ARTICLES):
        return True
    capitalised = lead.count(f" {name}") - lead.count(f". {name}")
    in_lower_case = sum(lead.count(f" {name.lower()}{after}") for after in (" ", ",", "s ", ". "))
    return in_lower_case > capitalised


@lru_cache(_CACHED)
def _category_kind(category: str) -> str | None:
    """Only a plural names what its members are: "Rivers of Peru", but not "Amazon River"."""
    phrase = noun_phrase(category).strip()
    last_word = phrase.rpartition(" ")[2]
    is_plural = last_word.endswith("s") and not last_word.endswith("ss")
    is_common = last_word.islower() or last_word == phrase
    return thing_kind(phrase) if is_plural and is_common else None


def _majority(kinds: Iterable[str | None]) -> str | None:
    votes = Counter(filter(None, kinds))
    return next((kind for kind, count in votes.items() if 2 * count > votes.total()), None)
