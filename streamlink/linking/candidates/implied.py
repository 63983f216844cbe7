"""Narrows a name's candidates to those that fit the sense which the text implies for it."""

from itertools import islice

from streamlink.kb.records import Entity, NameSource
from streamlink.kb.starter.outlets import OUTLET_KIND, outlets_by_short_name
from streamlink.kb.starter.places import cities_by_initials
from streamlink.kb.store import KnowledgeBase
from streamlink.kb.titles import split_title
from streamlink.linking.candidates.entity_table import TEAM, kind_of
from streamlink.linking.candidates.lookup import (
    FOUND_SOURCES,
    OWN_NAME,
    REGION_KINDS,
    SPELLED,
    Found,
    Lookup,
)
from streamlink.linking.candidates.rows import DIRECT, EQUIVALENT
from streamlink.linking.coreference.mention_groups import REGION, MentionGroup
from streamlink.text.english import cues, respellings
from streamlink.text.english.name_words import CAPITAL_ARTICLE
from streamlink.text.name_key import name_key
from streamlink.values.records import NameType

# A noun, and the title of the starter's entity that the name is short for, if there is one.
Sense = tuple[str, str]

_CITY = "city"
_LINKED_TITLE = int(NameSource.TITLE | NameSource.ANCHOR)
_SHORT_NAME = DIRECT | int(NameSource.ACRONYM)


class ImpliedSenses:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb, self._add = kb, Lookup(kb).add
        self._cities, self._outlets = cities_by_initials(), outlets_by_short_name()

    def sense(self, group: MentionGroup, name_type: NameType) -> Sense | None:
        """The group's noun. Without one, "L.A." is a city."""
        name = group.name
        if group.noun:
            return group.noun, self._outlets.get(name, "")
        if name in self._cities and name_type == "LOC" and not group.role & REGION:
            return _CITY, self._cities[name]  # unlike the state in "Ruston, LA"
        return None

    def entities(self, key: str, sense: Sense, found: Found) -> Found:
        """Those that fit, given those `found` under the key. It is empty if nothing is settled."""
        (noun, title), entity = sense, self._kb.entity
        if noun == _CITY:
            return self._first(name_key(title), SPELLED)
        if noun == cues.GOVERNMENT:
            return self._first(respellings.GOVERNMENTS[key], OWN_NAME)
        if noun == cues.OUTLET:
            return self._outlet(title, found)
        if noun == cues.CLUB:
            return {n: found[n] for n in found if kind_of(entity(n)) == TEAM}
        if noun == cues.MASTHEAD:
            return {n: found[n] for n in found if entity(n).title.startswith(CAPITAL_ARTICLE)}
        return self._place(key, noun, found)

    def _first(self, key: str, wanted: int) -> Found:
        self._add(found := Found(), [key], EQUIVALENT, wanted)
        return dict(islice(found.items(), 1))

    def _outlet(self, title: str, found: Found) -> Found:
        """Nothing is settled if another outlet in the KB has the same short name."""
        outlet = self._first(name_key(title), SPELLED)
        sources = {number: match[FOUND_SOURCES] for number, match in found.items()}
        rivals = (n for n in found if n not in outlet and sources[n] & _SHORT_NAME)
        if not outlet or any(self._kb.entity(n).kind == OUTLET_KIND for n in rivals):
            return {}
        # A KB may have the outlet under its short name too.
        return outlet | {n: found[n] for n in found if sources[n] & _LINKED_TITLE == _LINKED_TITLE}

    def _place(self, key: str, noun: str, found: Found) -> Found:
        usual, is_region = next(iter(found), None), noun in cues.REGION_NOUNS
        if is_region and usual is not None and self._kb.entity(usual).kind in REGION_KINDS:
            return {}  # Ohio is a state already, and "Ohio State" is a university
        keys = respellings.with_noun(key, noun)
        if not self._add(named := Found(), keys, EQUIVALENT, SPELLED | OWN_NAME):
            return {}
        # A key gives only its first few entities, and many counties share a name.
        return {n: found[n] for n in found if _fits(self._kb.entity(n), keys, is_region)} | named


def _fits(entity: Entity, keys: tuple[str, ...], is_region: bool) -> bool:
    """Whether it is a region where one is meant, or its title is a key but for a qualifier."""
    return (is_region and entity.kind == "region") or name_key(split_title(entity.title)[0]) in keys
