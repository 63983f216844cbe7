"""Whether an item may be published, must wait, or is withdrawn."""

from collections.abc import Callable, Mapping
from typing import Any

from streamlink.articles.dates import read_date, write_date
from streamlink.articles.errors import BadArticle, Embargoed

_NO = ("", "none", "null", "nan", "false", "no", "0")
_YES = ("true", "yes", "1")
_WITHDRAWN = ("canceled", "cancelled", "withdrawn", "killed")


def is_withdrawn(fields: Mapping[str, Any]) -> bool:
    if _word(fields.get("pubstatus")) in _WITHDRAWN:
        return True
    flag = _word(fields.get("withdrawn"))
    if flag not in _NO and flag not in _YES:
        raise BadArticle(f"`withdrawn` must be true or false, not {fields['withdrawn']!r:.40}")
    return flag in _YES


def check_released(fields: Mapping[str, Any], clock: Callable[[], float]) -> None:
    """Raises Embargoed unless the item may be published now. Any doubt holds it back."""
    state = "withheld" if _word(fields.get("pubstatus")) == "withheld" else "embargoed"
    embargo = fields.get("embargoed")
    if _word(embargo) in _YES:
        raise Embargoed(f"{state} until further notice")
    if _word(embargo) not in _NO:
        try:
            end = read_date(embargo)
        except ValueError as error:
            raise Embargoed(f"{state} until {embargo!r:.80}, which {error}") from None
        if end.timestamp() > clock():
            raise Embargoed(f"{state} until {write_date(end)}", write_date(end))
    if state == "withheld":
        raise Embargoed("withheld until further notice")


def _word(value: Any) -> str:
    """A keyword in any case, without the `stat:` of a NewsML code."""
    return str(value).strip(" .").lower().removeprefix("stat:")
