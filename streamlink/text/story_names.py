"""The short forms by which later articles may refer to an article's names, packed for an index."""

from zlib import crc32

from streamlink.text.name_variants import LONGEST_NAME
from streamlink.text.short_cache import cache_if_short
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
    others = {name.key for name in names if name.entity}
    return b"".join(
        [
            hashed + index
            for index, name in zip(_INDEXES, names, strict=False)
            if " " in name.key
            for form, hashed in _hashed_forms(name.key, name.type)
            if name.type == "PER" or form not in others
        ]
    )


@cache_if_short(1 << 15, longest=32)
def _hashed_forms(key: str, name_type: NameType) -> list[tuple[str, bytes]]:
    return [(form, form_hash(form).to_bytes(4)) for form in in_story(key, name_type)]
