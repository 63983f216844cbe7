"""How news writes a company's ticker after its name."""

import re
from typing import NamedTuple

from streamlink.text.english.subjects.attributes import EXCHANGES

_SYMBOL = r"(?P<symbol>[A-Z0-9]{1,8})[a-z]{0,2}"
_SUFFIX = r"(?:[.-][A-Za-z]{1,3})"  # a class of shares, or Reuters' code of an exchange
_LISTING = rf"(?i:{EXCHANGES}|otc|tsx-v|cse|aim|lon|epa|etr|xetra|hkg)[\w -]{{0,22}}: ?"
_ANGLED = re.compile(rf"<(?!(?:P|BR|HR|\d+)>){_SYMBOL}{_SUFFIX}{{0,2}}>")  # <BA.N>, but not HTML
_CODED = re.compile(rf"\((?![UDN]\.[SKNCYJ]\)){_SYMBOL}\.[A-Z]{{1,2}}\)")  # (BA.N), but not (U.S)
_LISTED = re.compile(rf"\({_LISTING}{_SYMBOL}{_SUFFIX}?(?:[;,/ ][^()\n]{{0,60}})?\)")  # (NYSE: BA)
# Looking for one character is many times faster than searching for a pattern.
_BRACKETED = (("<", _ANGLED), ("(", _CODED), ("(", _LISTED))
_CHANGE = re.compile(r", [+\-−]\d+\.\d+%")  # BA, +1.01%
# Reuters' codes of the main exchanges. Without brackets, only these make a ticker: SIEGn.DE
_EXCHANGE = re.compile(
    r"\.(?:[NOLFSTVJ]|OQ|DE|PA|AS|MI|MC|ST|OL|CO|HE|BR|VI|LS|HK|SS|SZ|KS|TW|AX|NZ|TO|NS|BO|SI|SA|MX)"
    r"\b(?![.-]\w|['’])"
)
_BARE = re.compile(r"(?<= )(?P<symbol>[A-Z0-9]{2,8})[a-z]{0,2}\.[A-Z]+\Z")
_QUOTED = re.compile(rf"(?<= ){_SYMBOL}{_SUFFIX}?\Z")
_GAP = re.compile(r"(?:['’]s?|,)?\s{0,2}\Z")
_INDEX = re.compile(r"(?:\b(?:[Ii]ndex|Average|Composite|futures)|\d\d)\Z")


class Ticker(NamedTuple):
    name_end: int  # where the name before it ends, if there is one
    start: int
    end: int
    symbol: str  # empty for an index's


def find_tickers(text: str) -> list[Ticker]:
    found = [
        match for mark, pattern in _BRACKETED if mark in text for match in pattern.finditer(text)
    ]
    if "%" in text:
        ends = (change.start() for change in _CHANGE.finditer(text))
        found += filter(None, (_QUOTED.search(text, max(end - 16, 0), end) for end in ends))
    for code in _EXCHANGE.finditer(text):
        bare = _BARE.search(text, max(code.start() - 12, 0), code.end())
        if bare and not _CHANGE.match(text, code.end()):
            found.append(bare)
    tickers = []
    for match in found:
        start, symbol = match.span()[0], match["symbol"]
        gap = _GAP.search(text, max(start - 4, 0), start)
        # "Germany's DAX, +0.5%" has a name, and no ticker.
        if gap and (match.re not in (_QUOTED, _BARE) or gap[0] == " "):
            is_index = _INDEX.search(text, max(gap.start() - 12, 0), gap.start())
            tickers.append(Ticker(gap.start(), start, match.end(), "" if is_index else symbol))
    return sorted(tickers) if len(tickers) > 1 else tickers


def symbol_of(ticker: str) -> str:
    """The "BA" of "BA.N", without an exchange's code or a class of shares."""
    return ticker.upper().partition(".")[0]
