"""Finds the full names in the window for which a short name may stand."""

from functools import lru_cache

from streamlink.text.english.name_words import COMPANY_SUFFIXES, CONNECTORS, PERSON_SUFFIXES
from streamlink.text.short_forms import acronyms, without_suffixes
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
        if " " in name.key and name.type != "LOC"
        for form in _short_forms(name.key, name.type)
        if name.type == "PER" or form not in others
    ]


@lru_cache(maxsize=1 << 15)
def _short_forms(key: str, kind: str) -> tuple[str, ...]:
    """Acronyms are in capitals. Adjectives are left out: "Rwandan" is not "Rwandan Hutu"."""
    if not key[0].isalnum():  # a given span of spaces or punctuation is its own key
        return ()
    if kind == "PER":
        words = without_suffixes(key, PERSON_SUFFIXES).split()
        forms = [words[-1], words[0], " ".join(words[-2:]), f"{key[0]} {words[-1]}"]
    else:
        bare = without_suffixes(key, COMPANY_SUFFIXES)
        words = bare.split()
        forms = [initials.upper() for initials in sorted(acronyms(bare))]
        if kind == "ORG":
            forms += [bare, words[0], " ".join(words[:2])]
        if len(words) > (1 if kind == "ORG" else 2) and words[-2] not in CONNECTORS:
            forms.append(words[-1])
    return tuple(
        form for form in dict.fromkeys(forms) if form != key and (len(form) > 2 or form.isupper())
    )
