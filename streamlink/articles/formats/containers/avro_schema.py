"""Decodes Avro values through fastavro, with a bound on what a few bytes can be made to build."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import fastavro

# The compiled reader overflows the C stack, and so kills the process, on deeply nested data.
from fastavro._read_py import read_data
from fastavro.io.binary_decoder import BinaryDecoder

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.containers.rows import TOO_DEEP

MAX_VALUES = 1_000_000  # in one record

_TOO_MANY = f"an Avro record is past the limit of {MAX_VALUES:,} values"
_OPTIONS = {"handle_unicode_errors": "surrogateescape"}  # bad UTF-8 spoils one record only


def _converted_or_plain(convert: Callable[..., Any], value: Any, *schemas: Any) -> Any:
    """A time past the year 9999, or an empty UUID, must not cost the rest of its block."""
    try:
        return convert(value, *schemas)
    except (ValueError, OverflowError):
        return value


# The lenient converters get new type names, since all users of fastavro share this table.
for _name, _convert in list(fastavro.read.LOGICAL_READERS.items()):
    fastavro.read.LOGICAL_READERS[f"{_name}-or-plain"] = partial(_converted_or_plain, _convert)


def _with_lenient_type(part: dict[str, Any]) -> dict[str, Any]:
    if part.get("logicalType", "decimal") != "decimal":  # fastavro validates decimals by name
        part["logicalType"] = f"{part['logicalType']}-or-plain"
    return part


class AvroSchema:
    def __init__(self, schema: str | bytes, references: Sequence[str] = ()) -> None:
        """`references` are the schemas of the types that `schema` names, dependencies first."""
        named: dict[str, Any] = {}
        try:
            for each in (*references, schema):
                self._parsed = fastavro.parse_schema(
                    json.loads(each, object_hook=_with_lenient_type),
                    named,
                    _ignore_default_error=True,
                )
            self._most_reads = MAX_VALUES // _most_values_without_bytes(named)
        except Exception as error:  # fastavro raises whatever a wrong schema happens to cause
            raise BadArticle(f"the Avro schema is not valid: {error!r:.200}") from None
        if not self._most_reads:  # the schema alone would build too many values
            raise BadArticle(_TOO_MANY)
        self._named = {"writer": named, "reader": {}}

    def read(self, stream: io.BytesIO) -> Any:
        """The next value. After a BadArticle, the rest of the stream cannot be read."""
        decoder = _Decoder(_Metered(stream, self._most_reads))
        try:
            return read_data(decoder, self._parsed, self._named, None, _OPTIONS)
        except BadArticle:
            raise
        except RecursionError:
            raise BadArticle(TOO_DEEP) from None
        except Exception as error:  # as above, for wrong data
            raise BadArticle(f"the Avro data does not fit its schema: {error!r:.200}") from None


class _Metered:
    """Counts the reads of one record, which bounds the values that it can build."""

    def __init__(self, stream: io.BytesIO, most_reads: int) -> None:
        self._stream, self._reads_left = stream, most_reads

    def read(self, size: int) -> bytes:
        self._reads_left -= 1
        if self._reads_left < 0:
            raise BadArticle(_TOO_MANY)
        return self._stream.read(size)


class _Decoder(BinaryDecoder):
    def iter_array(self, *arguments: Any, **keywords: Any) -> Iterator[None]:
        """Each item counts as a read, since an array of nulls takes no bytes for its items."""
        for _ in super().iter_array(*arguments, **keywords):
            self.fo.read(0)
            yield


def _most_values_without_bytes(named: dict[str, Any]) -> int:
    """The most values that a single read can produce, since nulls and records take no bytes."""

    @cache
    def count(name: str) -> int:
        kinds = (field["type"] for field in named[name].get("fields", ()))
        names = (k.get("name", k["type"]) if isinstance(k, dict) else k for k in kinds)
        return 1 + sum(count(n) if n in named else n == "null" for n in names if isinstance(n, str))

    return max(map(count, named), default=1)
