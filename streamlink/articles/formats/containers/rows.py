"""The typed values of Avro and Parquet, as those that JSON would hold."""

from datetime import date, time
from typing import Any

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Record, decoded
from streamlink.articles.limits import MAX_NESTING
from streamlink.articles.options import ReadOptions
from streamlink.articles.records.fields import article_columns
from streamlink.text.decoding import has_surrogates
from streamlink.text.tables import field_key

TOO_DEEP = f"a value is nested deeper than the limit of {MAX_NESTING} levels"


def row_record(row: Any, options: ReadOptions) -> Record | BadArticle:
    if not isinstance(row, dict):
        return BadArticle(f"expected a record with named fields, found {row!r:.40}")
    try:
        return as_json_value(row, options)
    except BadArticle as error:
        return error


def as_json_value(value: Any, options: ReadOptions, path: tuple[Any, ...] = ()) -> Any:
    """Times become ISO 8601, and decimals and UUIDs strings. Raises BadArticle.

    `path` has the keys that lead to the value, with None for each list on the way.
    """
    if isinstance(value, str):
        if has_surrogates(value):
            raise BadArticle(f"`{_dotted(path):.80}` is not UTF-8")
        return value
    if value is None or isinstance(value, int | float):
        return value
    if len(path) > MAX_NESTING:
        raise BadArticle(TOO_DEEP)
    if isinstance(value, dict):
        return {str(k): as_json_value(v, options, (*path, k)) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [as_json_value(each, options, (*path, None)) for each in value]
    if isinstance(value, bytes):
        return _text_or_hex(value, options, path)
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _text_or_hex(value: bytes, options: ReadOptions, path: tuple[Any, ...]) -> str:
    """Some writers store text as bytes. Other bytes, such as a hash, are given in hexadecimal."""
    if field_key(_dotted(path)) in article_columns(options.fields).required:
        return decoded(value, options.encoding)
    try:
        text = decoded(value, options.encoding)
    except BadArticle:
        return value.hex()
    return value.hex() if "\0" in text else text


def _dotted(path: tuple[Any, ...]) -> str:
    return ".".join(str(key) for key in path if key is not None)
