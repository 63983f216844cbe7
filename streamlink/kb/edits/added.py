"""Turns entries into entities, with the numbers, names, links and terms of a built KB."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from streamlink.kb import records
from streamlink.kb.candidate_rows import pack_candidates
from streamlink.kb.derived_names import (
    PART,
    REDIRECT,
    SPELLED,
    TITLE,
    names_of,
    names_of_alias,
    without_qualifier,
)
from streamlink.kb.edits.plain_names import core_key, without_notes
from streamlink.kb.entries import DEFAULT_POPULARITY, Entry
from streamlink.kb.records import CANDIDATE, FACTS, Entity, NameSource, term_text
from streamlink.kb.storage import keys
from streamlink.kb.storage.generation import NO_CANDIDATES, Generation
from streamlink.text.english.watch_lists import LEGAL_FORMS
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import without_suffixes

_ALIAS_SHARE = 4  # an alias counts as this many times rarer than the title
_BARE, _SHORT_PERSON = NameSource.BARE_COMPANY.value, NameSource.SHORT_PERSON.value
_WHOLE_NAME = SPELLED | _BARE | NameSource.BASE_TITLE.value
_MOST_SHARING = 3  # a surname or first word that more entries share is a name of none of them
_TWO_WORDS = re.compile(r"[A-Z][a-z]+ \w+")  # most names, which need no closer look
_BLANK = Entity("", None, "", "", None, 0, 0, 0, 0, b"", b"", b"")


class AddedEntities:
    """Entries on top of a generation, or alone. An entry with a known id or QID amends it.

    An entry with a `match` is attached: that entity gains its id, names and attributes, and stays
    what it is. If this KB lacks the match, the entry is an entity of its own.

    Records are put together when asked for, so that opening a KB stays quick.
    """

    def __init__(self, entries: Iterable[Entry], base: Generation | None) -> None:
        self._base = base
        self._flags = NameSource.ANCHOR.value | (NameSource.USER.value if base else 0)
        self.entries: dict[int, Entry] = {}
        self.ids: dict[str, int] = {}
        self.titles: dict[str, int] = {}
        self.names: dict[str, dict[int, int]] = defaultdict(dict)  # key -> number -> sources
        self.listed: dict[int, list[Entry]] = defaultdict(list)  # all its entries, attached or not
        self.spellings: list[tuple[str, int]] = []  # each title and alias as it was given
        self._amended: set[int] = set()
        self._related: dict[int, set[int]] = defaultdict(set)
        attached_last = sorted(entries, key=lambda entry: entry.match is not None)
        for index, entry in enumerate(attached_last, keys.FIRST_ADDED_INDEX if base else 1):
            if entry.match and (number := self._number_of(entry.match)):
                self._attach(entry, number)
            else:
                self._add(entry, keys.scramble(index))
        for number, listed in self.listed.items():
            for entry in listed:
                self._relate(number, entry.related)

    def _attach(self, entry: Entry, number: int) -> None:
        self.listed[number].append(entry)
        for public_id in filter(None, (entry.id, entry.qid)):
            self.ids.setdefault(public_id, number)
        for alias in (entry.title, *entry.aliases):
            self.add_alias(number, alias)
        self._add_plain_names(entry, number)

    def _add(self, entry: Entry, new_number: int) -> None:
        ids = [public_id for public_id in (entry.id, entry.qid) if public_id]
        known = filter(None, map(self._base.number_of, ids)) if self._base else iter(())
        number = next(known, new_number)
        if number != new_number:
            self._amended.add(number)
        self.entries[number] = entry
        self.listed[number].append(entry)
        self.ids.update(dict.fromkeys(ids, number))
        self.titles[entry.title] = number
        self.spellings.append((entry.title, number))
        self._add_names(number, names_of(entry.title, TITLE | self._flags, entry.stated_type))
        self._add_plain_names(entry, number)
        for alias in entry.aliases:
            self.add_alias(number, alias)

    def _add_plain_names(self, entry: Entry, number: int) -> None:
        """A list's name has legal forms, honorifics or an order that news does not use."""
        if not self._base or (_TWO_WORDS.fullmatch(entry.title) and entry.stated_type == "PER"):
            return
        if entry.stated_type == "PER":
            if (core := core_key(entry.title, "PER")) != name_key(without_qualifier(entry.title)):
                self._add_names(number, names_of(core.title(), REDIRECT | self._flags, "PER"))
        elif entry.stated_type in (None, "ORG"):
            firm = without_notes(entry.title)
            if _ends_in_legal_form(firm.rpartition(" ")[2]):
                self._add_names(number, {without_suffixes(name_key(firm), LEGAL_FORMS): _BARE})
                if firm != entry.title:
                    self._add_names(number, {name_key(firm): REDIRECT | self._flags})

    def add_alias(self, number: int, alias: str) -> None:
        self.spellings.append((alias, number))
        title = (self.entries.get(number) or self._stored(number)).title
        self._add_names(number, names_of_alias(alias, REDIRECT | self._flags, title))

    def _add_names(self, number: int, names: dict[str, int]) -> None:
        for key, sources in names.items():
            self.names[key][number] = self.names[key].get(number, 0) | sources

    def _relate(self, number: int, related: Iterable[str]) -> None:
        for other in map(self.find, related):
            if other and other != number:
                self._related[number].add(other)
                self._related[other].add(number)

    def _number_of(self, public_id: str) -> int | None:
        return self.ids.get(public_id) or (self._base.number_of(public_id) if self._base else None)

    def find(self, id_or_title: str) -> int | None:
        number = self.ids.get(id_or_title) or self.titles.get(id_or_title)
        if number or not self._base:
            return number
        return self._base.number_of(id_or_title) or self._base.number_of_title(id_or_title)

    def is_new(self, number: int) -> bool:
        return number in self.entries and number not in self._amended

    def changes(self, number: int) -> bool:
        return number in self.listed or number in self._related

    def entity(self, number: int) -> Entity:
        entity = self._stored(number)
        if entry := self.entries.get(number):
            entity = _amend(entity, entry)
        for other in self.listed.get(number, ()):
            if other is not entry:
                entity = _complete(entity, other)
        return _link(entity, self._related[number]) if number in self._related else entity

    def _stored(self, number: int) -> Entity:
        return self._base.entity(number) if self._base and not self.is_new(number) else _BLANK

    def candidates(self, key: str) -> NDArray[np.void]:
        """The generation's rows for a key in `names`, with the added ones among them."""
        stored = self._base.candidates(key) if self._base else NO_CANDIDATES
        own = self.names[key]
        whole = {number: sources for number, sources in own.items() if sources & ~PART}
        if self._base and len(own) - len(whole) > _MOST_SHARING:
            own = whole
        if not own:
            return stored
        rows = {row[0]: row for row in stored.tolist()}
        strongest = int(stored["anchors"].max(initial=0))
        taken = {row[0] for row in rows.values() if row[1] or row[3] & _WHOLE_NAME}
        for number, sources in own.items():
            _, anchors, _, old_sources, in_news = rows.get(number, (0, 0, 0, 0, 0))
            entry = self.entries.get(number)
            in_links = _in_link_count(self._stored(number), entry)
            # "Zentrovia Ltd" is listed as "Zentrovia" too, but "Amazon Ltd" not as "Amazon".
            # The same holds for a person without a middle name.
            if sources & (_BARE | _SHORT_PERSON) and self._base and taken <= {number}:
                sources |= REDIRECT | self._flags
            if sources & SPELLED and not old_sources & TITLE:
                share = max(1, in_links // (1 if sources & TITLE else _ALIAS_SHARE))
                # With no popularity given, the user's entity becomes the name's top candidate.
                floor = 0 if entry and entry.popularity else strongest + DEFAULT_POPULARITY
                anchors = max(anchors, share, floor)
            rows[number] = (number, anchors, in_links, old_sources | sources, in_news)
        merged = np.array(list(rows.values()), CANDIDATE)
        return np.frombuffer(next(pack_candidates(np.zeros(len(merged), int), merged)), CANDIDATE)

    def spelled_names(self) -> list[str]:
        """The keys of titles and aliases."""
        return [
            key
            for key, entities in self.names.items()
            if any(sources & SPELLED for sources in entities.values())
        ]


@lru_cache(1 << 12)
def _ends_in_legal_form(word: str) -> bool:
    return len(word) > 1 and name_key(word).rpartition(" ")[2] in LEGAL_FORMS


def _in_link_count(stored: Entity, entry: Entry | None) -> int:
    if entry and entry.popularity:
        return entry.popularity
    return DEFAULT_POPULARITY if stored is _BLANK else stored.in_link_count


def _amend(stored: Entity, entry: Entry) -> Entity:
    from streamlink.text.terms import pack_terms  # numba loads slowly, and few commands need it

    in_links = _in_link_count(stored, entry)
    text = term_text(entry.title, entry.description, *entry.aliases, *entry.related)
    return msgspec.structs.replace(
        stored,
        id=entry.id or stored.id,
        qid=entry.qid or stored.qid,
        title=stored.title or entry.title,
        description=entry.description or stored.description,
        type=entry.stated_type or stored.type,
        type_guess=b"" if entry.description else stored.type_guess,
        anchors=max(stored.anchors, in_links),
        in_link_count=in_links,
        terms=stored.terms if stored.description else pack_terms(text, records.MAX_TERMS),
        **{fact: value for fact in FACTS if (value := getattr(entry, fact)) is not None},
    )


def _complete(entity: Entity, attached: Entry) -> Entity:
    """Fills in what the KB does not know of the entity."""
    known = {fact: None for fact in ("qid", *FACTS) if getattr(entity, fact) is not None}
    rest = msgspec.structs.replace(
        attached,
        id=None,
        description=entity.description or attached.description,
        type=entity.type or attached.stated_type,
        **known,
    )
    return _amend(entity, rest)


def _link(entity: Entity, related: set[int]) -> Entity:
    others = np.array(sorted(related), "<u4")
    in_links = np.union1d(np.frombuffer(entity.in_links, "<u4"), others)
    stored_out = np.frombuffer(entity.out_links, "<u4")
    new_out = np.setdiff1d(others, stored_out)
    out_links = np.sort(np.concatenate((new_out, stored_out))[: records.MAX_OUT_LINKS])
    return msgspec.structs.replace(
        entity,
        in_link_count=max(entity.in_link_count, len(in_links)),
        out_link_count=entity.out_link_count + len(new_out),
        in_links=in_links[: records.MAX_IN_LINKS].tobytes(),
        out_links=out_links.tobytes(),
    )
