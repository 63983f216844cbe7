"""The evidence of recent articles."""

import math
from collections.abc import Iterator

import msgspec
from rocksdict import WriteBatch

from streamlink.memory.settings import MemorySettings
from streamlink.memory.storage.database import Database, write_note
from streamlink.memory.stories.short_form_index import ShortFormIndex
from streamlink.memory.stories.term_index import TermIndex
from streamlink.text.story_names import MOST_NAMES, kept_names, pack_short_forms
from streamlink.text.terms import TERM
from streamlink.values.evidence import Evidence, NameEvidence

_PREFIX = b"w"
_LEAST_SIMILARITY = 0.2
_COPY_SHINGLES = 11 / 16  # the share of a copy's fingerprint that equals its original's
_PROSE_COPY_SHINGLES, _PROSE_COPY_SIMILARITY, _PROSE_BYTES = 9 / 16, 0.8, 16 * TERM.itemsize
_NEW_NAMES = 0.2  # the share of a copy's names that its original may lack


class WindowEntry(msgspec.Struct, array_like=True, gc=False):
    """An article in the window."""

    number: int
    evidence: Evidence
    live: bool = True  # a replaced article keeps its place, so a reloaded index is the same
    confirmed: bool = True  # False while a worker waits for the group to accept it


FullName = tuple[Evidence, NameEvidence]  # an article, and one of its names
SimilarArticles = list[tuple[Evidence, float]]


class Window:
    """The last `size` distinct articles.

    An article is evicted only to make room, never for its age. Instead, a search skips those dated
    more than `window` from its own article. So late articles and slow partitions still find their
    stories, and a wrong date affects only the article that has it.
    """

    def __init__(self, settings: MemorySettings, database: Database) -> None:
        self._size = settings.size
        self._span = settings.window
        self._changed: set[int] = set()  # slots to save
        self._undo: dict[int, WindowEntry | None] = {}  # slots as they were at the last `commit`
        self._resized = database.read_note("window size", int) not in (None, self._size)
        decode = msgspec.msgpack.Decoder(WindowEntry).decode
        self._fill([decode(data) for _, data in database.scan(_PREFIX)])
        if self._resized:
            self._changed.update(range(self._size))

    def __len__(self) -> int:
        return len(self._by_article)

    def __iter__(self) -> Iterator[Evidence]:
        """Oldest first."""
        return (entry.evidence for entry in self._by_article.values())

    def full_names(self, short: str, evidence: Evidence) -> list[FullName]:
        """The latest names for which `short` may stand, in other articles near this one in time."""
        found, time = [], _time_of(evidence)
        for slot, index in self._short_forms.full_names(short):
            entry = self._ring[slot]
            assert entry is not None
            other = entry.evidence
            is_near = not abs(_time_of(other) - time) > self._span
            if is_near and other.article != evidence.article and index < len(other.names):
                found.append((other, other.names[index]))
        return found

    def search(
        self, evidence: Evidence, *, confirmed_only: bool = False
    ) -> tuple[SimilarArticles, str | None]:
        """Returns the articles most like this one, and the one of which it is a copy, if any.

        Neither the article itself nor its original is among the similar ones.
        """
        similar, original = [], None
        for slot, similarity, shingles in self._index.search(
            _time_of(evidence), evidence.terms, evidence.fingerprint, _LEAST_SIMILARITY
        ):
            entry = self._ring[int(slot)]
            assert entry is not None
            other = entry.evidence
            if other.article == evidence.article or (confirmed_only and not entry.confirmed):
                continue
            if _has_same_wording(evidence, similarity, shingles) and _has_names_of(evidence, other):
                original = original or other.article
            else:
                similar.append((other, similarity))
        return similar, original

    def add(self, evidence: Evidence, *, confirmed: bool = True) -> None:
        """Replaces what was held of the same article."""
        evidence = trimmed(evidence)
        entry = self._by_article.get(evidence.article)
        if entry is not None and entry.evidence == evidence:
            self._before_change(entry.number)
            entry.confirmed |= confirmed
        else:
            self.remove(evidence.article)
            self._before_change(self._next_number)
            self._place(WindowEntry(self._next_number, evidence, True, confirmed))

    def remove(self, article: str) -> None:
        entry = self._by_article.pop(article, None)
        if entry is not None:
            self._before_change(entry.number)
            self._index.remove(entry.number)
            self._short_forms.remove(entry.number % self._size)
            entry.evidence = msgspec.structs.replace(entry.evidence, names=[])
            entry.live, entry.confirmed = False, True

    def commit(self) -> None:
        self._undo.clear()

    def roll_back(self) -> None:
        """Undoes all since the last `commit`. It is slow, since the indexes are built anew."""
        if self._undo:
            ring = dict(enumerate(self._ring)) | self._undo
            self._undo = {}
            self._fill([entry for entry in ring.values() if entry is not None])

    def save(self, batch: WriteBatch) -> None:
        if self._resized:
            batch.delete_range(_PREFIX, _PREFIX + b"\xff")
            self._resized = False
        write_note(batch, "window size", self._size)
        encode = msgspec.msgpack.Encoder().encode
        for slot in sorted(self._changed):
            entry = self._ring[slot]
            if entry is not None and entry.confirmed:
                batch.put(_PREFIX + slot.to_bytes(4, "big"), encode(entry))
        self._changed.clear()

    def _before_change(self, number: int) -> None:
        slot = number % self._size
        entry = self._ring[slot]
        self._undo.setdefault(slot, entry and msgspec.structs.replace(entry))
        self._changed.add(slot)

    def _fill(self, articles: list[WindowEntry]) -> None:
        self._index = TermIndex(self._size, self._span)
        self._short_forms = ShortFormIndex(self._size)
        self._ring: list[WindowEntry | None] = [None] * self._size
        self._by_article: dict[str, WindowEntry] = {}
        self._next_number = 0
        for entry in sorted(articles, key=lambda entry: entry.number):
            self._place(entry)

    def _place(self, entry: WindowEntry) -> None:
        slot, evidence = entry.number % self._size, entry.evidence
        evicted = self._ring[slot]
        if evicted is not None and self._by_article.get(evicted.evidence.article) is evicted:
            del self._by_article[evicted.evidence.article]
        self._ring[slot] = entry
        self._next_number = entry.number + 1
        self._index.add(entry.number, _time_of(evidence), evidence.terms, evidence.fingerprint)
        forms = evidence.short_forms
        self._short_forms.add(slot, pack_short_forms(evidence.names) if forms is None else forms)
        if entry.live:
            self._by_article[evidence.article] = entry
        else:
            self._short_forms.remove(slot)
            self._index.remove(entry.number)


def trimmed(evidence: Evidence) -> Evidence:
    """The part of an article's evidence that the window keeps."""
    names = kept_names(evidence.names)
    if len(names) == len(evidence.names):
        return evidence
    return msgspec.structs.replace(evidence, names=names)


def _time_of(evidence: Evidence) -> float:
    return math.nan if evidence.time is None else float(evidence.time)


def _has_same_wording(evidence: Evidence, similarity: float, shingles: float) -> bool:
    """A fingerprint only samples the text, so a fair match is enough if the terms agree too."""
    return shingles >= _COPY_SHINGLES or (
        shingles >= _PROSE_COPY_SHINGLES
        and similarity >= _PROSE_COPY_SIMILARITY
        and len(evidence.terms) >= _PROSE_BYTES
    )


def _has_names_of(copy: Evidence, original: Evidence) -> bool:
    """Two notices from one template share their words, but name different subjects.

    A true copy may still add one name, such as a byline.
    """
    known = {name.key for name in original.names}
    names = copy.names[:MOST_NAMES]
    new = [name for name in names if name.key not in known]
    if any(name.count > 1 for name in new):
        return False
    only_adds = len(names) - len(new) == len(known)
    return len(new) <= _NEW_NAMES * len(names) + only_adds
