"""Spans that are less or more than one name, and so stand for no entity of their own."""

import re

# What makes a name part of a longer one: "anti-Semitic", "Roe v. Wade", "9th Circuit".
_BEFORE = re.compile(r"(?:\banti-| v\. |\d(?:st|nd|rd|th) )\Z")
_AFTER = " v. "
_GLUED = re.compile(r"[a-z]{4}[A-Z]")  # more letters than in "McCoy" or "FitzGerald"
_WORD = re.compile(r"\w+")


def is_fragment(text: str, start: int, end: int) -> bool:
    """For a name that is not a person's full name."""
    return text.startswith(_AFTER, end) or bool(_BEFORE.search(text, max(start - 6, 0), start))


def is_run_on(person: str) -> bool:
    """Whether several names have run together, as they do where a page lost its markup."""
    if person.count(" ") > 2 and len(set(words := _WORD.findall(person))) < len(words):
        return True
    return _GLUED.search(person.partition(" ")[2]) is not None
