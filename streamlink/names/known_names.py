"""What a KB says of a stretch of text that may be a name."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from streamlink.kb.records import NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.text.english.name_edges import NEVER_NAMES
from streamlink.text.english.respellings import places_of_demonym
from streamlink.text.name_key import name_key

_OWN_NAME = int(
    NameSource.TITLE | NameSource.BASE_TITLE | NameSource.BARE_COMPANY | NameSource.USER
)
_ANY_NAME = _OWN_NAME | int(NameSource.REDIRECT)
_SEVERAL_LINKS, _MANY_LINKS = 3, 10
_IN_LINKS_PER_USE = 16  # editors link "Donald Trump" where news writes "Trump"
_RARELY, _OFTEN = 0.1, 0.3  # shares of the links to an entity that are in lower case
_FAVOURITE, _RARE = 0.4, 0.02  # shares of a name's links
_TITLE_LINKS = 5  # what being a title is worth
_CACHED = 1 << 14


class _Usage(NamedTuple):
    """Of one name, over all its entities."""

    sources: int = 0  # NameSource flags
    links: int = 0
    likeliest: int | None = None  # an entity's number
    has_favourite: bool = False  # that entity has a good part of the links


class _Traits(NamedTuple):
    """Of a name's likeliest entity."""

    title: str = ""
    lower_case: float = 1.0  # the share of the links to it


class KnownNames:
    """Answers are cached, as a `KnowledgeBase` never changes."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._usage = lru_cache(_CACHED)(self._read_usage)
        self._traits = lru_cache(_CACHED)(self._read_traits)
        self.is_linked_title = lru_cache(_CACHED)(self._is_linked_title)
        self.is_proper_noun = lru_cache(_CACHED)(self._is_proper_noun)

    def is_title(self, name: str) -> bool:
        """Whether it is an entity's own name. A redirect may be any phrase."""
        return bool(self._usage(name).sources & _OWN_NAME)

    def is_exact_title(self, name: str) -> bool:
        """Whether its likeliest entity has just this title, "The" and all."""
        title = self._traits(name).title
        return name in (title, title.upper())

    def _is_linked_title(self, name: str) -> bool:
        """Whether any entity has just this title, and several links use it for that one."""
        rows = self._kb.candidates(name_key(name)).tolist()
        return any(
            anchors >= _SEVERAL_LINKS and self._kb.entity(number).title == name
            for number, anchors, _, sources, _ in rows
            if sources & NameSource.TITLE
        )

    def is_name(self, name: str) -> bool:
        """Whether it is a title, a redirect or the text of several links."""
        usage = self._usage(name)
        return bool(usage.sources & _ANY_NAME) or usage.links >= _SEVERAL_LINKS

    def is_mostly_name(self, name: str) -> bool:
        """Whether many links use it, mostly for something that is no common noun."""
        return self._usage(name).links >= _MANY_LINKS and self._traits(name).lower_case < _RARELY

    def is_common_noun(self, word: str) -> bool:
        """Whether links to what it likeliest means are often in lower case."""
        return self._traits(word).lower_case >= _OFTEN

    def is_famous(self, name: str) -> bool:
        """Whether it is mostly the name of one entity, or is the adjective of such a name."""
        forms = name, *places_of_demonym(name_key(name))
        return any(self._usage(form).has_favourite and self.is_mostly_name(form) for form in forms)

    def is_rarer_than(self, name: str, parts: Iterable[str]) -> bool:
        """Whether the name is far less used than each of its parts, as "U.S.-China" is."""
        links = self._usage(name).links + _TITLE_LINKS * self.is_title(name)
        return all(links <= _RARE * self._usage(part).links for part in parts)

    def _is_proper_noun(self, word: str) -> bool:
        """Whether it is a name even with no context."""
        if len(word) < 4 or word.lower() in NEVER_NAMES:
            return False
        return self.is_mostly_name(word) and self.is_exact_title(word)

    def _read_usage(self, name: str) -> _Usage:
        sources, uses = 0, {}
        for number, anchors, in_links, flags, _ in self._kb.candidates(name_key(name)).tolist():
            sources |= flags
            if anchors or flags & _ANY_NAME:
                uses[number] = anchors + in_links // _IN_LINKS_PER_USE
        if not uses:
            return _Usage(sources)
        links, likeliest = sum(uses.values()), max(uses, key=uses.__getitem__)
        return _Usage(sources, links, likeliest, uses[likeliest] >= _FAVOURITE * links)

    def _read_traits(self, name: str) -> _Traits:
        if (number := self._usage(name).likeliest) is None:
            return _Traits()
        entity = self._kb.entity(number)
        return _Traits(entity.title, entity.lowercase_anchors / max(entity.anchors, 1))
