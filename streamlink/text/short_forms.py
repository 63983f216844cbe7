"""The ways in which a name is shortened, and which of them each stage trusts.

Everything here works on name keys. An acronym comes in capitals where only a name in capitals may
stand for it.
"""

from collections.abc import Iterable

from streamlink.text.english.endings import singulars
from streamlink.text.english.name_words import (
    COMPANY_SUFFIXES,
    CONNECTORS,
    PARTICLES,
    PERSON_SUFFIXES,
    PLACE_SUFFIXES,
)
from streamlink.values.records import NameType

_MOST_WORDS = 24  # a longer name has no short forms, whose total length grows as its square
_SUFFIXES = {"PER": PERSON_SUFFIXES, "LOC": PLACE_SUFFIXES}


def without_suffixes(key: str, suffixes: frozenset[str]) -> str:
    """Drops trailing words such as "corp" or "jr", but never the first word."""
    head, _, last = key.rpartition(" ")
    while head and last in suffixes:
        key = head
        head, _, last = key.rpartition(" ")
    return key


def acronyms(key: str) -> set[str]:
    """The initials of a name of several words, with and without its connectors or its suffix."""
    words = key.split()
    forms = _initials(words)
    if words and words[-1] in COMPANY_SUFFIXES:
        forms += _initials(without_suffixes(key, COMPANY_SUFFIXES).split())
    return {initials for initials in forms if len(initials) > 1}


def _initials(words: list[str]) -> list[str]:
    forms = ["".join([word[0] for word in words])]
    if not CONNECTORS.isdisjoint(words):
        forms.append("".join([word[0] for word in words if word not in CONNECTORS]))
    return forms


def beginnings(words: list[str], counts: Iterable[int]) -> list[str]:
    """The first so many words, unless a number follows: "Formula" is not "Formula 1"."""
    return [" ".join(words[:n]) for n in counts if 0 < n < len(words) and not words[n].isdigit()]


def endings(words: list[str], counts: Iterable[int], *, after_connector: bool = False) -> list[str]:
    """The last so many words. By default they follow no connector: China is not Bank of China."""
    return [
        " ".join(words[-n:])
        for n in counts
        if 0 < n < len(words) and (after_connector or words[-n - 1] not in CONNECTORS)
    ]


def surnames(words: list[str]) -> list[str]:
    """The last word, the last two, and "von der Leyen"."""
    counts = (1, 2, 3) if len(words) > 3 and words[-3] in PARTICLES else (1, 2)
    return [" ".join(words[-n:]) for n in counts if n < len(words)]


def without_middle_names(words: list[str]) -> list[str]:
    return [f"{words[0]} {words[-1]}"] if len(words) > 2 else []


def in_article(key: str, name_type: NameType) -> tuple[str, ...]:
    """The keys by which an article may refer again to a name that it has given in full."""
    bare, words = _bare(key, name_type)
    every_count = range(1, len(words))
    forms = [bare]
    if name_type == "PER":
        forms += [*surnames(words), *words[:1], *without_middle_names(words)]
        forms += words[-2:-1] if len(words) > 2 else []  # the first of two Spanish surnames
    elif name_type == "LOC":
        forms = forms if key.count(" ") > 2 else []  # "New York" is not "New York City"
    elif words:
        forms += [initials.upper() for initials in sorted(acronyms(key))]
        if name_type == "ORG":
            # "Commons" may be the House of Commons. The ranker gets to doubt such a form.
            forms += beginnings(words, every_count)
            forms += endings(words, every_count, after_connector=True)
    return tuple([form for form in dict.fromkeys(forms) if form != key and len(form) > 1])


def in_story(key: str, name_type: NameType) -> tuple[str, ...]:
    """The fewer keys by which another article of the same story may refer to it.

    A given name is not among them: too many people share one.
    """
    bare, words = _bare(key, name_type)
    if not words or name_type == "LOC":
        return ()
    if name_type == "PER":
        forms = [bare, *surnames(words), f"{key[0]} {words[-1]}"]
    else:
        forms = [initials.upper() for initials in sorted(acronyms(bare))]
        if name_type == "ORG":
            forms += [bare, *beginnings(words, (1, 2))]
        if name_type == "ORG" or len(words) > 2:  # "Rwandan Hutu" is not "Hutu"
            forms += endings(words, (1,))
    distinct = dict.fromkeys(forms)
    return tuple([form for form in distinct if form != key and (len(form) > 2 or form.isupper())])


def in_kb(key: str, is_person: bool) -> list[str]:
    """The keys under which a KB may hold the entity, if it lacks the name itself."""
    words = without_suffixes(key, COMPANY_SUFFIXES).split()
    count = len(words)
    if is_person and count < 3:
        return []  # "Ivanka Trump" is not "Trump"
    forms = singulars(key)
    forms += [*without_middle_names(words), *endings(words, [count - 1])]
    forms += beginnings(words, [count - 1])
    if count > 3:
        forms += [*endings(words, [2 if is_person else count - 2]), *beginnings(words, [count - 2])]
    return forms


def is_short_for(short: list[str], long: list[str]) -> bool:
    """Whether some words are the first or the last of more words, or their acronym."""
    key, count = " ".join(short), [len(short)]
    if short[0] in long and (key in beginnings(long, count) or key in endings(long, count)):
        return True
    return len(short) == 1 and key in acronyms(" ".join(long))


def _bare(key: str, name_type: NameType) -> tuple[str, list[str]]:
    """The key without its suffixes, and the words of that."""
    if key.count(" ") >= _MOST_WORDS or not key[:1].isalnum():  # a span of spaces is its own key
        return key, []
    bare = without_suffixes(key, _SUFFIXES.get(name_type, COMPANY_SUFFIXES))
    return bare, bare.split()
