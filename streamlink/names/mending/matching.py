"""Finds the rules that apply to each name. Most names meet none, and three quick tests show it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from streamlink.names.mending.rules import RULES, Rule
from streamlink.names.mending.site import Cue, Field, Site
from streamlink.values.records import NAME_TYPES

_LONGEST_NAME = 120  # characters; a longer one is left as it is
_TAIL = 3  # characters before a name, by which the rules for the words before it are filed


def _either(patterns: Iterable[re.Pattern[str]]) -> re.Pattern[str]:
    return re.compile("|".join(pattern.pattern for pattern in patterns))


# Each rule is filed under its first condition, by its place in RULES.
_BY_START = {i: rule.starts for i, rule in enumerate(RULES) if rule.starts}
_BY_GAP = {i: rule.gap for i, rule in enumerate(RULES) if rule.gap}
_BY_THEN = {
    name_type: {
        i: rule.then
        for i, rule in enumerate(RULES)
        if rule.then and name_type in rule.types and not (rule.starts or rule.gap)
    }
    for name_type in NAME_TYPES
}
_BY_BEFORE = {words: i for i, rule in enumerate(RULES) for words in rule.before}

_ANY_START, _ANY_GAP = _either(_BY_START.values()), _either(_BY_GAP.values())
_ANY_THEN = {name_type: _either(filed.values()).match for name_type, filed in _BY_THEN.items()}
_BY_TAIL = {
    words[-_TAIL:]: tuple(other for other in _BY_BEFORE if other.endswith(words[-_TAIL:]))
    for words in _BY_BEFORE
}


def mend_names(field: Field) -> Iterator[tuple[int, list[Site]]]:
    """The index of each name that the rules change, and what takes its place."""
    text = field.text
    for index, start, end, name_type in zip(count(), field.starts, field.ends, field.types):
        if end - start <= _LONGEST_NAME and (
            _rules_inside(text[start:end])
            or _ANY_THEN[name_type](text, end)
            or (
                (tail := text[start - _TAIL : start]) in _BY_TAIL
                and text.endswith(_BY_TAIL[tail], 0, start)
            )
        ):
            site = Site(field, start, end, name_type)
            if (sites := _mend(site, 0)) != [site]:
                yield index, sites


@lru_cache(1 << 15)
def _rules_inside(name: str) -> tuple[int, ...]:
    if _ANY_START.match(name) or (not name.isalpha() and _ANY_GAP.search(name)):
        by_start = (i for i, pattern in _BY_START.items() if pattern.match(name))
        return *by_start, *(i for i, pattern in _BY_GAP.items() if pattern.search(name))
    return ()


def _mend(site: Site, first_rule: int) -> list[Site]:
    """What a rule makes of a name goes on through the later rules."""
    text, start, end = site.field.text, site.start, site.end
    numbers = [*_rules_inside(text[start:end])]
    if _ANY_THEN[site.type](text, end):
        numbers += [i for i, pattern in _BY_THEN[site.type].items() if pattern.match(text, end)]
    before = start
    for words in _BY_TAIL.get(text[start - _TAIL : start], ()):
        at = start - len(words)
        if text.endswith(words, 0, start) and not text[at - 1 : at + 1].isalnum():
            numbers.append(_BY_BEFORE[words])
            before = at
    for number in sorted(numbers):
        if number >= first_rule and (sites := _apply(RULES[number], site, before)) is not None:
            return [mended for new in sites for mended in _mend(new, number + 1)]
    return [site]


def _apply(rule: Rule, site: Site, before: int) -> list[Site] | None:
    known = site.field.known
    if site.type not in rule.types or (cue := _cue(rule, site, before)) is None:
        return None
    if (rule.unless and rule.unless(known, site.name)) or (spans := rule.mend(site, cue)) is None:
        return None
    typing = rule.typing or site.typing
    sites = [Site(site.field, start, end, site.type, typing) for start, end in spans if start < end]
    return None if rule.only_if and not (sites and rule.only_if(known, sites[0].name)) else sites


def _cue(rule: Rule, site: Site, before: int) -> Cue | None:
    """Where the rule's patterns match, if they all do."""
    text, start, end = site.field.text, site.start, site.end
    inside, then = (0, 0), end
    if rule.then:
        if not (match := rule.then.match(text, end)):
            return None
        then = match.end()
    if (pattern := rule.starts or rule.gap) and (match := pattern.search(site.name)):
        inside = match.span()
    return Cue(before if rule.before else start, start + inside[0], start + inside[1], then)
