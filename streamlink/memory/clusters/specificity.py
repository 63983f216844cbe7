"""How likely a cluster's name is to be one whole name, of one thing.

The tagger's mistakes are spans that stop early or run into the next name. Some forms of name show
where they end, and so are seldom such a mistake. Any other needs a stronger burst to be listed.
"""

from collections.abc import Sequence

from streamlink.text.english.name_words import (
    CONNECTORS,
    HONORIFICS,
    INSTITUTIONS,
    PARTICLES,
    PERSON_SUFFIXES,
)
from streamlink.text.generic_names import (
    is_generic_body,
    is_generic_word,
    is_in_common_words,
    is_unknown,
)
from streamlink.text.name_variants import has_company_suffix
from streamlink.values.records import NilCluster

# The share of its score that a burst keeps.
_WHOLE, _LIKELY, _DOUBTFUL, _VAGUE, _GENERIC = 1.0, 0.5, 0.1, 0.03, 0.01
_NO_NAMES = PARTICLES | PERSON_SUFFIXES  # after the first word, which may be "Al" or "Ben"
_SHORTEST_ACRONYM = 3


class Specificity:
    """Judges a name by its form, and against the names of the other clusters."""

    def __init__(self, records: Sequence[NilCluster]) -> None:
        self._largest: dict[str, int] = {}  # the most articles of a cluster with a name or alias
        for record in sorted(records, key=lambda each: each["articles"]):
            for name in (record["name"], *record["aliases"]):
                self._largest[name.lower()] = record["articles"]

    def __call__(self, record: NilCluster) -> float:
        """From 0 to 1."""
        name = record["name"].lower()
        words = name.replace(",", " ").split()
        if not words or is_generic_word(name) or is_generic_body(name):
            return _GENERIC
        if record["type"] == "PER":
            return self._of_person(words, record)
        parts = name.split(" and ") if " and " in name else []
        if any(" " in part and self._has_larger(part, record) for part in parts):
            return _DOUBTFUL  # two names of a list
        return _of_thing(name, words, record)

    def _of_person(self, words: list[str], record: NilCluster) -> float:
        """A name of over two words must end in a surname that its articles use for nobody else."""
        first, *rest = (word.rstrip(".") for word in words)
        names = [] if first in HONORIFICS else [first]
        names += [word for word in rest if word not in _NO_NAMES]
        if len(names) < 2 or len(names[-1]) == 1:  # an initial is no surname
            return _VAGUE
        if _has_label(record["name"]):
            return _DOUBTFUL
        if sum(len(word) > 1 for word in names) <= 2:
            return _WHOLE
        is_used = names[-1] in map(str.lower, record["aliases"])
        return _WHOLE if is_used and not self._has_larger(names[-1], record) else _DOUBTFUL

    def _has_larger(self, name: str, record: NilCluster) -> bool:
        return self._largest.get(name, 0) > record["articles"]


def _has_label(name: str) -> bool:
    """Whether a word stands out in capitals, as a rank, a code or a button's text would be."""
    words = [word for word in name.split() if word.isalpha() and word.lower() not in _NO_NAMES]
    return not name.isupper() and any(w.isupper() and len(w) >= _SHORTEST_ACRONYM for w in words)


def _of_thing(name: str, words: list[str], record: NilCluster) -> float:
    """A legal form, an acronym or a word such as "Agency" closes a name. A new word opens one."""
    initials = "".join(word[0] for word in words if word not in CONNECTORS).upper()
    is_abbreviated = len(initials) >= _SHORTEST_ACRONYM and initials in record["aliases"]
    if is_abbreviated or has_company_suffix(name):
        return _WHOLE
    head = name.partition(" of ")[0].partition(" for ")[0].rpartition(" ")[2]
    is_body = record["type"] == "ORG" and head in INSTITUTIONS and len(words) > 2
    if is_in_common_words(name):
        return _LIKELY if is_body and head == words[-1] else _VAGUE  # not "Ministry of Trade"
    if is_body:
        return _WHOLE
    is_coined = len(words) <= 2 and record["name"].istitle() and is_unknown(words[0])
    return _LIKELY if is_coined else _DOUBTFUL
