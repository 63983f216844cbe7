"""Adjusts the teacher's name boundaries from CoNLL's conventions to those a linker needs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter

from streamlink.names.recogniser import TypedSpan
from streamlink.text.english.training import tagger_text as english
from streamlink.training.tagger.corpus.documents import LOC, MISC, PER

_SUFFIX = re.compile(r"(?:-[a-z]+)+$")
_COMPOUND = re.compile(r"(?<![\w-])([A-Z][\w.]+)-[a-z]+\b(?!-)")
_CAPITAL = re.compile(r"[^\W\d_a-z]")
_PART = re.compile(r"[^-–/]+")
_MIN_USES = 3


def adjust_boundaries(
    texts: Sequence[str], names: Sequence[list[TypedSpan]]
) -> list[list[TypedSpan]]:
    """The names of each text, adjusted using the type that each name usually has in all texts."""
    uses = Counter(
        (text[start:end], name_type)
        for text, of_text in zip(texts, names, strict=True)
        for start, end, name_type in of_text
    )
    usual = dict(pair for pair, count in reversed(uses.most_common()) if count >= _MIN_USES)
    words = Counter(word for text in texts for word in text.split())
    sure = {
        name for name, name_type in usual.items() if uses[name, name_type] > words[name.lower()]
    }
    return [
        [
            part
            for name in sorted(
                [*of_text, *_missed_compounds(text, of_text, sure)], key=itemgetter(0)
            )
            for part in _adjust(text, name, usual)
        ]
        for text, of_text in zip(texts, names, strict=True)
    ]


def _missed_compounds(text: str, names: list[TypedSpan], sure: set[str]) -> Iterator[TypedSpan]:
    """Compounds such as "Iran-backed", which the teacher often misses, above all as first words."""
    for compound in _COMPOUND.finditer(text):
        is_free = all(end <= compound.start() or compound.end() <= start for start, end, _ in names)
        if is_free and compound[1] in sure:
            yield *compound.span(), MISC


def _adjust(text: str, name: TypedSpan, usual: dict[str, int]) -> Iterator[TypedSpan]:
    """London-based gives London, and US-China two names; al-Qaeda and Ki-moon stay whole."""
    start, end, name_type = name
    if text.startswith("$", end):  # a currency, as in US$
        return
    if prefix := english.NAME_PREFIX.match(text, start, end):
        start = prefix.end()
    suffix = _SUFFIX.search(text, start, end)
    if suffix and not (name_type == PER and english.GIVEN_NAME_SUFFIX.fullmatch(suffix.group())):
        end = suffix.start()
    if (start, end) != name[:2]:
        name_type = usual.get(text[start:end], name_type)
    parts = list(_PART.finditer(text, start, end))
    is_pair = len(parts) > 1 and (name_type == MISC or text[start:end] not in usual)
    if is_pair and name_type in (MISC, LOC) and all(usual.get(part[0]) == LOC for part in parts):
        yield from ((*part.span(), LOC) for part in parts)
    elif _CAPITAL.search(words := english.NAME_EDGES.sub("", text[start:end])):
        start = text.index(words, start)
        yield start, start + len(words), name_type
