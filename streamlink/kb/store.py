"""The KB as the linker sees it: the current generation with users' edits applied."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.edits.added import AddedEntities
from streamlink.kb.edits.decisions import StandingDecisions
from streamlink.kb.edits.log import ANY_ENTITY, Edit, newest, read_edits
from streamlink.kb.entries import USER_WIKI, Entry
from streamlink.kb.records import Entity, WikiPassage
from streamlink.kb.starter.build import STARTER, cached_starter
from streamlink.kb.storage.folder import MODEL, KbFolder
from streamlink.kb.storage.generation import NO_CANDIDATES, Generation
from streamlink.kb.storage.spellings import SortedNames, most_similar
from streamlink.kb.titles import title_url
from streamlink.text.name_key import name_key
from streamlink.values.records import EntityRef


class KnowledgeBase:
    """A fixed view of a KB, with no caches. When `is_stale`, open it again.

    `edits` is the revision of the edits: the version of the newest, or 0.
    """

    def __init__(self, generation: Path, edits: Sequence[Edit] = ()) -> None:
        self.base = Generation(generation)
        self.folder = generation
        self.info = self.base.info
        self.model_dir = generation / MODEL if (generation / MODEL).is_dir() else None
        self.standing_edits = newest(edits)
        self.edits = max((edit.version for edit in edits), default=0)
        self.decisions = StandingDecisions(self.standing_edits)
        self._apply([edit for edit in self.standing_edits if not edit.decision])
        self._origin: _Origin | None = None

    @classmethod
    def open(cls, kb: str | Path, *, edits: Path | None = None) -> Self:
        """Opens a KB folder or "starter". `edits` is a further file, such as a worker's own."""
        origin = _Origin(cached_starter() if kb == STARTER else Path(kb).absolute(), edits)
        try:
            opened = cls(origin.generation, origin.read_edits())
        except BaseException:
            origin.hold.close()
            raise
        opened._origin = origin
        return opened

    def _apply(self, edits: list[Edit]) -> None:
        self._added = AddedEntities([edit.entry for edit in edits if edit.entry], self.base)
        self._removed: set[int] = set()
        self._blocked: dict[str, set[int]] = defaultdict(set)
        self._blocked_names: set[str] = set()
        for edit in edits:
            number = self._added.ids.get(edit.id) or self.base.number_of(edit.id)
            if edit.action == "block" and edit.name and edit.id == ANY_ENTITY:
                self._blocked_names.add(name_key(edit.name))
            elif number is None:
                continue  # it may be back in a later generation
            elif edit.action == "block" and edit.name:
                self._blocked[name_key(edit.name)].add(number)
            elif edit.action == "alias" and edit.name:
                self._added.add_alias(number, edit.name)
            elif edit.action == "remove":
                self._removed.add(number)
            elif edit.action == "put":
                self._removed.discard(number)
        self.has_blocks = bool(self._removed or self._blocked or self._blocked_names)

    def candidates(self, key: str) -> NDArray[np.void]:
        """CANDIDATE rows for a name key, best first."""
        if key in self._blocked_names:
            return NO_CANDIDATES
        rows = (self._added if key in self._added.names else self.base).candidates(key)
        if self._removed or key in self._blocked:
            kept = [not self.is_blocked(key, number) for number in rows["entity"].tolist()]
            return rows if all(kept) else rows[kept]
        return rows

    def entity(self, number: int) -> Entity:
        number = int(number)
        return (self._added if self._added.changes(number) else self.base).entity(number)

    def number_of(self, public_id: str) -> int | None:
        number = self._added.ids.get(public_id) or self.base.number_of(public_id)
        return None if number in self._removed else number

    def number_of_title(self, title: str) -> int | None:
        """Follows redirects."""
        number = self._added.titles.get(title) or self.base.number_of_title(title)
        return None if number in self._removed else number

    def find(self, id_or_title: str) -> int | None:
        return self.number_of(id_or_title) or self.number_of_title(id_or_title)

    def ref(self, entity: Entity) -> EntityRef:
        """The entity as records name it."""
        return {"id": entity.id, "qid": entity.qid, "title": entity.title, "url": self.url(entity)}

    def url(self, entity: Entity) -> str | None:
        number = self._added.ids.get(entity.id, 0)
        if entry := self._added.entries.get(number):
            is_article = entity.id.startswith(f"{self.info.wiki}:")
            if entry.url or (self._added.is_new(number) and not is_article):
                return entry.url
        return title_url(self.info.article_url, entity.title) if self.info.article_url else None

    def entries_of(self, entity: Entity) -> list[Entry]:
        """The user's rows that stand for an entity."""
        number = self.number_of(entity.id) if self._added.listed else None
        return self._added.listed.get(number or 0, [])

    def listed_names(self) -> list[tuple[str, int]]:
        """The titles and aliases that the user gave, each with its entity's number."""
        return self._added.spellings

    def own_ids(self, entity: Entity) -> list[str]:
        """The ids that the user chose for an entity, sorted."""
        ids = {entry.id for entry in self.entries_of(entity) if entry.id and entry.id != entry.qid}
        made_up = (f"{USER_WIKI}:", f"{self.info.wiki}:")
        return sorted(i for i in ids if not i.startswith(made_up) and not self.base.number_of(i))

    def is_blocked(self, key: str, number: int) -> bool:
        """Whether the user forbade this link, however the entity became a candidate."""
        return (
            key in self._blocked_names
            or number in self._removed
            or number in self._blocked.get(key, ())
        )

    def similar_names(self, key: str, limit: int) -> list[tuple[str, float]]:
        """Other keys of titles and redirects that are spelled much like this one, best first."""
        names = self.base.neighbours(key) + self._added_spellings.neighbours(key)
        return most_similar(key, names, limit)

    @cached_property
    def _added_spellings(self) -> SortedNames:
        return SortedNames(self._added.spelled_names())

    def names(self) -> Iterator[tuple[str, NDArray[np.void]]]:
        """Every name key of the generation as built, in order, with its candidates."""
        return self.base.names()

    def passages(self) -> Iterator[WikiPassage]:
        return self.base.passages()

    def is_stale(self) -> bool:
        return self._origin is not None and self._origin.has_changed()

    def close(self) -> None:
        self.base.close()
        if self._origin:
            self._origin.hold.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Origin:
    """The files that a KB was opened from, with their stamps, for noticing a change."""

    def __init__(self, path: Path, received: Path | None) -> None:
        self.folder = KbFolder(path)
        self._edit_files = [self.folder.edits, *([received] if received else [])]
        self._stamps = self._stamp()  # first, so that a change made while opening is noticed
        self.hold: BinaryIO
        self.generation, self.hold = self.folder.hold_current()

    def read_edits(self) -> list[Edit]:
        return [edit for file in self._edit_files for edit in read_edits(file)]

    def has_changed(self) -> bool:
        return self._stamp() != self._stamps

    def _stamp(self) -> list[tuple[int, int, int] | None]:
        return [_stamp(file) for file in (self.folder.pointer, *self._edit_files)]


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
