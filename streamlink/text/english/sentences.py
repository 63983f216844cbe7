"""Finds the sentence around a name, to quote it."""

import re

_REACH = 220  # characters on each side of the name
# A short capitalised word before a dot is taken for an abbreviation: "Mr.", "Corp.", "U.S.".
_NO_ABBREVIATION = "".join(rf"(?<!\b[A-Z][a-z]{{{letters}}})" for letters in range(4))
# A lone line break ends nothing, since wire copy is wrapped.
_END = re.compile(rf"""(?:{_NO_ABBREVIATION}\.|[!?])["”’']?\s+(?=["“‘']?[A-Z0-9])|\n\s*\n\s*""")


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The bounds of the sentence that holds `text[start:end]`. A long one is cut at spaces."""
    first, last = max(start - _REACH, 0), min(end + _REACH, len(text))
    ends = (found.end() for found in _END.finditer(text, first, start + 1))
    if before := [each for each in ends if each <= start]:
        first = before[-1]
    elif first:
        first = text.find(" ", first, start) + 1 or start
    if after := _END.search(text, end, last):
        last = after.end()
    elif last < len(text):
        last = max(text.rfind(" ", end, last), end)
    return first, end + len(text[end:last].rstrip())
