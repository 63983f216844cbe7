"""What a KB stores about names and entities."""

from enum import IntFlag
from typing import Any, Literal

import msgspec
import numpy as np

from streamlink.values.kinds import KINDS
from streamlink.values.records import NameType

MAX_CANDIDATES = 48
MAX_IN_LINKS = 512
MAX_OUT_LINKS = 256
MAX_TERMS = 48

Gender = Literal["female", "male"]


class NameSource(IntFlag):
    """Where a name of an entity came from."""

    TITLE = 1
    REDIRECT = 2
    DISAMBIGUATION = 4
    ANCHOR = 8
    BOLD = 16
    INFOBOX = 32
    USER = 64
    # The rest are derived from titles and redirects.
    BASE_TITLE = 128  # "Paris" of "Paris, Texas" or "Paris (band)"
    LAST_WORDS = 256  # "Obama" of "Barack Obama"
    FIRST_WORDS = 512  # "Seattle" of "Seattle Mariners", "England" of "England cricket team"
    ACRONYM = 1024  # "BOJ" of "Bank of Japan"
    BARE_COMPANY = 2048  # "Paxar" of "Paxar Corporation"
    SHORT_PERSON = 4096  # "John Kennedy" of "John F. Kennedy"


# A name's record is an array of these rows, best first. `anchors` counts the links that use
# this name for the entity, `news_anchors` those of them in news items, and `in_links` all pages
# that link to it. Release 0.1 gave `sources` four bytes, so its KBs read as having no news.
CANDIDATE = np.dtype(
    [
        ("entity", "<u4"),
        ("anchors", "<u4"),
        ("in_links", "<u4"),
        ("sources", "<u2"),
        ("news_anchors", "<u2"),
    ]
)


class Entity(msgspec.Struct, array_like=True, omit_defaults=True, frozen=True, gc=False):
    """One entity. Its number is private to a KB generation; `id` is public.

    Numbers are scrambled, so the lowest numbers of a long link list are a fair sample of it.
    """

    id: str
    qid: str | None
    title: str
    description: str
    type: NameType | None  # None unless the page or the user says
    anchors: int  # all links to it
    lowercase_anchors: int  # those with no capital letter, which mark a common noun
    in_link_count: int
    out_link_count: int
    in_links: bytes  # ascending <u4, the lowest MAX_IN_LINKS: entities and news items
    out_links: bytes  # ascending <u4, at most MAX_OUT_LINKS, taken from the top of the page
    terms: bytes  # `streamlink.text.terms.pack_terms`, at most MAX_TERMS
    # The FACTS, each None unless the page or the user says. A record may end before any of them.
    kind: str | None = None  # a key of `streamlink.values.kinds.KINDS`
    country: str | None = None  # its English name
    gender: Gender | None = None
    birth_year: int | None = None  # negative before the common era
    death_year: int | None = None
    coordinates: tuple[float, float] | None = None  # latitude and longitude, in degrees
    ticker: str | None = None  # the symbol without its exchange
    news_anchors: int = 0  # those of its `anchors` that are in news items
    type_guess: bytes = b""  # as `streamlink.names.entity_types` gives it, if the build stored it

    @property
    def stated_type(self) -> NameType | None:
        """Its `type`, or else the one that its `kind` belongs to."""
        return self.type or KINDS.get(self.kind or "")


# The fields that say what an entity is. An `Entry` has them under the same names.
FACTS = ("kind", "country", "gender", "birth_year", "death_year", "coordinates", "ticker")


class WikiPassage(msgspec.Struct, array_like=True, frozen=True):
    """A passage of Wikipedia with its editors' links, kept for fitting a ranker."""

    source: int  # the number of its page or news item, as in its targets' `in_links`
    date: str | None  # set for a news item
    text: str  # one line of prose; or the heading of a table or list, then one line for each row
    links: list[tuple[int, int, int | None]]  # start, end, entity number or None for a red link


class KbInfo(msgspec.Struct, kw_only=True):
    """A generation's metadata, stored as info.json."""

    format: int
    name: str  # "enwiki-20260301"
    wiki: str  # "enwiki", the prefix of ids that are not QIDs
    generation: str
    language: str
    article_url: str | None  # an entity's URL is this plus its title
    entities: int
    names: int
    links: int
    link_sources: int  # pages and news items that have at least one link
    details: dict[str, Any] = {}


def term_text(title: str, description: str, *body: str) -> str:
    """The text whose terms describe an entity. Repeating a part gives it more weight."""
    return "\n".join((title, title, title, description, description, *body))


def language_warning(language: str) -> str | None:
    """What to tell whoever builds or links with a KB in this language."""
    if language == "en":
        return None
    return (
        f"The KB's language is {language}, but the built-in tagger, the ranker and the rules for "
        "names are made for English. Expect many wrong links, and English articles to be skipped. "
        "Give --ner a spaCy pipeline for that language, or use simplewiki or enwiki."
    )
