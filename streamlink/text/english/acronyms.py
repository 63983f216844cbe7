"""Finds the full form of an acronym in the same text."""

import re
from collections.abc import Iterable, Iterator

from streamlink.text.english.name_words import CONNECTORS
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import acronyms

_REACH = 120
_MOST_LETTERS = 8
_WORD = r"[A-Z][\w'’&.-]{0,60}"  # without a limit, a search of one long word is quadratic
_PHRASE = rf"{_WORD}(?:,? (?:(?:{'|'.join(sorted(CONNECTORS))}|'s) ){{0,2}}{_WORD})+"
_PHRASES = re.compile(_PHRASE)
_BRACKETED_PHRASE = re.compile(rf" ?\( ?(?:the )?({_PHRASE}) ?\)")
_SENTENCE_END = re.compile(r"(?<=[a-z]{4})\.(?!\S)")  # "Corp." and "St." are shorter
_TRAILING = re.compile(r"(?:['’]s)?,?$")
_OPENING = ("(", "( ", "<")


def is_acronym(name: str, *, digits: bool = False) -> bool:
    """With `digits`, such a name as "PS5" is one too."""
    if not (2 <= len(name) <= _MOST_LETTERS and name.isupper()):
        return False
    letters = name.replace(".", "")
    return letters.isalnum() if digits else letters.isalpha()


def bracketed_full_form(text: str, start: int, end: int) -> str | None:
    """Expands the acronym text[start:end] by "Full Name (FN)" or "FN (Full Name)"."""
    letters = text[start:end].replace(".", "").lower()
    if text.endswith(_OPENING, 0, start):
        before = text[max(0, start - _REACH) : start].rstrip("(< ")
        phrases = _PHRASES.findall(before)
        if phrases and before.endswith(phrases[-1]):
            words = phrases[-1].split(" ")
            endings = [" ".join(words[i:]) for i in range(len(words) - 1) if words[i][0].isupper()]
            return _best_fit(letters, endings[::-1])
    elif after := _BRACKETED_PHRASE.match(text, end, end + _REACH):
        return _best_fit(letters, [after[1]])
    return None


def spelled_out_forms(text: str) -> dict[str, str]:
    """For an acronym's name key, the first run of capitalised words that has its initials.

    A whole phrase goes before a part of one.
    """
    sentences = _SENTENCE_END.sub("\n", text)
    phrases = [
        phrase for phrase in dict.fromkeys(_PHRASES.findall(sentences)) if not phrase.isupper()
    ]
    forms: dict[str, str] = {}
    for run in (*phrases, *(part for phrase in phrases for part in _parts(phrase))):
        for letters in acronyms(name_key(run)):
            if letters.upper() not in run:  # "ABC Breakfast Club" does not spell out ABC
                forms.setdefault(letters, _TRAILING.sub("", run))
    return forms


def _parts(phrase: str) -> Iterator[str]:
    """The runs of a phrase that start and end with a capitalised word."""
    words = phrase.split(" ")
    capitalised = [place for place, word in enumerate(words) if word[0].isupper()]
    for index, first in enumerate(capitalised):
        for last in capitalised[index + 1 : index + _MOST_LETTERS]:
            yield " ".join(words[first : last + 1])


def _best_fit(letters: str, phrases: Iterable[str]) -> str | None:
    """Initials may come in another language's order: "Mexican Football Federation (FMF)"."""
    loose = None
    for phrase in phrases:
        key = name_key(phrase)
        initials = acronyms(key)
        if any(sorted(letters) == sorted(candidate) for candidate in initials):
            return phrase
        remaining = iter(key)
        if len(letters) > 2 and key[0] == letters[0] and all(c in remaining for c in letters):
            loose = phrase
    return loose
