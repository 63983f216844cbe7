"""Dates as news sources write them. No zone means UTC."""

import re
from datetime import UTC, datetime, timedelta, timezone

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_ZONE_HOURS = {
    **dict.fromkeys(("z", "ut", "utc", "gmt"), 0),
    **{"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
    **{"bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3, "hkt": 8, "sgt": 8},
    **{"jst": 9, "kst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
}
_DAY_FORMS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?[ -](?P<month>[a-z]+)[.,]?[ -](?P<year>\d{4}|\d\d)",
    r"(?P<month>[a-z]+)\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    r"(?P<day>\d\d?)(?P<either_order>[-/])(?P<month>\d\d?)[-/](?P<year>\d{4})",
)
_CLOCK = (
    r"(?:(?:,? (?:at )?|t)?(?P<hour>\d\d?):?(?P<minute>\d\d)(?::?(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]\.?m\.?)?)?"
    r" ?(?P<zone>[a-z]+)? ?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?(?: \(.*\))?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ?)?"
_COMPACT = re.compile(r"(?:19|20)\d{6}(?:\d{6})?")
_NUMBER = re.compile(r"\d+(?:\.\d*)?(?:e\+?\d+)?")
_LONGEST = 80


def read_date(value: object) -> datetime:
    """The moment in UTC. Raises ValueError, whose message says what is wrong with the value."""
    try:
        moment = _read(value)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except _Ambiguous:
        raise
    except (ValueError, KeyError, OverflowError):
        raise ValueError("is not ISO 8601, RFC 822 or epoch time") from None


def write_date(moment: datetime) -> str:
    """ISO 8601 for a moment in UTC."""
    return moment.isoformat()[:-6] + "Z"


def epoch_seconds(number: float) -> float:
    """Epoch time in seconds, from seconds, milliseconds, microseconds or nanoseconds."""
    for _ in range(3):
        if number >= 1e11:  # the year 5138 in seconds, but 1973 in milliseconds
            number /= 1000
    return number


class _Ambiguous(ValueError):
    pass


def _read(value: object) -> datetime:
    if isinstance(value, datetime):
        return value
    text = str(value)
    if text[4:5] == "-":
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    if len(text) > _LONGEST:
        raise ValueError(text)
    text = " ".join(text.lower().split())
    if _NUMBER.fullmatch(text) and not _COMPACT.fullmatch(text):
        if float(text) < 1e8:  # a year or a spreadsheet's day number, rather than early 1970
            raise ValueError(text)
        return _EPOCH + timedelta(seconds=epoch_seconds(float(text)))
    for day_form in _DAY_FORMS:
        if match := re.fullmatch(_WEEKDAY + day_form + _CLOCK, text):
            return _assemble(match.groupdict(""))
    raise ValueError(text)


def _assemble(parts: dict[str, str]) -> datetime:
    year, day = int(parts["year"]), int(parts["day"])
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTH_NUMBERS[parts["month"]]
    if len(parts["year"]) == 2:
        year += 2000 if year < 70 else 1900
    if "either_order" in parts and day <= 12 and day != month:
        if month <= 12:
            raise _Ambiguous("could have the day or the month first; write it as YYYY-MM-DD")
        day, month = month, day
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"][0] == "p" else 0)
    minute = datetime(year, month, day, hour, int(parts["minute"] or 0), tzinfo=_zone(parts))
    return minute + timedelta(seconds=float(parts["second"] or 0))


def _zone(parts: dict[str, str]) -> timezone:
    if parts["sign"]:
        offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
        return timezone(-offset if parts["sign"] == "-" else offset)
    return timezone(timedelta(hours=_ZONE_HOURS[parts["zone"] or "utc"]))
