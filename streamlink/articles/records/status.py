"""Whether an item may be published, must wait, or is withdrawn."""

from collections.abc import Callable, Mapping
from typing import Any

from streamlink.articles.errors import BadArticle, Embargoed
from streamlink.articles.records.dates import read_date, write_date
from streamlink.values.revision import Status

_NO = ("", "none", "null", "nan", "false", "no", "0")
_YES = ("true", "yes", "1")
_WITHDRAWN = ("canceled", "cancelled", "withdrawn", "killed")


def status_of(
    fields: Mapping[str, Any], clock: Callable[[], float]
) -> tuple[Status, Embargoed | None]:
    """The status, and for a held item the error to raise. An unreadable embargo holds it."""
    if _is_withdrawn(fields):
        return "withdrawn", None
    pubstatus, embargo = _word(fields.get("pubstatus")), fields.get("embargoed")
    status: Status = "withheld" if pubstatus == "withheld" else "embargoed"
    if pubstatus == "embargoed" and _word(embargo) in _NO:
        embargo = True
    if status == "withheld" or _word(embargo) in _YES:
        return status, Embargoed(f"{status} until further notice")
    if _word(embargo) not in _NO:
        try:
            end = read_date(embargo)
        except ValueError as error:
            return status, Embargoed(f"embargoed until {embargo!r:.80}, which {error}")
        if end.timestamp() > clock():
            return status, Embargoed(f"embargoed until {write_date(end)}", write_date(end))
    return "usable", None


def hold_in(fields: Mapping[str, Any], clock: Callable[[], float]) -> dict[str, Any]:
    """The fields that hold an item back or withdraw it. Empty if it may be published."""
    if status_of(fields, clock)[0] == "usable":
        return {}
    return {
        name: fields[name] for name in ("pubstatus", "embargoed", "withdrawn") if name in fields
    }


def is_flag(value: Any) -> bool:
    return _word(value) in _YES + _NO


def _is_withdrawn(fields: Mapping[str, Any]) -> bool:
    if _word(fields.get("pubstatus")) in _WITHDRAWN:
        return True
    flag = _word(fields.get("withdrawn"))
    if flag not in _NO and flag not in _YES:
        raise BadArticle(f"`withdrawn` must be true or false, not {fields['withdrawn']!r:.40}")
    return flag in _YES


def _word(value: Any) -> str:
    """A keyword in any case, without the `stat:` of a NewsML code."""
    return str(value).strip(" .").lower().removeprefix("stat:")
