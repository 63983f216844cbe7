"""Takes a defining sentence apart: "*Ada Quill (born 1950)* is *a Welsh poet* who ..."."""

import re
from typing import NamedTuple

from streamlink.text.english import wikipedia
from streamlink.text.english.subjects import nouns, phrasing

_OPENING = 600  # characters in which the sentence must reach its verb
_WORD = re.compile(r"[^\W_]+")


class Definition(NamedTuple):
    subject: str  # all before the verb
    predicate: str  # the rest of the sentence


def read_definition(lead: str) -> Definition:
    """Both parts are empty unless the first sentence has a verb such as "is"."""
    opening = lead[:_OPENING].partition("\n")[0]
    for verb in phrasing.DEFINING_VERB.finditer(opening):
        subject = opening[: verb.start()]
        if subject.count("(") <= subject.count(")"):
            if wikipedia.SENTENCE_END.search(subject.partition("(")[0]):
                break
            return Definition(subject, wikipedia.SENTENCE_END.split(opening[verb.end() :], 1)[0])
    return Definition("", "")


def noun_phrase(text: str) -> str:
    """The opening noun phrase: "small town" of "a small town in Peru"."""
    text = phrasing.ASIDE.sub("", text)
    text = text[phrasing.LEAD_IN.match(text).end() :]  # type: ignore[union-attr]
    return phrasing.PHRASE_END.split(text + " ", 1)[0]


def thing_kind(phrase: str) -> str | None:
    """The kind that a noun phrase's head names.

    The last of several heads is tried first, since in "film and television company" the earlier
    ones only describe it.
    """
    for part in reversed(phrasing.CONJUNCTION.split(phrase)):
        if (kind := _kind_of_ending(_WORD.findall(part.lower()), nouns.THINGS)) is not None:
            return kind or None
    return None


def occupation_kind(phrase: str) -> str | None:
    """The kind of the first occupation in a noun phrase, which is the one a person is known for."""
    kinds = [
        _kind_of_ending(_WORD.findall(part.lower()), nouns.OCCUPATIONS)
        for part in phrasing.CONJUNCTION.split(phrase)
    ]
    # "Lawyer and politician" is the custom for those who are known only as the second.
    return "politician" if "politician" in kinds else next(filter(None, kinds), None)


def _kind_of_ending(words: list[str], kinds: dict[str, str]) -> str | None:
    for length in range(min(nouns.LONGEST_NOUN, len(words)), 0, -1):
        noun = " ".join(words[-length:])
        if noun in kinds:
            return kinds[noun]
        for plural, singular in phrasing.PLURAL_ENDINGS:
            if noun.endswith(plural) and (one := noun.removesuffix(plural) + singular) in kinds:
                return kinds[one]
    return None
