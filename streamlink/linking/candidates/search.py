"""Finds the entities that a name may stand for."""

from array import array
from collections.abc import Mapping
from functools import lru_cache

import msgspec

from streamlink.kb.derived_names import MAX_KEY_LENGTH
from streamlink.kb.records import Entity, NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import EntityTable
from streamlink.linking.candidates.implied import ImpliedSenses, Sense
from streamlink.linking.candidates.lookup import (
    FOUND_SOURCES,
    OWN_NAME,
    REGION_KINDS,
    SPELLED,
    Found,
    Lookup,
)
from streamlink.linking.candidates.rows import (
    ALIAS,
    DEMONYM,
    DIRECT,
    EQUIVALENT,
    EXACT,
    FUZZY,
    IN_REGION,
    LEARNED,
    NIL,
    PART,
    SEAT,
    SURNAME,
    UNFOUND,
)
from streamlink.linking.coreference.mention_groups import MentionGroup
from streamlink.text import short_forms
from streamlink.text.english import respellings
from streamlink.text.english.name_words import (
    COMPANY_SUFFIXES,
    LEGAL_SUFFIXES,
    POSSESSIVES,
)
from streamlink.text.generic_names import is_generic_body
from streamlink.text.name_key import name_key
from streamlink.text.stems import split_stems
from streamlink.text.terms import unpack_terms
from streamlink.values.records import NameType

_CACHED_PLACES = 1 << 12
_FUZZY_LENGTHS = range(7, 36)

# From gold documents: name key -> public id, or "" for NIL -> documents.
LearnedPriors = Mapping[str, Mapping[str, int]]


class _Query(msgspec.Struct, frozen=True, gc=False):
    """Just what the candidates of a group depend on, so that the cache is hit more often."""

    key: str
    is_person: bool
    region: str
    not_in: str
    sense: Sense | None
    at_home: tuple[str, ...]  # the keys that an institution has in its places
    may_be_seat: bool
    is_possessive: bool


class CandidateSearch:
    """Gives a group's candidates as the bytes of int32 rows, and caches them."""

    def __init__(self, kb: KnowledgeBase, entities: EntityTable, priors: LearnedPriors) -> None:
        self._kb = kb
        self._entities = entities
        self._priors = priors
        self._add = Lookup(kb).add
        self._implied = ImpliedSenses(kb)
        self._places = lru_cache(_CACHED_PLACES)(self._read_places)
        self._at_home = lru_cache(_CACHED_PLACES)(self._read_at_home)
        self.cache: dict[object, bytes] = {}

    def rows(self, group: MentionGroup, name_type: NameType) -> bytes:
        key, at_home = group.key, group.homes and self._keys_at_home(group)
        query = _Query(
            key,
            name_type == "PER",
            group.region,
            group.not_in,
            self._implied.sense(group, name_type),
            at_home,
            key in respellings.GOVERNMENTS and not (group.name.isupper() or group.role),
            group.name.endswith(POSSESSIVES),
        )
        if (rows := self.cache.get(query)) is not None:
            return rows
        # Aliases count only for a name that no entity goes by, so only its entry has them.
        aliases = tuple([a for a in group.aliases[:3] if not query.is_person or " " in a])
        if (rows := self.cache.get((query, aliases))) is not None:
            return rows
        found, is_direct = self._search(query) if len(key) <= MAX_KEY_LENGTH else ({}, True)
        if not is_direct:
            self._add_guesses(found, key, query.is_person, aliases)
        rows = self.cache[query if is_direct else (query, aliases)] = self._pack(key, found)
        return rows

    def settled_rows(self, entity_id: str | None) -> bytes:
        """The rows of what is already decided, with its entity as the only candidate."""
        rows = self.cache.get(entity_id)
        if rows is None:
            number = None if entity_id is None else self._kb.number_of(entity_id)
            found: Found = {} if number is None else {number: (EXACT, 0, 0, 0, 100)}
            rows = self.cache[entity_id] = self._pack("", found)
        return rows

    def _search(self, query: _Query) -> tuple[Found, bool]:
        """Also returns whether an entity really goes by the name."""
        key, is_person = query.key, query.is_person
        found: Found = {}
        direct = self._add(found, [key], EXACT)
        if query.sense and (meant := self._implied.entities(query.key, query.sense, found)):
            listed = {
                n: match for n, match in found.items() if match[FOUND_SOURCES] & NameSource.USER
            }
            return meant | listed, True
        if key in respellings.NO_PARTIES:
            titles = {number: self._kb.entity(number).title for number in found}
            found = {n: found[n] for n in found if not respellings.is_party_of(key, titles[n])}
        if query.not_in:
            namesakes = Found()
            self._add(namesakes, respellings.in_region(key, query.not_in), IN_REGION, SPELLED)
            for number in namesakes.keys() & list(found)[1:]:
                del found[number]
        if query.region:
            usual, in_region = next(iter(found), None), Found()
            keys = list(respellings.in_region(key, query.region))
            # "Paris, Texas" is no other Paris.
            if self._add(in_region, keys, EQUIVALENT, SPELLED) and not (
                usual and _may_precede(self._kb.entity(usual), keys[0].removeprefix(key))
            ):
                towns = {n: (EQUIVALENT, *found.get(n, row)[1:]) for n, row in in_region.items()}
                return towns, True
            direct |= self._add(found, keys, IN_REGION, DIRECT)
        is_legal_name = " " in key and key.rpartition(" ")[2] in LEGAL_SUFFIXES
        if is_legal_name and not direct and (in_full := respellings.spelled_out(key)) != key:
            direct = self._add(found, [in_full], EXACT, SPELLED)  # "Corp" is "Corporation"
        if is_legal_name and any(match[FOUND_SOURCES] & SPELLED for match in found.values()):
            return found, True  # "Rolls-Royce plc" is no other Rolls-Royce
        direct |= self._add(found, respellings.equivalents(key), EQUIVALENT)
        if not is_person and key.count(" ") < 2:
            direct |= self._add(found, respellings.places_of_demonym(key), DEMONYM, OWN_NAME)
        self._add(found, query.at_home, IN_REGION, SPELLED)
        if not (direct or is_person):
            for owner, body in respellings.with_owner(key):
                direct |= self._add_owned(found, self._places(owner), body)
        if query.may_be_seat:
            self._add(found, [respellings.GOVERNMENTS[key]], SEAT, OWN_NAME)
        if not direct and query.is_possessive:
            direct = self._add(found, [key[:-1]], EXACT)
        return found, direct

    def _add_guesses(
        self, found: Found, key: str, is_person: bool, aliases: tuple[str, ...]
    ) -> None:
        if surname := respellings.surname_after_initials(key):
            self._add(found, [surname], SURNAME, NameSource.LAST_WORDS.value)
        if aliases:
            self._add(found, map(name_key, aliases), ALIAS)
        if len(key) in _FUZZY_LENGTHS and key.rpartition(" ")[2] not in COMPANY_SUFFIXES:
            for similar, similarity in self._kb.similar_names(key, 2):
                self._add(found, [similar], FUZZY, DIRECT, round(100 * similarity))
        self._add(found, short_forms.in_kb(key, is_person), PART, DIRECT)

    def _keys_at_home(self, group: MentionGroup) -> tuple[str, ...]:
        return tuple([key for home in group.homes for key in self._at_home(group.key, home)])

    def _read_at_home(self, institution: str, home: str) -> tuple[str, ...]:
        keys = respellings.at_home(institution, self._places(home))
        return tuple([key for key in keys if len(self._kb.candidates(key))])

    def _read_places(self, home: str) -> list[str]:
        """The keys of the places that `home` may name. An adjective stays, as in "French Navy"."""
        keys = dict.fromkeys(respellings.home_names(home))
        places = [key for key in keys if self._is_place(key)]
        return list(dict.fromkeys((*places, home))) if places else []

    def _is_place(self, key: str) -> bool:
        rows = self._kb.candidates(key)[:2].tolist()
        named = (self._kb.entity(number) for number, _, _, sources, _ in rows if sources & DIRECT)
        return any(entity.stated_type == "LOC" for entity in named)

    def _add_owned(self, found: Found, places: list[str], body: str) -> bool:
        """Of "UK National Crime Agency", the title may put the place elsewhere, or lack it.

        A title without it must be of that country or, if the KB gives none, be a distinctive one.
        """
        if self._add(found, respellings.at_home(body, places), EQUIVALENT, SPELLED):
            return True
        bodies: Found = {}
        if not (places and self._add(bodies, [body], EQUIVALENT, SPELLED)):
            return False
        is_unique = not is_generic_body(body) and body.count(" ") > 1
        countries = {number: self._kb.entity(number).country for number in bodies}
        owned = [
            n for n, home in countries.items() if (name_key(home) in places if home else is_unique)
        ]
        found |= {number: bodies[number] for number in owned}
        return bool(owned)

    def _pack(self, key: str, found: Found) -> bytes:
        by_id = self._priors.get(key, {})
        by_number = {}
        for entity_id, documents in by_id.items():
            if entity_id and (number := self._kb.number_of(entity_id)) is not None:
                by_number[number] = documents
                found.setdefault(number, (LEARNED, 0, 0, 0, 100))
        rows = [-1, NIL, 0, 0, 0, 0, by_id.get("", 0), -1, UNFOUND, 0, 0, 0, 0, 0]
        if self._kb.has_blocks:
            found = {n: match for n, match in found.items() if not self._kb.is_blocked(key, n)}
        for slot, (number, match) in zip(self._entities.slots(found), found.items(), strict=True):
            if slot is not None:
                rows += (slot, *match, by_number.get(number, 0))
        return array("i", rows).tobytes()


def _may_precede(entity: Entity, region: str) -> bool:
    """Whether its page names that region, or it is itself one, as in "Nevada, Iowa, Ohio"."""
    terms = set(unpack_terms(entity.terms)["term"].tolist())
    return entity.kind in REGION_KINDS or terms.issuperset(split_stems([region]).hashes.tolist())
