"""Takes a defining sentence apart: "*Ada Quill (born 1950)* is *a Welsh poet* who ..."."""

import re
from typing import NamedTuple

from streamlink.text.english import wikipedia
from streamlink.text.english.subjects import nouns, phrasing

_OPENING = 600  # characters in which the sentence must reach its verb
_TOP_OF_LEAD = 2000
_NAME_START = 30  # characters in which the name starts, and a full stop only abbreviates
_WORD = re.compile(r"[^\W_]+")


class Definition(NamedTuple):
    subject: str  # all before the verb
    predicate: str  # the rest of the sentence


def read_definition(title: str, lead: str) -> Definition:
    """Both parts are empty unless the opening sentence has a verb such as "is".

    Captions and notes may stand above it, so a later line counts if it starts with the title.
    """
    first, *later = lead[:_TOP_OF_LEAD].split("\n")
    start = title.partition(" ")[0].rstrip(",")
    openings = (first, *(line for line in later if start in line[:_NAME_START]))
    return next(filter(None, map(_definition, openings)), Definition("", ""))


def _definition(line: str) -> Definition | None:
    opening = line[:_OPENING]
    for verb in phrasing.DEFINING_VERB.finditer(opening):
        subject = opening[: verb.start()]
        if subject.count("(") <= subject.count(")"):
            if wikipedia.SENTENCE_END.search(subject.partition("(")[0], _NAME_START):
                break
            return Definition(subject, wikipedia.SENTENCE_END.split(opening[verb.end() :], 1)[0])
    return None


def noun_phrase(text: str) -> str:
    """The opening noun phrase: "small town" of "a small town in Peru"."""
    text = phrasing.ASIDE.sub("", text)
    text = text[phrasing.LEAD_IN.match(text).end() :]  # type: ignore[union-attr]
    return phrasing.PHRASE_END.split(text + " ", 1)[0]


def thing_kind(phrase: str) -> str | None:
    """The kind that a noun phrase's head names.

    The last of several heads counts, since in "film and television company" the earlier
    ones only describe it.
    """
    kinds = _kinds_of_heads(phrase, nouns.THINGS)
    if "city" in kinds and kinds[-1] == "region":  # "a town and electoral ward"
        return "city"
    return kinds[-1] or None if kinds else None


def occupation_kind(phrase: str) -> str | None:
    """The kind of the first occupation in a noun phrase, which is the one a person is known for."""
    kinds = _kinds_of_heads(phrase, nouns.OCCUPATIONS)
    # "Lawyer and politician" is the custom for those who are known only as the second.
    return "politician" if "politician" in kinds else next(filter(None, kinds), None)


def _kinds_of_heads(phrase: str, kinds: dict[str, str]) -> list[str]:
    parts = phrasing.CONJUNCTION.split(phrase)
    found = (_kind_of_ending(_WORD.findall(part.lower()), kinds) for part in parts)
    return [kind for kind in found if kind is not None]


def _kind_of_ending(words: list[str], kinds: dict[str, str]) -> str | None:
    for length in range(min(nouns.LONGEST_NOUN, len(words)), 0, -1):
        noun = " ".join(words[-length:])
        if noun in kinds:
            return kinds[noun]
        for plural, singular in phrasing.PLURAL_ENDINGS:
            if noun.endswith(plural) and (one := noun.removesuffix(plural) + singular) in kinds:
                return kinds[one]
    return None
