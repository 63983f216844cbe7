"""Spans that are less or more than one name, and so stand for no entity of their own."""

import re

from streamlink.text.english.name_words import CONNECTORS

# What makes a name part of a longer one: "anti-Semitic", "Roe v. Wade", "9th Circuit".
_BEFORE = re.compile(r"(?:\banti-| v\. |\d(?:st|nd|rd|th) )\Z")
_AFTER = " v. "
# Figures follow, and neither prose nor a ticker.
_IN_TABLE = re.compile(r"(?=.{0,9}[\d-])(?:[^a-z<(]{30}|[\d\s/-]*\Z)")
_THEN_HEADLINE = re.compile(r"(?::| -) [A-Z]")  # "Morning Brief: Storms close ports"
_OFFICE = re.compile(r"(?:Director|Secretary|Minister|Commissioner) (?:of|for) \Z")
_AFTER_INITIALS = re.compile(r"(?:[A-Z]\.){2,} (\w+)")
_REST_OF_ROW = re.compile(r" +(?:[A-Z][a-z]{2,8} )?\d[\d,./ -]{0,40}(?:[\r\n]|\Z)")
_CODE = re.compile(r"(?:[A-Z\d][.-]?){1,3}|(?i:[b-df-hj-np-tv-xz]{3}|(.)\1\1)")
_CLOSING_QUOTE = re.compile(r'[,.]?["”]')
_LONGEST_SPEECH = 400  # characters
_GLUED = re.compile(r"[a-z]{4}[A-Z]")  # more letters than in "McCoy" or "FitzGerald"
_WORD = re.compile(r"[\w-]{3,}")  # not an initial, nor a part of "Boutros-Ghali"


def is_fragment(text: str, start: int, end: int) -> bool:
    """Part of a longer name, or the label of a row or a teaser. Not for a person's full name."""
    if text.startswith(_AFTER, end) or _BEFORE.search(text, max(start - 6, 0), start):
        return True
    name = text[start:end]
    if name.rpartition("-")[2] in CONNECTORS:  # "Medicare-for"
        return True
    if name.isupper():
        return _IN_TABLE.match(text, end) is not None
    return " " in name and _THEN_HEADLINE.match(text, end) is not None


def follows_office(text: str, start: int) -> bool:
    """As the field does in "Minister of Rural Affairs"."""
    return text.endswith(("of ", "for "), 0, start) and bool(
        _OFFICE.search(text, max(start - 18, 0), start)
    )


def word_after_initials(name: str) -> str | None:
    """The "Market" of "U.S. Market", to which a wire's software gave a capital for the dot."""
    return match[1] if (match := _AFTER_INITIALS.fullmatch(name)) else None


def labels_row(text: str, start: int, end: int) -> bool:
    """Whether a word opens a line that holds only a date or a figure."""
    opens_line = text[max(start - 8, 0) : start].rstrip(" ").endswith("\n")
    return opens_line and _REST_OF_ROW.match(text, end) is not None


def is_in_speech(text: str, start: int, end: int) -> bool:
    """Whether the words are part of a longer quotation, and so spelled as its author pleased."""
    before = text[max(start - _LONGEST_SPEECH, 0) : start].rpartition("\n")[2]
    opened = before.rpartition("“")[2] if "“" in before else before.rpartition('"')[2]
    is_open = "”" not in opened if "“" in before else before.count('"') % 2 == 1
    return is_open and bool(opened or not _CLOSING_QUOTE.match(text, end))


def is_code(name: str) -> bool:
    """Three signs at most that make no word, such as a rating, a unit or initials."""
    return _CODE.fullmatch(name) is not None


def is_run_on(person: str) -> bool:
    """Whether several names have run together, as they do where a page lost its markup."""
    if (
        person.count(" ") > 1
        and " and " not in person
        and len(set(words := _WORD.findall(person))) < len(words)
    ):
        return True
    return _GLUED.search(person.partition(" ")[2]) is not None
