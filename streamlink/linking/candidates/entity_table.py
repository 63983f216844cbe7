"""A cache of recent candidates, laid out as arrays for the compiled features."""

import re
import zlib
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of
from streamlink.compiled.kernel import kernel
from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.kb.titles import split_title
from streamlink.linking.coreference.mention_groups import FEMALE, MALE
from streamlink.linking.decisions import EntityDetails, entity_details
from streamlink.linking.features.topics import (
    SPORT_COUNT,
    THEME_COUNT,
    Cues,
    add_topic,
    argmax,
    dot,
    load_cues,
    normalise,
)
from streamlink.names.entity_types import CERTAIN, guess_types
from streamlink.text.english.cues import TEAM_TITLE
from streamlink.text.english.wikipedia import LIST_TITLE
from streamlink.text.lexicon import TOPIC_SIZE, VECTOR_LENGTH, Lexicon, load_lexicon
from streamlink.text.stems import split_stems
from streamlink.text.terms import TERM
from streamlink.values.kinds import KINDS
from streamlink.values.records import NAME_TYPES, EntityRef, NameType

# The columns of `Entities.parts`: where each part of an entity starts in the pool.
IN_LINKS, OUT_LINKS, TERMS, TITLE, QUALIFIER, END = range(6)
# The columns of `Entities.facts`. TYPES and THEMES are each the first of several.
POPULARITY, HAS_LINKS, LOWERCASE_SHARE, BRACKETED, HAS_COMMA = range(5)
HAS_TEXT, YEAR, INITIAL, NEWS_POPULARITY, KIND, COUNTRY, GENDER, BORN, DIED = range(5, 14)
COMMON_WORDS, SPORT, TYPES = range(14, 17)
THEMES = TYPES + len(NAME_TYPES)

# The values of KIND. The ranker tells fewer kinds apart than the KB does.
UNKNOWN, PERSON, COMPANY, TEAM, NATIONAL_TEAM, BODY, NATION, REGION, CITY, PLACE, OTHER = range(11)
_BY_TYPE = {"PER": PERSON, "ORG": BODY, "LOC": PLACE, "MISC": OTHER}
_KINDS: dict[str | None, int] = {None: UNKNOWN} | {k: _BY_TYPE[t] for k, t in KINDS.items()}
_KINDS |= {"company": COMPANY, "sports team": TEAM, "country": NATION}
_KINDS |= {"region": REGION, "city": CITY}
_GENDERS = {None: 0, "female": FEMALE, "male": MALE}

_TITLE_WORDS = 12
_FEW_NEWS_LINKS = 100_000
_SLOTS = 150_000
_LEAST_SPORT = 0.1  # of the weight of its terms
_POOL_SIZE = 20_000_000  # only what is used takes memory
_BARE_TITLE_BYTES = 8 * TERM.itemsize
_YEAR = re.compile(r"(?:1[89]|20)[0-9][0-9]")
_STATED_TYPES = {
    stated: bytes(CERTAIN * (each == stated) for each in NAME_TYPES) for stated in NAME_TYPES
}


class Entities(NamedTuple):
    """In the pool, a term is a hash and a weight, and a title word a hash and a lexicon row."""

    numbers: NDArray[np.uint32]  # (slots,) in the KB
    spellings: NDArray[np.int64]  # (slots,) the hash of the title without its qualifier
    parts: NDArray[np.int32]  # (slots, END + 1)
    facts: NDArray[np.float32]  # (slots, THEMES + THEME_COUNT)
    topics: NDArray[np.int8]  # (slots, TOPIC_SIZE) vectors of length VECTOR_LENGTH
    pool: NDArray[np.uint32]  # every entity's parts, end to end


def kind_of(entity: Entity) -> int:
    """Its value of KIND."""
    if team := TEAM_TITLE.match(entity.title):
        return NATIONAL_TEAM if team["national"] else TEAM
    return _KINDS.get(entity.kind, OTHER)


class EntityTable:
    """Hands out a slot for an entity at once, and fills all new slots together in `arrays`."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._usual_links = max(kb.info.links, 1) / max(kb.info.entities, 1)
        self._news_links = max(kb.info.details.get("news_links", 0), _FEW_NEWS_LINKS)
        self.clear()

    def clear(self) -> None:
        self._slots: dict[int, int | None] = {}
        self._refs: list[tuple[EntityRef, EntityDetails] | None] = []
        self.stated_types: list[NameType | None] = []
        self.tickers: list[str | None] = []
        self._new: dict[int, Entity] = {}
        self._used = 0
        self._arrays = _allocate(_SLOTS, _POOL_SIZE)

    @property
    def is_full(self) -> bool:
        return len(self._slots) > 0.8 * _SLOTS or self._used > 0.8 * _POOL_SIZE

    def slots(self, numbers: Collection[int]) -> list[int | None]:
        """None for a list page, which a KB from an earlier version offers as a candidate."""
        slots = self._slots
        for number in numbers:
            if number not in slots:
                entity = self._kb.entity(number)
                slots[number] = None if LIST_TITLE.match(entity.title) else len(self._refs)
                if slots[number] is not None:
                    self._new[number] = entity
                    self._refs.append(None)
        return list(map(slots.__getitem__, numbers))

    def ref(self, slot: int) -> EntityRef:
        return self.described(slot)[0]

    def described(self, slot: int) -> tuple[EntityRef, EntityDetails]:
        described = self._refs[slot]
        if described is None:
            entity = self._kb.entity(int(self._arrays.numbers[slot]))
            described = self._refs[slot] = (
                self._kb.ref(entity),
                entity_details(entity, self._kb),
            )
        return described

    def arrays(self) -> Entities:
        if self._new:
            self._fill(list(self._new.values()))
            self._new = {}
        return self._arrays

    def _fill(self, entities: list[Entity]) -> None:
        first, last = len(self._refs) - len(entities), len(self._refs)
        stored = [part for e in entities for part in (e.in_links, e.out_links, e.terms)]
        values = np.frombuffer(b"".join(stored), np.uint32)
        self._make_room(last, self._used + len(values) + 4 * _TITLE_WORDS * len(entities))
        titles = [split_title(entity.title) for entity in entities]
        arrays = self._arrays
        self.stated_types += [entity.type for entity in entities]
        self.tickers += [entity.ticker for entity in entities]
        arrays.numbers[first:last] = list(self._new)
        arrays.spellings[first:last] = [hash(name) for name, _ in titles]
        arrays.facts[first:last, :COMMON_WORDS] = [
            self._plain_facts(entity, qualifier)
            for entity, (_, qualifier) in zip(entities, titles, strict=True)
        ]
        arrays.facts[first:last, TYPES:THEMES] = _types(entities)
        words = split_stems([part for title in titles for part in title])
        self._used = _lay_out(
            arrays,
            first,
            self._used,
            values,
            np.fromiter(map(len, stored), np.int64, len(stored)),
            words.bounds,
            words.hashes,
            load_lexicon(),
            load_cues(),
        )

    def _plain_facts(self, entity: Entity, qualifier: str) -> tuple[float, ...]:
        """The columns before COMMON_WORDS. In-links count in multiples of the KB's mean."""
        kind = kind_of(entity)
        country = entity.title if kind == NATION else entity.country
        return (
            entity.in_link_count / self._usual_links,
            entity.out_link_count > 0,
            entity.lowercase_anchors / (entity.anchors + 1),
            qualifier.endswith(")"),
            qualifier.startswith(","),
            len(entity.terms) > _BARE_TITLE_BYTES,
            int(year[0]) if (year := _YEAR.search(entity.title)) else 0,
            ord(entity.title[0].upper()[0]),
            entity.news_anchors * _FEW_NEWS_LINKS / self._news_links,
            kind,
            zlib.crc32(country.encode()) >> 8 if country else 0,  # exact as a float32
            _GENDERS[entity.gender],
            entity.birth_year or 0,
            entity.death_year or 0,
        )

    def _make_room(self, slots: int, pool_size: int) -> None:
        """Grows the table for a batch that needs more. The next `clear` shrinks it again."""
        old = self._arrays
        if slots > len(old.numbers) or pool_size > len(old.pool):
            self._arrays = _allocate(max(slots, len(old.numbers)), max(pool_size, len(old.pool)))
            for field, kept in old._asdict().items():
                getattr(self._arrays, field)[: len(kept)] = kept


def _allocate(slots: int, pool_size: int) -> Entities:
    return Entities(
        np.zeros(slots, np.uint32),
        np.zeros(slots, np.int64),
        np.zeros((slots, END + 1), np.int32),
        np.zeros((slots, THEMES + THEME_COUNT), np.float32),
        np.zeros((slots, TOPIC_SIZE), np.int8),
        np.zeros(pool_size, np.uint32),
    )


def _types(entities: list[Entity]) -> NDArray[np.float64]:
    """(entities, NAME_TYPES) probabilities. What the build did not guess is guessed now."""
    known = [_STATED_TYPES[e.type] if e.type else e.type_guess for e in entities]
    rest = [entity for entity, types in zip(entities, known, strict=True) if not types]
    guesses = iter(guess_types([e.title for e in rest], [e.description for e in rest]))
    packed = b"".join([types or next(guesses) for types in known])
    return np.frombuffer(packed, np.uint8).reshape(len(entities), -1) / CERTAIN


@kernel
def _lay_out(
    entities: Entities,
    first: int,
    used: int,
    stored: NDArray[np.uint32],
    stored_bytes: NDArray[np.int64],
    word_bounds: NDArray[np.int64],
    words: NDArray[np.uint32],
    lexicon: Lexicon,
    cues: Cues,
) -> int:
    """Fills the slots from `first` on, and the pool from `used` on. Returns the pool's new end.

    For each new entity, `stored` has three parts (IN_LINKS, OUT_LINKS and TERMS) with their sizes
    in `stored_bytes`, and `words` has two (TITLE and QUALIFIER), divided by `word_bounds`.
    """
    pool, weights = entities.pool, entities.pool.view(np.float32)
    topic = np.zeros(TOPIC_SIZE, np.float32)
    sports = np.zeros(SPORT_COUNT + 1, np.float32)
    read = 0
    for new in range(len(stored_bytes) // 3):
        parts, facts = entities.parts[first + new], entities.facts[first + new]
        for part in range(TITLE):
            parts[part] = used
            for _ in range(stored_bytes[3 * new + part] // 4):
                pool[used] = max(stored[read], 1)  # 0 marks a free slot in a hash table
                used += 1
                read += 1
        for part in range(2):
            parts[TITLE + part] = used
            start = word_bounds[2 * new + part]
            for word in range(start, min(word_bounds[2 * new + part + 1], start + _TITLE_WORDS)):
                row = lexicon.rows[slot_of(lexicon.table, words[word])]
                pool[used], pool[used + 1] = words[word], row
                used += 2
                if TITLE + part != QUALIFIER:
                    facts[COMMON_WORDS] += 1 - lexicon.capitalised[row]
        parts[END] = used
        facts[COMMON_WORDS] /= max((parts[QUALIFIER] - parts[TITLE]) // 2, 1)
        topic.fill(0)
        sports.fill(0)
        for term in range(parts[TERMS], parts[TITLE], 2):
            row = lexicon.rows[slot_of(lexicon.table, pool[term])]
            add_topic(topic, lexicon, row, weights[term + 1] * (1.1 - lexicon.capitalised[row]))
            sports[cues.sports[row]] += weights[term + 1]
        sports[0] = _LEAST_SPORT
        facts[SPORT] = argmax(sports)
        normalise(topic)
        for i in range(TOPIC_SIZE):
            entities.topics[first + new, i] = np.rint(topic[i] * VECTOR_LENGTH)
        for theme in range(THEME_COUNT):
            facts[THEMES + theme] = dot(topic, cues.themes[theme])
    return used
