"""Dates as news sources write them, through dateutil. No zone means UTC."""

import re
from datetime import UTC, datetime, timedelta

import orjson

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# An abbreviation with several common meanings, such as IST, is left out and so refused.
_ZONE_HOURS = {
    **{"UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8},
    **{"PDT": -7, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "MET": 1, "MEZ": 1, "CEST": 2},
    **{"MEST": 2, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "JST": 9},
    **{"KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
# A number, unless its digits spell a day, or a day and a time, such as 202603020915.
_EPOCH_TIME = re.compile(r"(?!(?:19|20)\d{6}(?:\d{4}|\d{6})?$)\d+(?:\.\d*)?(?:e\+?\d+)?", re.I)
_DAY_OR_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d")
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[-+])")  # dateutil would reverse the offset's sign
_UNREADABLE = "is not ISO 8601, RFC 822 or epoch time"


def read_date(value: object) -> datetime:
    """The moment in UTC. Raises ValueError, whose message says what is wrong with the value."""
    text = str(value).strip()
    numbers = text[4:5] != "-" and _DAY_OR_MONTH.match(text)
    if numbers and numbers[2] != "." and 12 >= int(numbers[1]) != int(numbers[3]) <= 12:
        raise ValueError("could have the day or the month first; write it as YYYY-MM-DD")
    try:
        moment = _read(text, day_first=bool(numbers))
        if moment.tzinfo:
            return moment.astimezone(UTC)
        return datetime.combine(moment, moment.time(), UTC)  # faster than `replace`
    except (ValueError, KeyError, ArithmeticError):
        raise ValueError(_UNREADABLE) from None


def is_date(value: object) -> bool:
    try:
        return bool(read_date(value))
    except ValueError:
        return False


def write_date(moment: datetime) -> str:
    """ISO 8601 for a moment in UTC."""
    return orjson.dumps(moment, option=orjson.OPT_UTC_Z)[1:-1].decode()  # faster than `isoformat`


def epoch_seconds(number: float) -> float:
    """Epoch time in seconds, from seconds, milliseconds, microseconds or nanoseconds."""
    while 1e11 <= number < 1e20:  # the year 5138 in seconds, but 1973 in milliseconds
        number /= 1000
    return number


def _read(text: str, day_first: bool) -> datetime:
    if text[4:5] == "-":  # the usual form, which this reads far faster
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    if _EPOCH_TIME.fullmatch(text) and float(text) >= 1e8:  # less is a year or a day's number
        return _EPOCH + timedelta(seconds=epoch_seconds(float(text)))
    from dateutil.parser import parse

    text = _ZONE_BEFORE_OFFSET.sub("", text[:80].upper())
    first, second = (
        parse(text, default=default, dayfirst=day_first, tzinfos=_offset)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if first != second:  # the year, the month or the day is missing
        raise ValueError(text)
    return first


def _offset(zone: str | None, offset: int | None) -> int:
    return offset if offset is not None else _ZONE_HOURS[zone or "UT"] * 3600
