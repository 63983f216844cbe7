"""Chooses a cluster's name and aliases from the spellings that its articles wrote."""

from collections.abc import Iterable

from streamlink.text.english.name_words import HONORIFICS
from streamlink.text.generic_names import is_generic_word
from streamlink.values.records import NameType

_MOST_ALIASES = 8
_WELL_ATTESTED = 10  # articles with one spelling
# How many articles with a short form one article with a full form outweighs.
_FULL_FORM, _FULL_FORM_OF_PERSON = 3.5, 12
_IN_CAPITALS = 0.4  # headlines write every name so


def commonest_full_form(spellings: Iterable[str], support: dict[str, int], kind: NameType) -> str:
    """`support` counts the articles that wrote each spelling. On a tie, the first wins."""

    def weight(spelling: str) -> float:
        articles = support.get(spelling, 0) * (_IN_CAPITALS if spelling.isupper() else 1)
        first, _, rest = spelling.partition(" ")
        if not rest or (kind == "PER" and first.rstrip(".").lower() in HONORIFICS):
            return articles
        return articles * (_FULL_FORM_OF_PERSON if kind == "PER" else _FULL_FORM)

    return max(dict.fromkeys(spellings), key=weight)


def aliases_of(name: str, support: dict[str, int], kind: NameType) -> tuple[str, ...]:
    """The commonest other spellings, but for those that mean it only within their own article."""
    if len(support) <= 1:
        return ()
    given_name = name.partition(" ")[0].lower()

    def is_alias(spelling: str) -> bool:
        word = spelling.lower()
        if " " not in name or spelling.isupper():
            return spelling != name
        return spelling != name and not (
            word == given_name if kind == "PER" else is_generic_word(word)
        )

    commonest = sorted(support, key=support.__getitem__, reverse=True)
    if support[commonest[0]] >= _WELL_ATTESTED:  # a spelling of one article is then an accident
        commonest = [spelling for spelling in commonest if support[spelling] > 1]
    return tuple(filter(is_alias, commonest))[:_MOST_ALIASES]
