"""The table of mending rules, in the order in which they apply."""

from collections.abc import Callable
from re import Pattern
from typing import NamedTuple

from streamlink.names.known_names import KnownNames as Known
from streamlink.names.mending import repairs
from streamlink.names.mending.repairs import Repair, cut, drop, extend, join, join_person
from streamlink.names.mending.site import Cue, Site, Typing
from streamlink.text.english import name_edges as english
from streamlink.values.records import NAME_TYPES, NameType


class Rule(NamedTuple):
    """A repair, and the conditions that must all hold for it."""

    mend: Callable[[Site, Cue], Repair]
    before: tuple[str, ...] = ()  # one of these stands just before the name
    starts: Pattern[str] | None = None  # matches at the start of the name
    gap: Pattern[str] | None = None  # matches from a space or a mark inside the name
    then: Pattern[str] | None = None  # matches at the end of the name
    between: tuple[str, ...] = ()  # one of these is all that stands before the next name
    types: tuple[NameType, ...] = NAME_TYPES
    unless: Callable[[Known, str], bool] | None = None  # is asked about the name
    only_if: Callable[[Known, str], bool] | None = None  # is asked about the new name
    typing: Typing | None = None  # by default, that of the name


_PER: tuple[NameType, ...] = ("PER",)
_NOT_PER: tuple[NameType, ...] = ("ORG", "LOC", "MISC")
_ORG_OR_MISC: tuple[NameType, ...] = ("ORG", "MISC")

_NOT_NAMES = (
    Rule(drop, starts=english.PARTY_TAG),
    Rule(repairs.drop_before_famous, starts=english.PARTY_LETTER, unless=Known.is_name),
    Rule(drop, starts=english.LONE_TITLE, then=english.THEN_NAME),
    Rule(extend, starts=english.LONE_LETTER, then=english.THEN_AND_LETTER),
    Rule(drop, starts=english.LONE_LETTER),
    Rule(drop, starts=english.PAGE_LABEL, types=_NOT_PER),
    Rule(drop, starts=english.TABLE_LABELS),
    Rule(drop, starts=english.ROW_LABEL, then=english.THEN_FIGURE),
    Rule(drop, starts=english.RATING_OR_SECTION, unless=Known.is_title),
    Rule(drop, starts=english.AGENCY, then=english.THEN_NOTHING, unless=Known.is_mostly_name),
    Rule(drop, starts=english.CURRENCY, then=english.THEN_AMOUNT),
    Rule(drop, before=english.BEFORE_PORTFOLIO, types=_ORG_OR_MISC, unless=Known.is_mostly_name),
    Rule(
        repairs.keep_famous_start,
        then=english.THEN_MINISTER,
        types=("ORG",),
        unless=Known.is_mostly_name,
        typing="alone",
    ),
    Rule(drop, before=english.BEFORE_HANDLE, unless=Known.is_name),
)
_TRIMS = (
    Rule(cut, gap=english.TRAILING_LABELS),
    Rule(cut, starts=english.LEADING_TITLES, types=_PER, unless=Known.is_name),
    Rule(
        cut,
        gap=english.TRAILING_TITLE,
        then=english.THEN_NAME,
        unless=Known.is_title,
        typing="alone",
    ),
    Rule(cut, starts=english.LEADING_PRONOUN, types=_PER, unless=Known.is_name),
    Rule(
        cut,
        gap=english.OFFICE_OF_PLACE,
        unless=Known.is_name,
        only_if=Known.is_famous,
        typing="alone",
    ),
    Rule(cut, gap=english.TRAILING_DAY, unless=Known.is_name),
    Rule(cut, gap=english.TRAILING_NUMBER, then=english.THEN_MORE_FIGURES),
)
_SPLITS = (
    Rule(cut, gap=english.DATELINE_CITY, then=english.THEN_AGENCY, typing="alone"),
    Rule(repairs.add_next, then=english.THEN_DATELINE_STATE, typing="place"),
    Rule(
        repairs.split_after_famous, gap=english.PARTY_MEMBERS, unless=Known.is_title, typing="alone"
    ),
    Rule(repairs.split_after_title, gap=english.RUN_ON, unless=Known.is_name, typing="alone"),
    Rule(repairs.split_before_title, gap=english.RUN_IN, unless=Known.is_name, typing="alone"),
    Rule(repairs.split_joined, gap=english.JOINER, typing="alone"),
)
_JOINS = (
    Rule(join_person, then=english.THEN_PARTICLE, types=_PER),
    Rule(join_person, then=english.THEN_NICKNAME, types=_PER),
    Rule(repairs.join_at_cue, starts=english.PLACE_NOUN, then=english.THEN_OF, typing="alone"),
    Rule(
        repairs.join_cause,
        gap=english.BODY_WITH_CAUSE,
        then=english.THEN_FOR,
        types=("ORG",),
        unless=Known.is_name,
    ),
    Rule(join, between=(" ",), then=english.THEN_NO_TITLE, only_if=Known.is_name, typing="alone"),
    Rule(join, between=english.CONNECTORS, types=("ORG",), only_if=Known.is_title, typing="alone"),
)
_EXTENSIONS = (
    Rule(extend, starts=english.SPACED_INITIALS, then=english.THEN_DOT),
    Rule(extend, starts=english.SHORT_STATE, then=english.THEN_INNER_DOT, types=("LOC",)),
    Rule(extend, then=english.THEN_GENERATION, types=_PER),
    Rule(extend, then=english.THEN_WORD, types=_PER, only_if=Known.is_title, typing="alone"),
    Rule(
        extend,
        then=english.THEN_LAST_WORDS,
        types=_NOT_PER,
        only_if=Known.is_exact_title,
        typing="alone",
    ),
    Rule(extend, then=english.THEN_OF_WORDS, types=("ORG",), only_if=Known.is_exact_title),
    Rule(extend, then=english.THEN_SPACED_HYPHEN, types=("ORG",), only_if=Known.is_title),
    Rule(extend, then=english.THEN_MARK, types=_ORG_OR_MISC, only_if=Known.is_exact_title),
    Rule(extend, then=english.THEN_YEAR, types=_ORG_OR_MISC, only_if=Known.is_name),
    Rule(extend, then=english.THEN_HEAD_NOUN, only_if=Known.is_title),
    Rule(extend, then=english.THEN_LEGAL_FORM),
    Rule(repairs.spell_out, then=english.THEN_ACRONYM),
    Rule(repairs.extend_one_word, before=english.BEFORE_ARTICLE),
    Rule(extend, before=english.BEFORE_EDITION, types=_ORG_OR_MISC, only_if=Known.is_name),
    Rule(extend, before=english.BEFORE_NUMBERED, only_if=Known.is_exact_title, typing="alone"),
    Rule(extend, before=english.BEFORE_PARTICLE, types=_PER),
    Rule(extend, before=english.BEFORE_FIRST_WORD, only_if=Known.is_title),
)
_ADDITIONS = (
    Rule(repairs.add_later_heads, starts=english.FIRST_HEAD_NOUN, types=("ORG",)),
    Rule(repairs.add_later_heads, gap=english.LATER_HEAD_NOUN, types=("ORG",)),
)
RULES = _NOT_NAMES + _TRIMS + _SPLITS + _JOINS + _EXTENSIONS + _ADDITIONS
