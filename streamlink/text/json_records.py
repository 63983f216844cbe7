"""Streams the objects of JSON Lines, of an array, or of indented documents one after another."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from streamlink.text.chunks import (
    MAX_RECORD_SIZE,
    NOT_DECODED,
    TOO_LARGE,
    BadLine,
    has_surrogates,
)

MAX_NESTING = 64
TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_NESTING} levels"

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_GAP = re.compile(r"[\s,\ufeff\0]*+")
_UP_TO_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING})*+')
_SCALAR = re.compile(rf"(?:{_STRING}|[\w.+-]++)(?=\s*+[,\]])")
_LINE_END = re.compile(r"\r\n?|\n")
_REMARK = re.compile(r"//|#|```")
_INDENT = re.compile(r"[ \t]*+")

_decode = msgspec.json.Decoder().decode  # unlike orjson, it keeps integers past 64 bits exact


def read_json(chunks: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    """Yields each object with the number of its first line, as soon as it is complete."""
    return _Reader(iter(chunks)).records()


class _Broken(Exception):
    """The end of the object in hand cannot be found."""


class _Reader:
    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""
        self._at = 0
        self._line = 1
        self._indent = 0  # of the line on which the next object starts
        self._open_arrays: list[int] = []  # their lines

    def records(self) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
        while self._skip_gap():
            line, first = self._line, self._text[self._at]
            if first == "{":
                yield self._whole_line() or self._object()
            elif first == "[" and len(self._open_arrays) < MAX_NESTING:
                self._open_arrays.append(line)
                self._at += 1
            elif first == "]" and self._open_arrays:
                self._open_arrays.pop()
                self._at += 1
            elif reason := self._skip_other():
                yield BadLine(line, reason)
        if self._open_arrays:
            yield BadLine(self._open_arrays[0], "the JSON array is never closed: it was cut short")

    def _read_more(self) -> bool:
        chunk = next(self._chunks, None)
        if chunk is None:
            return False
        parts = [self._text[self._at :], chunk]
        # Inside a long line the text at least doubles, or copying it would take quadratic time.
        wanted = min(len(parts[0]), MAX_RECORD_SIZE - len(parts[0])) - len(chunk)
        while wanted > 0 and "\n" not in chunk and (chunk := next(self._chunks, "")):
            parts.append(chunk)
            wanted -= len(chunk)
        self._text, self._at = "".join(parts), 0
        return True

    def _move_to(self, end: int) -> None:
        self._line += self._text.count("\n", self._at, end)
        self._at = end

    def _skip_gap(self) -> bool:
        """Moves to the next value; False at the end of the input."""
        while self._at == len(self._text) or self._text[self._at] != "{":
            end = _end(_GAP, self._text, self._at)
            newline = self._text.rfind("\n", self._at, end)
            self._indent = end - newline - 1 if newline >= 0 else self._indent + end - self._at
            self._move_to(end)
            if end < len(self._text):
                break
            if not self._read_more():
                return False
        return True

    def _whole_line(self) -> tuple[int, dict[str, Any]] | None:
        """The fast way, for an object that fills its line."""
        end = -1 if self._open_arrays else self._text.find("\n", self._at)
        if not 0 <= end <= self._at + MAX_RECORD_SIZE:
            return None
        try:
            fields = _decode(self._text[self._at : end])
        except (ValueError, RecursionError):
            return None
        self._at, self._indent = end + 1, 0
        self._line += 1
        return self._line - 1, fields

    def _object(self) -> tuple[int, dict[str, Any]] | BadLine:
        line = self._line
        try:
            size = self._measure_object()
        except _Broken as error:
            shares_line = self._open_arrays[-1:] == [line]
            self._skip_broken_object()
            return BadLine(
                line, f"{error}; the rest of the line is lost" if shares_line else str(error)
            )
        source = self._text[self._at : self._at + size]
        self._move_to(self._at + size)
        return _decode_object(source, line)

    def _measure_object(self) -> int:
        """Follows the brackets to the object's end, reading on as needed."""
        size = 0
        brackets: list[str] = []
        while True:
            text, start = self._text, self._at
            stop = _end(_UP_TO_BRACKET, text, start + size)
            size, mark = stop - start, text[stop : stop + 1]
            if mark in ("", '"'):
                self._read_rest_of_object(stop)
                continue
            if size >= MAX_RECORD_SIZE:
                raise _Broken(TOO_LARGE)
            if mark in "}]":
                brackets.pop()
                if not brackets:
                    return size + 1
            elif brackets and not _may_open(text, stop, brackets[-1]):
                raise _Broken("invalid JSON: the object is not closed, or a comma is missing")
            elif len(brackets) == MAX_NESTING:
                raise _Broken(TOO_DEEP)
            else:
                brackets.append(mark)
            size += 1

    def _read_rest_of_object(self, stop: int) -> None:
        if self._text.find("\n", stop) >= 0:
            raise _Broken("invalid JSON: a string is not closed on its line")
        if len(self._text) - self._at >= MAX_RECORD_SIZE:
            raise _Broken(TOO_LARGE)
        if not self._read_more():
            raise _Broken("invalid JSON: the object is cut short")

    def _skip_line(self) -> None:
        while not (end := _LINE_END.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                self._open_arrays.clear()  # their closing brackets went with the line
                return
        self._move_to(end.end())
        if self._open_arrays and self._open_arrays[-1] == self._line - 1:
            self._open_arrays = [line for line in self._open_arrays if line != self._line - 1]

    def _skip_broken_object(self) -> None:
        """Drops its first line and, if it is laid out over several, the lines indented under it."""
        self._skip_line()
        laid_out = False
        while True:
            end = _end(_INDENT, self._text, self._at)
            mark = self._text[end : end + 1]
            if not mark:
                if end - self._at > MAX_RECORD_SIZE or not self._read_more():
                    break
            elif mark == "}" or (end - self._at > self._indent and (laid_out or mark != "{")):
                self._skip_line()
                laid_out = True
            else:
                break
        self._indent = 0

    def _skip_other(self) -> str | None:
        """Drops what is not an object, and says why unless it is a comment or a code fence."""
        while self._text.find("\n", self._at) < 0 and len(self._text) - self._at < 1000:
            if not self._read_more():
                break
        sample = _LINE_END.split(self._text[self._at : self._at + 40])[0]
        if self._open_arrays and (scalar := _SCALAR.match(self._text, self._at)):
            self._move_to(scalar.end())
            return f"expected a JSON object, found {scalar[0][:40]!r}"
        too_deep = len(self._open_arrays) == MAX_NESTING
        self._skip_line()
        self._indent = 0
        if too_deep:
            return TOO_DEEP
        if has_surrogates(sample):
            return NOT_DECODED
        return None if _REMARK.match(sample) else f"expected a JSON object, found {sample!r}"


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _may_open(text: str, at: int, inside: str) -> bool:
    """Whether a nested value can start here. If not, this is the next record after a broken one."""
    at -= 1
    while text[at].isspace():
        at -= 1
    return text[at] in (":" if inside == "{" else "[,")


def _decode_object(source: str, line: int) -> tuple[int, dict[str, Any]] | BadLine:
    try:
        return line, _decode(source)
    except ValueError:
        if has_surrogates(source):
            return BadLine(line, NOT_DECODED)
    try:
        # Python and JavaScript write NaN and lone surrogates, which only this parser takes.
        return line, json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        trailing = source.startswith(("]", "}"), error.pos) and source[
            : error.pos
        ].rstrip().endswith(",")
        fault = "a comma after the last item" if trailing else error.msg.removesuffix(" at")
        reason = f"invalid JSON at column {error.colno}: {fault}"
        return BadLine(line + error.lineno - 1, reason)
    except ValueError:
        return BadLine(line, "a number has thousands of digits; write it as a string")
