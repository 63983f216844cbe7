"""Finds the full names in the window for which a short name may stand."""

from streamlink.text.short_forms import in_story
from streamlink.values.evidence import Evidence, NameEvidence

_NEWEST = 8

FullName = tuple[Evidence, NameEvidence]  # an article, and one of its names


class ShortFormIndex:
    def __init__(self) -> None:
        self._full_names: dict[str, list[FullName]] = {}

    def full_names(self, short: str) -> list[FullName]:
        """Only the newest few, oldest first."""
        found = self._full_names.get(short)
        return found[-_NEWEST:] if found else []

    def add(self, evidence: Evidence) -> None:
        for form, name in _short_forms_in(evidence):
            self._full_names.setdefault(form, []).append((evidence, name))

    def remove(self, evidence: Evidence) -> None:
        """Quick for the oldest article, which is the usual one."""
        for form, _ in _short_forms_in(evidence):
            found = self._full_names[form]
            del found[next(place for place, each in enumerate(found) if each[0] is evidence)]
            if not found:
                del self._full_names[form]


def _short_forms_in(evidence: Evidence) -> list[tuple[str, NameEvidence]]:
    """Each short form with its full name.

    A form that is a linked name of the same article is left out, unless it is a person's. An
    article that also names the Senate does not mean the Senate Finance Committee by it.
    """
    others = {name.key for name in evidence.names if name.entity}
    return [
        (form, name)
        for name in evidence.names
        if " " in name.key
        for form in in_story(name.key, name.type)
        if name.type == "PER" or form not in others
    ]
