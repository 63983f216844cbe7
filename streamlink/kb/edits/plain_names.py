"""A list's names without what news leaves out: "Gap Inc, The" and "Quell, Dr. Ada, MBA"."""

import re

from streamlink.kb.derived_names import without_qualifier
from streamlink.text.english.name_words import HONORIFICS, PERSON_SUFFIXES
from streamlink.text.english.watch_lists import (
    DEGREES,
    LEGAL_FORMS,
    OFFICE,
    REGISTER_NOTE,
    SAME_FORM,
)
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import without_suffixes
from streamlink.values.records import NameType

_LETTERS_AFTER_NAME = re.compile(r"(?<=[a-z.])(?:, (?:[A-Z]\.?){2,5})+$")  # ", MD, FACP"
_SURNAME_IN_CAPITALS = re.compile(r"^([A-Z]{4,}) (?=[A-Z][a-z]+$)")  # "MERKEL Angela"


def without_notes(firm: str) -> str:
    """The name up to its legal form."""
    return REGISTER_NOTE.sub("", without_qualifier(firm)) or firm


def legal_forms(firm: str) -> set[str]:
    """Those that its name ends in, each under one spelling."""
    ending = name_key(without_notes(firm)).removeprefix(core_key(firm, "ORG"))
    return {SAME_FORM.get(word, word) for word in ending.split()} - {""}


def core_key(name: str, name_type: NameType | None) -> str:
    """The name's key without legal form, honorific or degree, and with a given name first."""
    if name_type == "ORG":
        return without_suffixes(name_key(without_notes(name)), LEGAL_FORMS)
    name = without_qualifier(name)
    if name_type == "PER":
        name = _given_name_first(name)
    key = without_suffixes(name_key(name), DEGREES)
    if name_type == "PER" and (office := OFFICE.match(key)):
        key = key[office.end() :]
    first, _, rest = key.partition(" ")
    while first in HONORIFICS and " " in rest:
        key = rest
        first, _, rest = key.partition(" ")
    return key


def _given_name_first(name: str) -> str:
    bare = _LETTERS_AFTER_NAME.sub("", name)
    name = bare if " " in bare else name  # "Rowling, JK" has initials
    surname, _, given = _SURNAME_IN_CAPITALS.sub(r"\1, ", name).partition(", ")
    return name if name_key(given) in PERSON_SUFFIXES | DEGREES else f"{given} {surname}"
