"""Finds the full names in the window for which a short name may stand."""

from streamlink.text.short_forms import in_story
from streamlink.values.evidence import Evidence, NameEvidence

_NEWEST = 8

Offer = tuple[Evidence, NameEvidence]


class ShortFormIndex:
    def __init__(self) -> None:
        self._offers: dict[str, list[Offer]] = {}

    def offers(self, short: str) -> list[Offer]:
        """Only the newest few, oldest first."""
        offers = self._offers.get(short)
        return offers[-_NEWEST:] if offers else []

    def add(self, evidence: Evidence) -> None:
        for form, name in _offered(evidence):
            self._offers.setdefault(form, []).append((evidence, name))

    def remove(self, evidence: Evidence) -> None:
        """Quick for the oldest article, which is the usual one."""
        for form, _ in _offered(evidence):
            offers = self._offers[form]
            if len(offers) == 1:
                del self._offers[form]
            else:
                place = 0
                while offers[place][0] is not evidence:
                    place += 1
                del offers[place]


def _offered(evidence: Evidence) -> list[tuple[str, NameEvidence]]:
    """An article that names the Senate too does not mean the Senate Finance Committee by it."""
    others = {name.key for name in evidence.names if name.entity}
    return [
        (form, name)
        for name in evidence.names
        if " " in name.key
        for form in in_story(name.key, name.type)
        if name.type == "PER" or form not in others
    ]
