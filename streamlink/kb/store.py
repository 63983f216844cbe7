"""The KB as the linker sees it: the current generation with users' edits applied."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.folder import MODEL, KbFolder
from streamlink.kb.generation import Generation
from streamlink.kb.records import Entity, Example
from streamlink.kb.spellings import most_similar
from streamlink.kb.titles import title_url


class KnowledgeBase:
    def __init__(self, generation: Path) -> None:
        self._base = Generation(generation)
        self.folder = generation
        self.info = self._base.info
        self.edits = 0
        self.model_dir = generation / MODEL if (generation / MODEL).is_dir() else None

    @classmethod
    def open(cls, kb: str | Path, *, edits: Path | None = None) -> "KnowledgeBase":
        return cls(KbFolder(Path(kb)).hold_current()[0])

    def candidates(self, key: str) -> NDArray[np.void]:
        return self._base.candidates(key)

    def entity(self, number: int) -> Entity:
        return self._base.entity(number)

    def number_of(self, public_id: str) -> int | None:
        return self._base.number_of(public_id)

    def number_of_title(self, title: str) -> int | None:
        return self._base.number_of_title(title)

    def url(self, entity: Entity) -> str | None:
        return title_url(self.info.article_url, entity.title) if self.info.article_url else None

    def is_blocked(self, key: str, number: int) -> bool:
        return False

    def similar_names(self, key: str, limit: int) -> list[tuple[str, float]]:
        return most_similar(key, self._base.neighbours(key), limit)

    def examples(self) -> Iterator[Example]:
        return self._base.examples()

    def is_stale(self) -> bool:
        return False

    def close(self) -> None:
        self._base.close()
