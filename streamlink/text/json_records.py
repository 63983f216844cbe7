"""Streams the objects of JSON Lines, of an array, or of indented documents one after another."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from streamlink.text.decoding import NOT_DECODED, has_surrogates

MAX_RECORD_SIZE = 16_000_000  # characters in one JSON object or table row
TOO_LARGE = f"the record is larger than the limit of {MAX_RECORD_SIZE:,} characters"

_NO_OBJECT = "expected a JSON object, found"
_PIECE = 1 << 17  # an array may be one line of any length, so lines are read in pieces
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]\ufeff\0]+|(?://|#|```)[^\n\[\]]*$)*", re.MULTILINE)
# Python and JavaScript write NaN and lone surrogates, which only this parser takes.
_decode = json.JSONDecoder(strict=False).raw_decode


class BadLine(NamedTuple):
    """A record that could not be read."""

    line: int
    reason: str


def read_json(text: TextIO) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    """Yields each object with the number of its first line, as soon as it is complete."""
    held, at, line, open_arrays = "", 0, 1, 0
    while True:
        if at == len(held):
            held, at = text.readline(_PIECE), 0
            if not held:
                break
        end = _BETWEEN_OBJECTS.match(held, at).end()  # type: ignore[union-attr]
        open_arrays += held.count("[", at, end) - held.count("]", at, end)
        if end == at:
            try:
                if held[at] != "{" and open_arrays < 1:
                    raise TypeError(held[at : at + 40].rstrip())
                value, end = _decode(held, at)
                yield _as_record(value, held[at:end], line)
            except (ValueError, TypeError, RecursionError) as error:
                size = len(held) - at
                if _may_go_on(error) and size <= MAX_RECORD_SIZE and (more := _more(text, size)):
                    held, at = (held[at:] + more, 0) if at > _PIECE else (held + more, at)
                    continue
                yield BadLine(line, _reason(error, size))
                held, end, dropped = _after_record(text, held, at)
                at, line, open_arrays = end, line + dropped, 0
        at, line = end, line + held.count("\n", at, end)
    if open_arrays > 0:
        yield BadLine(line, "the JSON array is never closed: it was cut short")


def _as_record(value: Any, source: str, line: int) -> tuple[int, dict[str, Any]] | BadLine:
    if has_surrogates(source):
        return BadLine(line, NOT_DECODED)
    if not isinstance(value, dict):
        return BadLine(line, f"{_NO_OBJECT} {source[:40]!r}")
    return (line, value) if len(source) <= MAX_RECORD_SIZE else BadLine(line, TOO_LARGE)


def _may_go_on(error: Exception) -> bool:
    """Whether the parser stopped only because the text in hand ended."""
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated") or error.doc.find("\n", error.pos) < 0


def _more(text: TextIO, held: int) -> str:
    """Reads to where the object may end. A large one doubles, so that parsing stays linear."""
    pieces, size = [], 0
    while size <= MAX_RECORD_SIZE and (piece := text.readline(_PIECE)):
        pieces.append(piece)
        size += len(piece)
        if "}" in piece and (held < _PIECE // 16 or size >= held):
            break
    return "".join(pieces)


def _reason(error: Exception, size: int) -> str:
    if isinstance(error, TypeError):
        return NOT_DECODED if has_surrogates(str(error)) else f"{_NO_OBJECT} {str(error)!r}"
    if size > MAX_RECORD_SIZE and _may_go_on(error):
        return TOO_LARGE
    if not isinstance(error, json.JSONDecodeError):
        return "the JSON is nested past the limit, or a number has thousands of digits"
    fault = "it is cut short" if _may_go_on(error) else error.msg.removesuffix(" at")
    return f"invalid JSON at column {error.colno}: {fault}; the rest of the line is left out"


def _after_record(text: TextIO, held: str, at: int) -> tuple[str, int, int]:
    """Drops a broken record: its line, or up to its closing brace if it is indented.

    Returns the text then in hand, the place in it, and the number of lines dropped.
    """
    indent = at - held.rfind("\n", 0, at) - 1
    closing = rf"(?m)^\s{{0,{indent}}}(?:\}}|(?=\{{))"  # or the start of the next record
    end = re.compile(closing if held.startswith("{\n", at) else "\n")
    at, dropped = at + 1, 0
    while held and not (found := end.search(held, at)):
        dropped += held.count("\n", at)
        held, at = text.readline(_PIECE), 0
    stop = found.end() if held and found else 0
    return held, stop, dropped + held.count("\n", at, stop)
