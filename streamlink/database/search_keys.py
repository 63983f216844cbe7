"""The keys under which a name is filed, so that a search is a few short ranges of one index."""

from streamlink.text.name_key import name_key

TIERS = 6
_MOST_WORDS = 8
_LONGEST = 80


def search_key(text: str) -> str:
    return name_key(text[: 4 * _LONGEST])[:_LONGEST]


def search_keys(name: str) -> list[str]:
    """The name from each of its words on: "barack obama" and "obama"."""
    words = search_key(name).split()
    return [" ".join(words[first:]) for first in range(min(len(words), _MOST_WORDS))]


def tier_of(articles: int) -> int:
    """Each tier has eight times the articles of the one before, so an entity seldom moves.

    A search reads a little of each tier, and so finds the most named among any number of matches.
    """
    return min((articles.bit_length() + 1) // 3, TIERS - 1)
