"""Reads one generation as it was built, without users' edits."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from rocksdict import RdictIter

from streamlink.kb.records import CANDIDATE, Entity, WikiPassage
from streamlink.kb.storage import keys
from streamlink.kb.storage.database import open_database
from streamlink.kb.storage.folder import DATABASE, read_info
from streamlink.kb.storage.spellings import neighbours
from streamlink.kb.titles import capitalise

_ENTITY = msgspec.msgpack.Decoder(Entity)
_PASSAGE = msgspec.msgpack.Decoder(WikiPassage)
NO_CANDIDATES = np.frombuffer(b"", CANDIDATE)


class Generation:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.info = read_info(folder)
        self._database: Any = open_database(folder / DATABASE)
        self._get = self._database.get
        self._cursor: RdictIter | None = self._database.iter()

    def candidates(self, key: str) -> NDArray[np.void]:
        record = self._get(keys.text_key(keys.NAME, key))
        return np.frombuffer(record, CANDIDATE) if record else NO_CANDIDATES

    def entity(self, number: int) -> Entity:
        if (record := self._get(keys.entity_key(number))) is None:
            raise KeyError(number)
        return _ENTITY.decode(record)

    def number_of(self, public_id: str) -> int | None:
        """Also knows `wiki:Title` for an entity that has since gained a QID or been renamed."""
        number = self._number(keys.ID, public_id)
        wiki, _, title = public_id.partition(":")
        if number is None and wiki == self.info.wiki:
            return self.number_of_title(title)
        return number

    def number_of_title(self, title: str) -> int | None:
        title = title.replace("_", " ")
        number = self._number(keys.TITLE, title)
        return self._number(keys.TITLE, capitalise(title)) if number is None else number

    def _number(self, kind: bytes, text: str) -> int | None:
        record = self._get(keys.text_key(kind, text))
        return None if record is None else keys.UINT32.unpack(record)[0]

    def neighbours(self, key: str) -> list[str]:
        assert self._cursor is not None, "the KB is closed"
        return neighbours(self._cursor, key)

    def names(self) -> Iterator[tuple[str, NDArray[np.void]]]:
        for key, record in self._database.items(from_key=keys.NAME):
            if not key.startswith(keys.NAME):
                return
            yield key[1:].decode(), np.frombuffer(record, CANDIDATE)

    def passages(self) -> Iterator[WikiPassage]:
        for _, record in self._database.items(from_key=keys.PASSAGE):
            yield _PASSAGE.decode(record)

    def close(self) -> None:
        self._cursor = None  # an open cursor would keep the files open
        self._database.close()
