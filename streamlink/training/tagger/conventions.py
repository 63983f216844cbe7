"""Mends the teacher's names where a linker wants other edges than CoNLL's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from streamlink.training.tagger.documents import LOC, MISC, PER, Name

_PARTICLES = "al|el|ul|ad|an|ar|as|ash|at|az|bin|de|e|i"
_PREFIX = re.compile(rf"(?:(?!(?:{_PARTICLES})-)[a-z]+-|(?:Pro|Anti|Ex|Non)-)+(?=[A-Z])")
_SUFFIX = re.compile(r"(?:-[a-z]+)+$")
_GIVEN_NAME_SUFFIX = re.compile(r"-(?!era$|like$|style$|type$|born$|\w*ed$)[a-z]{1,6}")
_EDGES = re.compile(r"^(?:\W+|[Tt]he )+|(?: ?['’]s|[^\w).]|(?<![A-Z])\.)+$")
_CAPITAL = re.compile(r"[^\W\d_a-z]")
_PART = re.compile(r"[^-–/]+")
_MIN_USES = 3


def mended(texts: Sequence[str], names: Sequence[list[Name]]) -> list[list[Name]]:
    """The names of each text, judged with the help of the types that all texts give them."""
    uses = Counter(
        (text[start:end], name_type)
        for text, of_text in zip(texts, names, strict=True)
        for start, end, name_type in of_text
    )
    usual = dict(pair for pair, count in reversed(uses.most_common()) if count >= _MIN_USES)
    return [
        [part for name in of_text for part in _mend(text, name, usual)]
        for text, of_text in zip(texts, names, strict=True)
    ]


def _mend(text: str, name: Name, usual: dict[str, int]) -> Iterator[Name]:
    """London-based gives London, and US-China two names; al-Qaeda and Ki-moon stay whole."""
    start, end, name_type = name
    if text.startswith("$", end):  # a currency, as in US$
        return
    if prefix := _PREFIX.match(text, start, end):
        start = prefix.end()
    suffix = _SUFFIX.search(text, start, end)
    if suffix and not (name_type == PER and _GIVEN_NAME_SUFFIX.fullmatch(suffix.group())):
        end = suffix.start()
    if (start, end) != name[:2]:
        name_type = usual.get(text[start:end], name_type)
    parts = list(_PART.finditer(text, start, end))
    is_pair = len(parts) > 1 and (name_type == MISC or "–" in text[start:end])
    if is_pair and all(usual.get(part.group()) == LOC for part in parts):
        yield from ((*part.span(), LOC) for part in parts)
    elif _CAPITAL.search(words := _EDGES.sub("", text[start:end])):
        start = text.index(words, start)
        yield start, start + len(words), name_type
