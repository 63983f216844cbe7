"""How much an article is about each of its entities."""

import re

from streamlink.linking.coreference.mention_groups import ArticleNames

_HEAD, _TAIL = 240, 400
_LEAD = 300  # characters over which the weight of a first mention halves
_AGENCY_BRACKET = re.compile(r"\((?:[A-Z][\w.&/-]* ?){1,4}\)(?=\s*(?:[-–—―:]|$))", re.M)
_OPENING_CREDIT = re.compile(r"\s*\((?:[A-Z][\w.&/-]* ?){1,3}\)")
_WORD = r"(?:[A-Z][\w.'’-]*|and|for|the|of|de|van)"
_BYLINE = re.compile(rf"^[ \t]*(?:By|BY)(?:[ ,|/]+{_WORD})+(?=[ \t]*(?:[\r\n(|–—-]|$))", re.M)
_CLOSING_CREDIT = re.compile(
    r"(?:\(|^|; )(?:Additional r|R)eporting by .*|(?:Editing|Writing|Edited) by .*"
    r"|^.{0,200} contributed (?:reporting|to this).*|(?:©|Copyright ).*"
    r"|^\s*(?:Reuters?|REUTERS?|AFP|AP)\s*\Z",
    re.M,
)
_CLOSING_HINT = re.compile(
    r"ing by |ed by |contributed |©|Copyright |(?:Reuters?|REUTERS?|AF?P)\s*\Z"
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
    if _CLOSING_HINT.search(text, tail):
        spans += [credit.span() for credit in _CLOSING_CREDIT.finditer(text, tail)]
    return spans


def name_weights(found: ArticleNames) -> list[float]:
    """Each name's weight: 1 a mention, 2 in the title, and up to 2 more for coming early."""
    weights = [0.0] * len(found.names)
    first = found.title_mentions
    mentions = list(zip(found.starts[first:], found.name_of[first:], strict=True))
    for start, end in credit_spans(found.text):
        mentions = [mention for mention in mentions if not start <= mention[0] < end]
    for start, name in mentions:
        weights[name] += 1 if weights[name] else 1 + 2 * _LEAD / (_LEAD + start)
    for name in found.name_of[:first]:
        weights[name] += 2
    return weights
