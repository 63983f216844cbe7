"""Bytes as text. The encoding is UTF-8 or the one that is named; it is never guessed."""

import codecs
import io
import re
from typing import BinaryIO, TextIO

NOT_DECODED = "the text is not UTF-8; save it as UTF-8 or name its encoding with --encoding"

_SUPERSETS = {"utf-8": "utf-8-sig", "iso8859-1": "cp1252"}  # what those labels mean in practice
_NOT_FOR_TEXT = ("idna", "punycode", "undefined")
_SURROGATE = re.compile("[\ud800-\udfff]")


def as_text(stream: BinaryIO, encoding: str | None) -> TextIO:
    """Bytes that do not decode become surrogates, so that they spoil only their own record."""
    return io.TextIOWrapper(stream, encoding or "utf-8-sig", "surrogateescape")


def known_encoding(name: str) -> str:
    """The codec for a name that a user or a document gave. Raises LookupError."""
    codec = codecs.lookup(name).name
    if codec in _NOT_FOR_TEXT:
        raise LookupError(name)
    "".encode(codec)  # refuses codecs such as zlib
    return _SUPERSETS.get(codec, codec)


def has_surrogates(text: str) -> bool:
    try:
        text.isascii() or text.encode("utf-16")  # several times faster than a search
    except UnicodeEncodeError:
        return True
    return False


def replace_surrogates(text: str) -> str:
    """Each lone surrogate becomes one U+FFFD, so offsets stay as they were."""
    return _SURROGATE.sub("\ufffd", text) if has_surrogates(text) else text
