"""Record linkage: finds the entity of the KB that a user's row stands for.

A wrong match sends a stranger's news to the user, and a missed one makes a duplicate with no news.
So a row is matched only if nothing speaks against it, and is new only if no entity has its name.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from streamlink.kb.derived_names import PART, SPELLED, without_qualifier
from streamlink.kb.edits.agreement import agreement, bearers, describes_public_figure, is_everyday
from streamlink.kb.edits.plain_names import core_key, legal_forms, without_notes
from streamlink.kb.entries import Entry
from streamlink.kb.records import Entity, NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.text.english import respellings
from streamlink.text.english.name_words import PERSON_SUFFIXES
from streamlink.text.english.tickers import symbol_of
from streamlink.text.english.watch_lists import (
    FILLER_ENDINGS,
    LEGAL_FORMS,
    ORGANISATION,
    REGISTER_NOTE,
    other_forms,
)
from streamlink.text.english.wikipedia import LIST_TITLE
from streamlink.text.name_key import name_key
from streamlink.text.name_variants import NameMatch, name_match
from streamlink.text.short_forms import without_middle_names, without_suffixes
from streamlink.values.records import NameType

_LINK_TEXT = int(NameSource.ANCHOR | NameSource.DISAMBIGUATION)
_BEFORE_BRANCH = re.compile(r" [-\u2013|/] ")  # "Microsoft Corp - EMEA"
_MOST_PER_KEY = 12
_SHOWN = 3
_MISSPELLING = 0.88  # the least similarity of a name that may be the same one
# The least `agreement` that confirms a match. People share names far more often than firms.
_ENOUGH_FOR_A_FIRM, _ENOUGH = 0.3, 0.5
_DOMINANCE = 2.5  # times as many links as the next candidate
_WELL_KNOWN = 3  # links
# As `bearers` counts: the name's rarest word is in about 30 titles, or about 100.
_RARE_NAME, _UNUSUAL_NAME = 3.5, 4.6
_COINED_NAME = 2.0  # about 6 titles. Such a word is a brand, even if usually in lower case.
# The cosines from which two words count as synonyms. The commoner a name, the more proof it needs.
_LOOSE, _CLOSE, _STRICT = 0.55, 0.72, 0.85


class _Name(IntEnum):
    """How a row's name matches a candidate's."""

    PARTIAL = 0  # one is the start of the other, or a rare link text
    CLOSE = 1  # misspelled, a link text, or without a middle name or a filler such as "Industries"
    SAME = 2  # but for a legal form or an honorific
    REGISTERED = 3  # several words and a legal form, just as a title or a redirect has them


class _Candidate(NamedTuple):
    entity: Entity
    name: _Name
    links: int
    confirmed: bool | None  # by the ticker or the description; None if there is no telling


class Match(NamedTuple):
    """The entity that a row surely is, or those that it may be. With neither, the row is new."""

    entity: Entity | None = None
    doubtful: tuple[Entity, ...] = ()


def match(kb: KnowledgeBase, row: Entry) -> Match:
    row_type = _type_of_row(row)
    candidates = []
    for number, (name, anchors) in _by_name(kb, row, row_type).items():
        entity = kb.entity(number)
        if _may_be(row, row_type, entity):
            confirmed = _is_confirmed(kb, row, row_type, entity, name)
            links = anchors + (entity.in_link_count if name >= _Name.SAME else 0)
            candidates.append(_Candidate(entity, name, links, confirmed))
    candidates = sorted((c for c in candidates if _is_worth_showing(row, row_type, c)), key=_order)
    if candidates and _is_confident_match(kb, row, row_type, candidates[0], candidates[1:]):
        return Match(candidates[0].entity)
    # A note such as "key account" disagrees with every page, so it must not hide the likeliest.
    candidates.sort(key=lambda each: (each.name == _Name.PARTIAL, not each.confirmed, -each.links))
    return Match(doubtful=tuple(each.entity for each in candidates[:_SHOWN]))


def _order(candidate: _Candidate) -> tuple[bool, bool, bool, int, int]:
    _, name, links, confirmed = candidate
    tier = name if confirmed else min(name, _Name.SAME)
    return name == _Name.PARTIAL, not confirmed, confirmed is False, -tier, -links


def core_name(row: Entry) -> str:
    """The key of the row's name without legal form, honorific or degree."""
    return core_key(row.title, _type_of_row(row))


def _type_of_row(row: Entry) -> NameType | None:
    is_firm = row.ticker or _has_legal_form(without_notes(row.title))
    return row.stated_type or ("ORG" if is_firm else None)


def _has_legal_form(name: str) -> bool:
    key = name_key(name)
    return without_suffixes(key, LEGAL_FORMS) != key


def _by_name(
    kb: KnowledgeBase, row: Entry, row_type: NameType | None
) -> dict[int, tuple[_Name, int]]:
    """Maps each entity that goes by one of the row's names to how well, and by how many links."""
    found: dict[int, tuple[_Name, int]] = {}

    def look_up(key: str, best: _Name) -> None:
        for number, anchors, _, sources, _ in kb.candidates(key)[:_MOST_PER_KEY].tolist():
            name = best if sources & SPELLED else min(best, _Name.SAME)
            if not sources & ~(PART | _LINK_TEXT):
                is_usual = anchors >= _WELL_KNOWN and row_type != "PER"
                name = min(name, _Name.CLOSE if is_usual else _Name.PARTIAL)
            if name or (best and row_type == "ORG") or sources & SPELLED:
                found[number] = max(found.get(number, (name, anchors)), (name, anchors))

    for key, best in _keys(row, row_type):
        look_up(key, best)
    if not any(name for name, _ in found.values()):
        core = core_name(row)
        for key, similarity in kb.similar_names(core, _SHOWN):
            is_variant = name_match(core, key, row_type == "PER") == NameMatch.VARIANT
            if is_variant and (similarity >= _MISSPELLING or row_type == "PER"):
                look_up(key, _Name.CLOSE)
    return found


def _keys(row: Entry, row_type: NameType | None) -> Iterator[tuple[str, _Name]]:
    """The keys to look under, each with the best match that it can give."""
    title = REGISTER_NOTE.sub("", row.title) if row_type == "ORG" else row.title
    key, core = name_key(title), core_name(row)
    words = core.split()
    is_registered = row_type == "ORG" and key != core and len(words) > 1
    yield key, _Name.REGISTERED if is_registered else _Name.SAME
    spellings = {core, *respellings.equivalents(core), core.replace(" and ", " ")}
    if row_type == "ORG":
        spellings |= {core.replace(" ", "", 1), core.replace(" ", ""), core.removesuffix(" com")}
        yield without_suffixes(core, FILLER_ENDINGS).removesuffix("com"), _Name.CLOSE
        if (firm := _BEFORE_BRANCH.split(title)[0]) != title:
            yield core_key(firm, row_type), _Name.CLOSE
        if len(words) > 1 and (row.ticker or not is_everyday(words[0])):
            yield from ((start, _Name.PARTIAL) for start in (words[0], " ".join(words[:-1])))
    else:
        plain = without_suffixes(core, PERSON_SUFFIXES).split()
        for short in without_middle_names(plain):
            yield short, _Name.SAME if len(plain) == 3 and len(plain[1]) == 1 else _Name.CLOSE
        if row_type == "PER" and len(plain) > 1:
            how = _Name.SAME if _is_rare(row) else _Name.CLOSE
            yield from ((f"{given} {plain[-1]}", how) for given in other_forms(plain[0]))
    yield from ((spelling, _Name.SAME) for spelling in sorted(spellings - {key}))
    yield from ((core_key(alias, row_type), _Name.CLOSE) for alias in row.aliases[:_MOST_PER_KEY])


def _may_be(row: Entry, row_type: NameType | None, entity: Entity) -> bool:
    """Whether no plain fact tells the two apart."""
    is_service = row_type == "ORG" and entity.kind == "product"  # a website has its firm's name
    pairs = (
        (row_type, None if is_service else entity.stated_type),
        (row.qid, entity.qid),
        (row.birth_year, entity.birth_year),
    )
    differs = any(ours and theirs and ours != theirs for ours, theirs in pairs)
    return not differs and not LIST_TITLE.match(entity.title)


def _is_organisation(entity: Entity) -> bool:
    return bool(
        entity.stated_type == "ORG"
        or _has_legal_form(entity.title)
        or ORGANISATION.search(f"{entity.title} {entity.description}")
    )


def _is_rare(row: Entry) -> bool:
    """Whether few firms or people are likely to have the row's name."""
    core = core_name(row)
    return bearers(core) < (_COINED_NAME if is_everyday(core) else _RARE_NAME)


def _has_ticker(row: Entry, entity: Entity) -> bool:
    return bool(row.ticker) and symbol_of(row.ticker or "") == symbol_of(entity.ticker or "")


def _is_confirmed(
    kb: KnowledgeBase, row: Entry, row_type: NameType | None, entity: Entity, name: _Name
) -> bool | None:
    """True if the row's ticker or description fits, False if it conflicts, None if neither."""
    if _has_ticker(row, entity) or (name == _Name.REGISTERED and entity.description):
        return True
    # Two plain symbols conflict. One with a number or a suffix may be a listing abroad.
    if (row.ticker or "").isalpha() and (entity.ticker or "").isalpha():
        return False
    is_firm = row_type == "ORG" and _is_organisation(entity)
    is_rare = _is_rare(row)
    if row_type == "ORG" and not is_firm and entity.description and not is_rare:
        return False  # a page on a product uses the same words as a row on its maker
    synonyms = (
        _LOOSE if is_firm and is_rare else _CLOSE if row_type == "ORG" or is_rare else _STRICT
    )
    share = agreement(kb, row.title, row.description, entity, synonyms)
    if share is not None and share >= (_ENOUGH_FOR_A_FIRM if is_firm else _ENOUGH):
        return True
    # A rare name seldom has a namesake, so low agreement may be only a difference in wording.
    if is_firm and is_rare and (row.ticker or " " in core_name(row)):
        return None
    if row_type != "ORG" and is_rare and describes_public_figure(kb, row.description):
        return None
    if entity.description:
        return False if share is not None or (row_type == "ORG" and not is_firm) else None
    # Of a bare title, only a qualifier such as "(ice hockey)" can speak against the row.
    is_qualified = without_qualifier(entity.title) != entity.title
    return False if is_qualified and not is_firm else None


def _is_worth_showing(row: Entry, row_type: NameType | None, candidate: _Candidate) -> bool:
    """A row's description may be a mere note, so a namesake is shown even if the two disagree."""
    if candidate.confirmed is False:
        may_be_firm = row_type != "ORG" or _is_organisation(candidate.entity) or _is_rare(row)
        return candidate.name >= _Name.SAME and may_be_firm
    if candidate.confirmed:
        return True
    if row_type == "ORG" and not _is_organisation(candidate.entity) and not _is_rare(row):
        is_place = ", " in candidate.entity.title
        is_notable = candidate.links >= _WELL_KNOWN or " " in core_name(row) or bool(row.ticker)
        return candidate.name >= _Name.SAME and is_notable and not is_place
    return candidate.name > _Name.PARTIAL


def _is_confident_match(
    kb: KnowledgeBase,
    row: Entry,
    row_type: NameType | None,
    best: _Candidate,
    others: list[_Candidate],
) -> bool:
    # Merck KGaA is not Merck & Co, though they share a trade and even a symbol.
    ours, theirs = legal_forms(row.title), legal_forms(best.entity.title)
    if ours and theirs and ours.isdisjoint(theirs) and best.name < _Name.REGISTERED:
        return False
    if _has_ticker(row, best.entity):
        return True
    # A firm's team or subsidiary is described much as the firm is.
    if best.name < _Name.SAME and any(
        other.name >= _Name.SAME and other.entity.stated_type == "ORG" for other in others
    ):
        return False
    if best.confirmed is False or best.name < (_Name.CLOSE if best.confirmed else _Name.SAME):
        return False
    # A description can pick one of a few namesakes, but not one of the many John Smiths.
    description_decides = best.confirmed and (row_type == "ORG" or _is_rare(row))
    title = best.entity.title.casefold()  # a KB may have "ALCOA" beside "Alcoa"
    rivals = [
        other
        for other in others
        if other.name >= best.name
        and (other.entity.description or other.entity.title.casefold() != title)
    ]
    if description_decides:
        is_bare = not best.entity.description
        rivals = [o for o in rivals if o.confirmed or (is_bare and o.links > best.links)]
    if any(
        other.links * _DOMINANCE > best.links for other in rivals if other.confirmed is not False
    ):
        return False
    if any(other.links > best.links for other in rivals):
        return False
    return best.confirmed or _name_is_enough(kb, row, row_type, best)


def _name_is_enough(
    kb: KnowledgeBase, row: Entry, row_type: NameType | None, best: _Candidate
) -> bool:
    """Whether to match on the name alone, where nothing confirms the match or conflicts with it."""
    core, is_well_known = core_name(row), best.links >= _WELL_KNOWN
    if row_type == "ORG":
        if best.entity.description:
            return is_well_known or _is_rare(row)
        is_notable = row.ticker or is_well_known
        is_notable_firm = bool(row.ticker) or _is_organisation(best.entity)
        # A bare title of one word may be anything, unless the word was made up.
        is_telling = " " in core or is_notable_firm or bearers(core) < _COINED_NAME
        return (_is_rare(row) and is_telling) or bool(
            is_notable and " " in core and (row.ticker or not is_everyday(core))
        )
    if not row.description:
        return is_well_known and (row_type is not None or not is_everyday(core))
    is_unusual = " " in core and bearers(core) < _UNUSUAL_NAME
    return is_unusual and describes_public_figure(kb, row.description)
