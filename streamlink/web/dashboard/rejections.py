"""What the dashboard may say of a dead letter: nothing of its content.

Nobody can know whether an unreadable record was under embargo, or whether its article has been
withdrawn since. The letter's own reason may quote the record, so that is left out too.
"""

from streamlink.stream.dead_letters.letters import unwrap
from streamlink.values.records import DeadLetter
from streamlink.web.dashboard.overview import Rejection

_KEY_LENGTH = 200
_REASONS = {
    "unreadable": "It cannot be read as an article.",
    "embargoed": "It is under embargo.",
    "too-large": "Its result is too large for the broker.",
    "failed": "Linking it failed.",
}


def rejection(letter: DeadLetter) -> Rejection:
    key, value = letter["key"], unwrap(letter["value"])
    return Rejection(
        kind=letter["kind"],
        reason=_REASONS[letter["kind"]],
        rejected_at=letter["rejected_at"],
        embargoed_until=letter.get("embargoed_until"),
        origin=letter["origin"],
        key=None if key is None else key["data"][:_KEY_LENGTH],
        size=None if value is None else len(value),
    )
