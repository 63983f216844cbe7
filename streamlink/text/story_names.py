"""The short forms by which later articles may refer to an article's names, packed for an index."""

from zlib import crc32

from streamlink.text.name_variants import LONGEST_NAME
from streamlink.text.short_cache import cache_by_type
from streamlink.text.short_forms import in_story
from streamlink.values.evidence import NameEvidence
from streamlink.values.records import NameType

MOST_NAMES = 96  # of one article, which bounds the window's size in bytes
FORM_BYTES = 5  # a `form_hash`, big-endian, and the index of its name
_INDEXES = [bytes([index]) for index in range(MOST_NAMES)]


def form_hash(form: str) -> int:
    return crc32(form.encode(errors="replace"))


def kept_names(names: list[NameEvidence]) -> list[NameEvidence]:
    """Those that the memory keeps of an article."""
    return [name for name in names[:MOST_NAMES] if len(name.name) <= LONGEST_NAME]


def pack_short_forms(names: list[NameEvidence]) -> bytes:
    """The indexes are into `kept_names`.

    A form that is a linked name of the same article is left out, unless it is a person's. An
    article that also names the Senate does not mean the Senate Finance Committee by it.
    """
    names = kept_names(names)
    others = {_packed_hash(name.key) for name in names if name.entity}
    return b"".join(
        [
            hashed + index
            for index, name in zip(_INDEXES, names, strict=False)
            if " " in name.key
            for hashed in _HASHED_FORMS[name.type][name.key]
            if name.type == "PER" or hashed not in others
        ]
    )


def _hashed_forms(key: str, name_type: NameType) -> tuple[bytes, ...]:
    return tuple([_packed_hash(form) for form in in_story(key, name_type)])


def _packed_hash(form: str) -> bytes:
    return form_hash(form).to_bytes(4)


_HASHED_FORMS = cache_by_type(_hashed_forms, 1 << 13, longest=40)
