"""Reads a user's entities from JSON Lines or a spreadsheet's CSV."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from streamlink.kb.entries import Entry
from streamlink.kb.records import FACTS
from streamlink.text.english.name_words import COMPANY_SUFFIXES, PERSON_SUFFIXES
from streamlink.text.english.watch_lists import RELATIONSHIPS
from streamlink.text.json_records import BadLine
from streamlink.text.name_key import name_key
from streamlink.text.tables import Columns, field_key, read_records
from streamlink.values.kinds import KINDS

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
        "match": "match",
        "attributes": "attributes",
        **{fact: field_key(fact) for fact in FACTS},
    }
)
# A CRM's own columns. The first that a row fills stands in for a field that the row lacks.
_STAND_INS = _by_spelling(
    {
        "title": """fullname entityname displayname contactname accountname companyname
            organizationname organisationname customername clientname legalname company account
            organization organisation firm counterparty""",
        "id": """crmid recordid externalid entityid contactid accountid companyid customerid
            clientid accountnumber""",
        "type": "entitytype recordtype",
        "ticker": "tickersymbol stockticker stocksymbol symbol",
    }
)
# Together these stand in for a description. They stay attributes too.
_DESCRIBING = (
    *("title", "jobtitle", "role", "position", "employer", "company", "accountname"),
    *("industry", "sector", "notes"),
)
_PERSON_NAMES = {"name", "fullname", "contactname", "lastname"}
_CRM_COLUMNS = {*_PERSON_NAMES, *_STAND_INS, "firstname", "employer", "email"}
_TYPES = _by_spelling(
    {
        "PER": "per person people individual contact",
        "ORG": "org organisation organization company firm business account",
        "LOC": "loc location place gpe",
        "MISC": "misc product event",
    }
)
_GENDERS = _by_spelling({"female": "female f woman", "male": "male m man"})
_NAMING = {"title", "name", "label", "entity", "id", "qid", "lastname"}
_NAMING.add("type")  # else a row whose type is "company" could pass for the header
_NAMING |= {key for key, name in _STAND_INS.items() if name == "title"}
_COLUMNS = Columns(_NAMING, {*_FIELDS, *_NAMING, *_STAND_INS}, "name one `title`")
_BARE_DOMAIN = re.compile(r"[\w-]+(?:\.[\w-]+)+(?:/\S*)?")
_EXCHANGE = re.compile(r"^(?:[A-Za-z ]+: ?|\$)| [A-Z]{2}(?i: equity)?$")  # NYSE: F, $F, F US
_NO_TICKER = {"", "n a", "na", "none", "null", "private", "unlisted"}
_LIST_SEPARATOR = re.compile(r"[|;\r\n]")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[Ee]\+?0?[0-9]")
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,. '\u00a0\u202f]\d{3})+|\d+)(?:[.,]0)?")


class EntryFile:
    """Iterates over each row's line and fields. Other columns become its `attributes`."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self._records = read_records(path, _COLUMNS, encoding)
        self.attributes: set[str] = set()
        self.ignored: set[str] = set()  # JSON fields that hold a list or an object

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
        others: Fields = {}
        keys = set(map(field_key, record))
        has_job_title = _has_job_title(record, keys)
        is_export = has_job_title or ("title" not in keys and not keys.isdisjoint(_CRM_COLUMNS))
        for written, value in record.items():
            name = _FIELDS.get(field_key(written))
            if is_export and _means_something_else(name, value):
                name = None
            if name is None and isinstance(value, list | dict):
                self.ignored.add(written)
            elif name is None or not _set(fields, name, value):
                others[written] = _clean("attributes", value)
        others = {name: value for name, value in others.items() if value not in (None, "")}
        if "name" in fields and fields.setdefault("title", fields["name"]) != fields.pop("name"):
            raise ValueError("it has a name and a title; put the entity's name under `title` alone")
        _use_stand_ins(fields, others)
        if others and isinstance(given := fields.get("attributes", {}), dict):
            fields["attributes"] = others | given
            self.attributes.update(others)
        return fields


def _has_job_title(record: dict[str, Any], keys: set[str]) -> bool:
    """Whether its "Title" is a contact's job. Our own field is spelled `title`."""
    is_contact = not keys.isdisjoint(_PERSON_NAMES) and len(keys & _CRM_COLUMNS) > 1
    return is_contact and ("title" not in record or "lastname" in keys)


def _means_something_else(name: str | None, value: Any) -> bool:
    """Whether a CRM's column only shares a field's name, as a Type of "Enterprise" does."""
    if name in ("type", "url") and (cleaned := _clean(name, value)):
        return not _is_valid(name, cleaned)
    return name == "title"


def _is_valid(name: str, value: Any) -> bool:
    try:
        msgspec.convert({"title": "any", name: value}, Entry)
    except msgspec.ValidationError:
        return False
    return True


def _set(fields: Fields, name: str, value: Any) -> bool:
    """Sets the field. Returns False if the column only shares its name and means another thing."""
    cleaned = _clean(name, value)
    if not cleaned:
        return True
    if name == "type" and isinstance(value, str):
        key = name_key(value)
        if key.partition(" ")[0] in RELATIONSHIPS:
            return False
        if key in KINDS and (key == "company" or key not in _TYPES):
            fields.setdefault("kind", key)
    if name in FACTS:
        try:
            entry = msgspec.convert({"title": "any", name: cleaned}, Entry, strict=False)
        except msgspec.ValidationError:
            return False
        fields[name] = getattr(entry, name)
    elif name == "attributes" and not isinstance(cleaned, dict):
        return False
    elif fields.setdefault(name, cleaned) != cleaned:
        raise ValueError(f"two fields give the {name}; keep one")
    return True


def _use_stand_ins(fields: Fields, others: Fields) -> None:
    """Fills the fields that a row lacks from its `others`, under the names that CRMs give them."""
    written = {field_key(name): name for name in others}
    if "title" not in fields and "lastname" in written:
        parts = (
            others.pop(written.pop(key)) for key in ("firstname", "lastname") if key in written
        )
        fields["title"] = " ".join(map(str, parts))
        fields.setdefault("type", "PER")
    for key, name in _STAND_INS.items():
        if key not in written or name in fields:
            continue
        value = others[written[key]]
        if not (name == "type" and _means_something_else(name, value)) and _set(
            fields, name, value
        ):
            del others[written.pop(key)]
    about = [str(others[written[key]]) for key in _DESCRIBING if key in written]
    if about and "title" in fields and "qid" not in fields:  # with a QID, it needs no matching
        fields.setdefault("description", ", ".join(about))


def _clean(name: str, value: Any) -> Any:
    """Leaves a value of the wrong type as it is, for `Entry` to refuse."""
    if name in ("aliases", "related"):
        items = _split(name, value) if isinstance(value, str) else value
        if not isinstance(items, list):
            return items
        return [cleaned for item in items if (cleaned := _clean("title", item))]
    if isinstance(value, float):  # as pandas writes a missing cell, or a whole number beside one
        value = None if math.isnan(value) else int(value) if value.is_integer() else value
    if type(value) is int and name not in ("popularity", "attributes"):
        return str(value)
    if not isinstance(value, str):
        return value
    value = " ".join(value.split())
    if name == "type":
        return _TYPES.get(key := name_key(value)) or KINDS.get(key, value)
    if name == "kind":
        return name_key(value)
    if name == "gender":
        return _GENDERS.get(name_key(value), value)
    if name == "coordinates":
        return value and [part.strip() for part in value.split(",")]
    if name == "ticker":
        return None if name_key(value) in _NO_TICKER else _EXCHANGE.sub("", value).upper()
    if name == "url" and _BARE_DOMAIN.fullmatch(value):
        return f"https://{value}"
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
