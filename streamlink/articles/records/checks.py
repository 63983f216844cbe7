"""Checks on the values of an article, so that every record made from it can be written."""

import math
import operator
from collections.abc import Mapping
from typing import Any

import orjson

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import (
    MAX_MENTIONS,
    MAX_META_BYTES,
    MAX_NESTING,
    MAX_SPAN_CHARACTERS,
)
from streamlink.text.decoding import replace_surrogates

_JSON_TYPES = {dict: "an object", list: "a list", bool: "true or false", int: "a number"}


def checked_text(value: Any, field: str, limit: int) -> str:
    """The string as submitted, but for lone surrogates."""
    if type(value) is str and value.isascii() and len(value) <= limit:
        return value
    if not isinstance(value, str):
        found = _JSON_TYPES.get(type(value), type(value).__name__)
        raise BadArticle(f"`{field}` must be a string, not {found}")
    if len(value) > limit:
        raise BadArticle(f"`{field}` has {len(value):,} characters; the limit is {limit:,}")
    return replace_surrogates(str(value))  # orjson refuses some subclasses of str


def checked_label(value: Any, field: str, limit: int) -> str:
    """A string, or a number as a string; "" for none, which pandas writes as NaN."""
    if type(value) is not str:
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return ""
        if isinstance(value, float):
            value = str(int(value) if value.is_integer() else value)
        elif hasattr(value, "__index__") and not isinstance(value, bool):
            value = _digits(operator.index(value))
    return checked_text(value, field, limit)


def checked_spans(spans: Any, length: int) -> list[tuple[int, int]]:
    if not isinstance(spans, list | tuple):
        raise BadArticle("`spans` must be a list of [start, end] pairs")
    if len(spans) > MAX_MENTIONS:
        raise BadArticle(f"there are {len(spans):,} spans; the limit is {MAX_MENTIONS:,} mentions")
    checked = [_checked_span(span, length) for span in spans]
    if (total := sum(end - start for start, end in checked)) > MAX_SPAN_CHARACTERS:
        raise BadArticle(
            f"the spans add up to {total:,} characters; the limit is {MAX_SPAN_CHARACTERS:,}. "
            "Give only the spans of names"
        )
    return checked


def checked_json(value: Any, field: str, warnings: list[str]) -> Any:
    """A value to pass through, with whatever JSON cannot hold replaced and a warning added."""
    try:
        written = orjson.dumps(value)
        if len(written) > MAX_META_BYTES:
            raise BadArticle(f"`{field}` is larger than the limit of {MAX_META_BYTES:,} bytes")
        if written.count(b"[") + written.count(b"{") < MAX_NESTING and b"null" not in written:
            return value
    except orjson.JSONEncodeError:
        pass
    changes: set[str] = set()
    value = _writable(value, field, 1, changes)
    warnings.extend(f"in `{field}`, {change}" for change in sorted(changes))
    return value


def _checked_span(span: Any, length: int) -> tuple[int, int]:
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise BadArticle(f"the span {span!r:.40} is not [start, end] in whole numbers") from None
    if not 0 <= start < end <= length:
        raise BadArticle(
            f"the span {span!r:.40} is empty or outside the text, which has {length:,} code points"
        )
    return start, end


def _digits(number: int) -> str:
    try:
        return str(number)
    except ValueError:
        raise BadArticle("a number has thousands of digits; write it as a string") from None


def _writable(value: Any, field: str, depth: int, changes: set[str]) -> Any:
    if isinstance(value, str):
        return replace_surrogates(str(value))
    if isinstance(value, Mapping | list | tuple):
        if depth >= MAX_NESTING:
            raise BadArticle(f"`{field}` is nested deeper than the limit of {MAX_NESTING} levels")
        if isinstance(value, Mapping):
            return {
                replace_surrogates(str(name)): _writable(inner, field, depth + 1, changes)
                for name, inner in value.items()
            }
        return [_writable(inner, field, depth + 1, changes) for inner in value]
    if isinstance(value, float):
        if math.isfinite(value):
            return float(value)
        changes.add("NaN or infinity became null")
        return None
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        changes.add("an integer past 64 bits became a string")
        return _digits(value)
    try:
        return orjson.loads(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY))
    except orjson.JSONEncodeError:
        raise BadArticle(f"`{field}` holds a {type(value).__name__}, which is not JSON") from None
