"""Bylines and agency credits, whose names an article is not about."""

import re

from streamlink.text.english.name_words import CONNECTORS, PARTICLES

_HEAD, _TAIL = 240, 400  # characters at either end of the text in which credits are looked for
_AGENCY_BRACKET = re.compile(r"\((?:[A-Z][\w.&/-]* ?){1,4}\)(?=\s*(?:[-–—―:]|$))", re.M)
_OPENING_CREDIT = re.compile(r"\s*\((?:[A-Z][\w.&/-]* ?){1,3}\)")
_WORD = rf"(?:[A-Z][\w.'’-]*|(?:{'|'.join(sorted(CONNECTORS | PARTICLES))})\b)"
_BYLINE = re.compile(rf"^[ \t]*(?:By|BY)(?:[ ,|/]+{_WORD})+(?=[ \t]*(?:[\r\n(|–—-]|$))", re.M)
_CLOSING_CREDIT = re.compile(
    r"(?:\(|^|; )(?:Additional r|R)eporting by .*|(?:Editing|Writing|Edited) by .*"
    r"|(?:©|Copyright ).*"
    r"|^\s*(?:Reuters?|AFP|AP)\s*\Z|\b(?:REUTERS?|Reuter)[^a-z]{0,12}\Z",
    re.M,
)
_CLOSING_HINTS = ("ing by ", "ed by ", "©", "Copyright ", "REUTER", "Reuter")
_CONTRIBUTED = re.compile(
    r" contributed (?:reporting|to this (?:report|story|article|piece|post|dispatch)).*"
)
_CONTRIBUTORS_TAIL = 1500  # their list may be long, and notices may follow it
_SHORT_LINE = 200
_MOSTLY = 0.6  # of the words of a longer line have a capital
_SIGNATURES = ("AFP", "AP")
# Words in capitals right after a name, such as a paper's title or a button's text.
LABEL = re.compile(r" (?:\.{3} |\| )?[A-Z]{3,} [A-Z]{3,}\b")
_CREDIT_LENGTH = 80
_PHOTO_AGENCY = r"(?:REUTERS|Reuters|AFP|AP|EPA|Getty|Bloomberg|Shutterstock|Alamy|Sipa|Pool)\b"
_BEFORE_CREDITED = re.compile(
    r"(?:\b(?:Photo(?:graph(?:er)?)?|PHOTO|Image|Illustration|Credit|Contributing)(?::| by)"
    rf"|\b(?:{_PHOTO_AGENCY}|Photo) ?/) ?(?:{_WORD}[ ,;/]+)*\Z"
)
_AFTER_CREDITED = re.compile(
    rf"(?:(?:, | ?/ ?){_WORD}(?: {_WORD}){{0,3}})?(?: ?/ ?| via ){_PHOTO_AGENCY}"
)


def credit_spans(text: str) -> list[tuple[int, int]]:
    """Where `text` names its agency or its writers."""
    spans = []
    if text.find("(", 0, _HEAD) >= 0:
        credit = _OPENING_CREDIT.match(text) or _AGENCY_BRACKET.search(text, 0, _HEAD)
        spans += [credit.span()] if credit else []
    if text.find("By", 0, _HEAD) >= 0 or text.find("BY", 0, _HEAD) >= 0:
        spans += [byline.span() for byline in _BYLINE.finditer(text, 0, _HEAD)]
    tail = max(len(text) - _TAIL, 0)
    if _may_close_with_credit(text[tail:]):
        spans += [credit.span() for credit in _CLOSING_CREDIT.finditer(text, tail)]
    return spans + _lists_of_contributors(text)


def _lists_of_contributors(text: str) -> list[tuple[int, int]]:
    """Lines such as "... contributed to this report". A long one must be mostly names."""
    spans, tail = [], max(len(text) - _CONTRIBUTORS_TAIL, 0)
    if text.find("contributed", tail) < 0:  # far quicker than the pattern
        return []
    for found in _CONTRIBUTED.finditer(text, tail):
        start = max(text.rfind("\n", tail, found.start()) + 1, tail)
        words = (line := text[start : found.start()]).split()
        capitals = sum(word[0].isupper() for word in words)
        if len(line) <= _SHORT_LINE or capitals > _MOSTLY * len(words):
            spans.append((start, found.end()))
    return spans


def _may_close_with_credit(tail: str) -> bool:
    return tail.rstrip().endswith(_SIGNATURES) or any(map(tail.__contains__, _CLOSING_HINTS))


def is_in_credit(text: str, start: int, end: int, credits: list[tuple[int, int]]) -> bool:
    """Whether a name lies in one of `credit_spans`, or in a credit anywhere else in the text."""
    if credits and any(low <= start < high for low, high in credits):
        return True
    before = text[max(start - _CREDIT_LENGTH, 0) : start]
    if ("/" in before or ":" in before or " by " in before) and _BEFORE_CREDITED.search(before):
        return True
    return _AFTER_CREDITED.match(text, end) is not None
