"""Reads a user's entities from JSON Lines or a spreadsheet's CSV."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from streamlink.text.english.name_words import COMPANY_SUFFIXES, PERSON_SUFFIXES
from streamlink.text.json_records import BadLine
from streamlink.text.name_key import name_key
from streamlink.text.tables import Columns, field_key, read_records

Fields = dict[str, Any]


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in spellings.items() for word in words.split()}


_FIELDS = _by_spelling(
    {
        "title": "title",
        "name": "name label entity",
        "id": "id",
        "qid": "qid wikidata wikidataid",
        "url": "url website",
        "type": "type",
        "description": "description",
        "aliases": "aliases alias aka alsoknownas synonyms",
        "related": "related",
        "popularity": "popularity",
    }
)
_TYPES = _by_spelling(
    {
        "PER": "per person people",
        "ORG": "org organisation organization company",
        "LOC": "loc location place gpe",
        "MISC": "misc other product event",
    }
)
_COLUMNS = Columns({"title", "name", "label", "entity", "id", "qid"}, _FIELDS, "name one `title`")
_LIST_SEPARATOR = re.compile(r"[|;\r\n]")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[Ee]\+?0?[0-9]")
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,. '\u00a0\u202f]\d{3})+|\d+)(?:[.,]0)?")


class EntryFile:
    """Iterates over each row's line and fields. Other fields are gathered in `ignored`."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self._records = read_records(path, _COLUMNS, encoding)
        self.ignored: set[str] = set()

    def __iter__(self) -> Iterator[tuple[int, Fields] | BadLine]:
        for record in self._records:
            if isinstance(record, BadLine):
                yield record
                continue
            try:
                yield record[0], self._fields(record[1])
            except ValueError as error:
                yield BadLine(record[0], str(error))

    def _fields(self, record: dict[str, Any]) -> Fields:
        fields: Fields = {}
        for written, value in record.items():
            name = _FIELDS.get(field_key(written))
            if name is None:
                self.ignored.add(written)
            elif (cleaned := _clean(name, value)) and fields.setdefault(name, cleaned) != cleaned:
                raise ValueError(f"two fields give the {name}; keep one")
        if "name" in fields and fields.setdefault("title", fields["name"]) != fields.pop("name"):
            raise ValueError("it has a name and a title; put the entity's name under `title` alone")
        return fields


def _clean(name: str, value: Any) -> Any:
    """Leaves a value of the wrong type as it is, for `Entry` to refuse."""
    if name in ("aliases", "related"):
        items = _split(name, value) if isinstance(value, str) else value
        if not isinstance(items, list):
            return items
        return [cleaned for item in items if (cleaned := _clean("title", item))]
    if isinstance(value, float):  # as pandas writes a missing cell, or a whole number beside one
        value = None if math.isnan(value) else int(value) if value.is_integer() else value
    if type(value) is int and name != "popularity":
        return str(value)
    if not isinstance(value, str):
        return value
    value = " ".join(value.split())
    if name == "type":
        return _TYPES.get(name_key(value), value)
    if name == "popularity" and (number := _WHOLE_NUMBER.fullmatch(value)):
        return max(1, int(re.sub(r"\D", "", number[1])))
    if name == "popularity" and _SCIENTIFIC.fullmatch(value):
        return max(1, round(float(value)))
    return value


def _split(name: str, cell: str) -> list[str]:
    items = _LIST_SEPARATOR.split(cell)
    if len(items) == 1 and (cell.lstrip().startswith("[") or _may_be_several(cell)):
        raise ValueError(
            f"{name} {cell[:60]!r} may be one name or several; "
            "put | between names, or after a single one"
        )
    return items


def _may_be_several(cell: str) -> bool:
    suffixes = COMPANY_SUFFIXES | PERSON_SUFFIXES
    return any(name_key(piece) not in suffixes for piece in cell.split(",")[1:])
