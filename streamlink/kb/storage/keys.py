"""How a generation's records are numbered and keyed in RocksDB."""

import struct
from typing import TypeVar

from numpy.typing import NDArray

ENTITY = b"e"  # + index -> Entity
ID = b"i"  # + public id -> number
NAME = b"n"  # + name key -> CANDIDATE rows
SPELLING = b"s"  # + order + sort key -> a run of name keys
TITLE = b"t"  # + title or redirect -> number
PASSAGE = b"x"  # + position -> WikiPassage

UINT32 = struct.Struct(">I")
SCRAMBLE = 0x9E3779B1  # odd, so multiplying is a bijection on 32 bits
_UNSCRAMBLE = pow(SCRAMBLE, -1, 1 << 32)
FIRST_ADDED_INDEX = 1 << 31  # users' entities follow all that a dump can hold

IntOrArray = TypeVar("IntOrArray", int, NDArray)


def scramble(index: IntOrArray) -> IntOrArray:
    """The number of the entity or news item at this index, or at each of an array of uint32."""
    return index * SCRAMBLE & 0xFFFFFFFF


def entity_key(number: int) -> bytes:
    """Entities are stored in index order, which is the order in which the builder reads them."""
    return ENTITY + UINT32.pack(int(number) * _UNSCRAMBLE & 0xFFFFFFFF)


def text_key(kind: bytes, text: str) -> bytes:
    return kind + text.encode(errors="replace")
