"""Finds the entities that a name may stand for."""

from array import array
from collections.abc import Iterable, Mapping

from streamlink.kb.derived_names import MAX_KEY_LENGTH
from streamlink.kb.records import NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import EntityTable
from streamlink.linking.coreference.mention_groups import Name
from streamlink.text import short_forms
from streamlink.text.english import respellings
from streamlink.text.english.name_words import COMPANY_SUFFIXES, POSSESSIVES
from streamlink.text.name_key import name_key

# The columns of a candidate row.
SLOT, ROUTE, SOURCES, ANCHORS, SIMILARITY, TAUGHT = range(6)
COLUMNS = 6
# How a candidate was reached. Every name starts with one NIL row and one UNFOUND row, which
# stands for "in the KB, but not among these".
(
    NIL,
    UNFOUND,
    EXACT,
    EQUIVALENT,
    DEMONYM,
    SEAT,
    IN_REGION,
    SURNAME,
    ALIAS,
    PART,
    FUZZY,
    TAUGHT_ONLY,
) = range(12)
FIRST_CANDIDATE = 2

DIRECT = int(
    NameSource.TITLE
    | NameSource.REDIRECT
    | NameSource.ANCHOR
    | NameSource.BOLD
    | NameSource.INFOBOX
    | NameSource.USER
    | NameSource.BASE_TITLE
    | NameSource.BARE_COMPANY
)
_OWN_NAME = int(NameSource.TITLE | NameSource.BASE_TITLE)
_SPELLED = int(NameSource.TITLE | NameSource.REDIRECT)
_LIMITS = {
    EXACT: 36,
    EQUIVALENT: 6,
    DEMONYM: 2,
    SEAT: 1,
    IN_REGION: 2,
    SURNAME: 16,
    ALIAS: 3,
    PART: 2,
    FUZZY: 2,
}
_FUZZY_LENGTHS = range(7, 36)

# From gold documents: name key -> public id, or "" for NIL -> documents.
TaughtNames = Mapping[str, Mapping[str, int]]
_Found = dict[int, tuple[int, int, int, int]]


class CandidateSearch:
    """Gives a name's candidates as the bytes of int32 rows, remembering recent names."""

    def __init__(self, kb: KnowledgeBase, entities: EntityTable, taught: TaughtNames) -> None:
        self._kb = kb
        self._entities = entities
        self._taught = taught
        self.known: dict[object, bytes] = {}

    def rows(self, name: Name) -> bytes:
        is_person = name.type == "PER"
        aliases = name.aliases and tuple(a for a in name.aliases[:3] if not is_person or " " in a)
        query = (name.text, name.key, is_person, aliases, name.region, name.homes)
        rows = self.known.get(query)
        if rows is None:
            found = self._search(name, aliases) if len(name.key) <= MAX_KEY_LENGTH else {}
            rows = self.known[query] = self._pack(name.key, found)
        return rows

    def settled_rows(self, entity_id: str | None) -> bytes:
        """The rows of a name that is already decided."""
        rows = self.known.get(entity_id)
        if rows is None:
            number = None if entity_id is None else self._kb.number_of(entity_id)
            found = {} if number is None else {number: (EXACT, 0, 0, 100)}
            rows = self.known[entity_id] = self._pack("", found)
        return rows

    def _search(self, name: Name, aliases: tuple[str, ...]) -> _Found:
        key, is_person = name.key, name.type == "PER"
        found: _Found = {}
        direct = self._add(found, [key], EXACT)
        if name.region:
            direct |= self._add(found, respellings.in_region(key, name.region), IN_REGION, DIRECT)
        direct |= self._add(found, respellings.equivalents(key), EQUIVALENT)
        if not is_person and key.count(" ") < 2:
            direct |= self._add(found, respellings.places_of_demonym(key), DEMONYM, _OWN_NAME)
        if name.homes:
            self._add(found, respellings.at_home(key, name.homes), IN_REGION, _SPELLED)
        if key in respellings.GOVERNMENTS and not name.text.isupper():  # as a dateline is
            self._add(found, [respellings.GOVERNMENTS[key]], SEAT, _OWN_NAME)
        if not direct and name.text.endswith(POSSESSIVES):
            direct = self._add(found, [key[:-1]], EXACT)
        if not direct:
            if surname := respellings.surname_after_initials(key):
                self._add(found, [surname], SURNAME, NameSource.LAST_WORDS.value)
            self._add(found, map(name_key, aliases), ALIAS)
            if len(key) in _FUZZY_LENGTHS and key.rpartition(" ")[2] not in COMPANY_SUFFIXES:
                for similar, similarity in self._kb.similar_names(key, 2):
                    self._add(found, [similar], FUZZY, DIRECT, round(100 * similarity))
            self._add(found, short_forms.in_kb(key, is_person), PART, DIRECT)
        return found

    def _add(
        self,
        found: _Found,
        keys: Iterable[str],
        route: int,
        wanted: int = -1,
        similarity: int = 100,
    ) -> bool:
        """Returns whether any entity really goes by one of the keys."""
        seen = 0
        for key in keys:
            room = _LIMITS[route]
            for number, anchors, _, sources in self._kb.candidates(key).tolist():
                if sources & wanted:
                    seen |= sources
                    # Being its demonym or its spelled-out form says more than a weak exact match.
                    known = found.get(number)
                    if known is None or (route <= DEMONYM and not known[1] & DIRECT):
                        found[number] = (route, sources, anchors, similarity)
                    elif route in (DEMONYM, SEAT, IN_REGION):
                        found[number] = (route, *known[1:])
                    room -= 1
                    if not room:
                        break
        return bool(seen & DIRECT)

    def _pack(self, key: str, found: _Found) -> bytes:
        taught_ids = self._taught.get(key, {})
        taught = {}
        for entity_id, documents in taught_ids.items():
            if entity_id and (number := self._kb.number_of(entity_id)) is not None:
                taught[number] = documents
                found.setdefault(number, (TAUGHT_ONLY, 0, 0, 100))
        rows = array("i", (-1, NIL, 0, 0, 0, taught_ids.get("", 0), -1, UNFOUND, 0, 0, 0, 0))
        for number, match in found.items():
            if not self._kb.is_blocked(key, number):
                rows.extend((self._entities.slot(number), *match, taught.get(number, 0)))
        return rows.tobytes()
