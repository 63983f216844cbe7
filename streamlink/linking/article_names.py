"""Gathers an article's mentions into names, one for each thing that it speaks of."""

from functools import lru_cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from streamlink.names.expansion import bracketed_full_form, is_acronym, short_forms
from streamlink.text.name_forms import COMPANY_SUFFIXES, without_suffixes
from streamlink.text.name_key import name_key
from streamlink.values.evidence import Story
from streamlink.values.records import NAME_TYPES, EntityRef, Explanation, NameType

_SURE_TYPE = 0.85


class Name(msgspec.Struct, gc=False):
    """A full name with the short ones that stand for it, and what the ranker decided."""

    text: str
    key: str
    type: NameType
    count: int = 0
    aliases: tuple[str, ...] = ()
    entity: EntityRef | None = None
    confidence: float = 0.0
    settled: bool = False  # a second pass keeps the decision, and uses it as context
    nil_label: str | None = None  # set by a ranker that has its own rule for NIL clusters
    explanation: Explanation | None = None


class ArticleNames(msgspec.Struct):
    """An article's names and mentions. The mentions of the title come first."""

    title: str
    text: str
    names: list[Name]
    title_mentions: int
    starts: list[int]
    ends: list[int]
    name_of: list[int]
    types: NDArray[np.float32]  # (mentions, 4)
    story: Story | None = None  # set for a second pass

    @property
    def whole_text(self) -> str:
        return f"{self.title}\n{self.text}"

    def whole_text_starts(self) -> list[int]:
        shift, first = len(self.title) + 1, self.title_mentions
        return self.starts[:first] + [start + shift for start in self.starts[first:]]


@lru_cache(maxsize=1 << 16)
def _spelling(surface: str) -> tuple[str, str, bool]:
    return " ".join(surface.split()), name_key(surface) or surface, is_acronym(surface)


def gather_names(
    title: str,
    text: str,
    title_mentions: int,
    starts: list[int],
    ends: list[int],
    types: NDArray[np.float32],
    likeliest: list[int],
    certainty: list[float],
) -> ArticleNames:
    """`likeliest` and `certainty` are each mention's argmax and max of `types`."""
    names: list[Name] = []
    name_of = [0] * len(starts)
    by_key: dict[str, int] = {}
    by_key_and_type: dict[tuple[str, NameType], int] = {}
    sureness: list[float] = []
    acronym_names: dict[int, str | None] = {}
    # The body goes first: a headline's capitals make it a poor witness of spelling and type.
    for mention in (*range(title_mentions, len(starts)), *range(title_mentions)):
        start, end = starts[mention], ends[mention]
        field = title if mention < title_mentions else text
        surface, key, acronym = _spelling(field[start:end])
        name_type, sure = NAME_TYPES[likeliest[mention]], certainty[mention]
        index = by_key.setdefault(key, len(names))
        if index < len(names) and names[index].type != name_type:
            if sure > _SURE_TYPE and sureness[index] > _SURE_TYPE and field is text:
                index = by_key_and_type.setdefault((key, name_type), len(names))
            elif sure > sureness[index] and field is text:
                names[index].type = name_type
        if index == len(names):
            names.append(Name(surface, key, name_type))
            sureness.append(sure)
        name = names[index]
        name.count += 1
        name_of[mention] = index
        if sure > sureness[index] and name.type == name_type:
            sureness[index] = sure
        if surface != name.text and name.text.isupper() and not surface.isupper():
            name.text = surface
            acronym_names.pop(index, None)
        elif acronym and name.text.isupper() and acronym_names.get(index) is None:
            acronym_names[index] = bracketed_full_form(field, start, end)

    if fuller := _fuller_names(names, sureness, acronym_names):
        names, name_of = _merge(names, name_of, fuller)
    return ArticleNames(title, text, names, title_mentions, starts, ends, name_of, types)


def _fuller_names(
    names: list[Name], sureness: list[float], acronym_names: dict[int, str | None]
) -> dict[int, int]:
    """Maps each short name to a fuller one. An acronym's full form may be added to `names`."""
    fuller = {}
    for index, full_form in acronym_names.items():
        if full_form is not None:
            key = name_key(full_form)
            fuller[index] = next((i for i, n in enumerate(names) if n.key == key), len(names))
            if fuller[index] == len(names):
                names.append(Name(full_form, key, names[index].type))
                sureness.append(sureness[index])
    offers: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        if " " in name.key:
            for form in short_forms(name.key, name.type):
                offers.setdefault(form, []).append(index)
    for index, name in enumerate(names):
        offered = offers.get(name.key)
        if offered is None and index in acronym_names:
            offered = offers.get(name.key.upper())
        if offered is None or index in fuller:
            continue
        fitting = (i for i in offered if _stands_for(name, sureness[index], names[i]))
        if (full := next(fitting, None)) is not None and len(names[full].key) > len(name.key):
            fuller[index] = full
    return fuller


def _stands_for(short: Name, sureness: float, full: Name) -> bool:
    if short.type == full.type == "ORG" and short.key in full.key:
        # "Senate" in "Senate Finance Committee" is a body of its own.
        return not full.key.startswith(short.key) or not full.key.endswith(_SUBUNITS)
    if short.type == full.type:
        return True
    if short.type == "LOC":
        return full.type == "PER" and sureness < _SURE_TYPE
    if full.type == "PER":
        return short.type == "ORG" or sureness < _SURE_TYPE
    is_company = without_suffixes(full.key, COMPANY_SUFFIXES) != full.key
    return short.key not in full.key or (is_company and full.key.startswith(short.key))


_SUBUNITS = (
    " committee",
    " subcommittee",
    " council",
    " commission",
    " department",
    " ministry",
    " office",
    " court",
    " assembly",
)


def _merge(
    names: list[Name], name_of: list[int], fuller: dict[int, int]
) -> tuple[list[Name], list[int]]:
    kept: list[Name] = []
    new_index: dict[int, int] = {}
    for index in range(len(names)):
        root = index
        while root in fuller:
            root = fuller[root]
        if root not in new_index:
            new_index[root] = len(kept)
            kept.append(names[root])
        if root != index:
            new_index[index] = new_index[root]
            names[root].count += names[index].count
            names[root].aliases += (names[index].text,)
    return kept, [new_index[index] for index in name_of]
