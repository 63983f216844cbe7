"""Finds the rules that apply to each name. Most names meet none, and four quick tests show it."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from streamlink.names.mending.rules import RULES, Rule
from streamlink.names.mending.site import Cue, Field, Site
from streamlink.text.short_cache import ShortCache
from streamlink.values.records import NAME_TYPES

_LONGEST_NAME = 120  # characters; a longer one is left as it is
_TAIL = 3  # characters before a name, by which the rules for the words before it are filed


def _either(patterns: Iterable[re.Pattern[str]]) -> re.Pattern[str]:
    return re.compile("|".join(pattern.pattern for pattern in patterns))


# Each rule's place in RULES is filed under one of its conditions.
_BY_BEFORE = {words: i for i, rule in enumerate(RULES) for words in rule.before}
_BY_START = {i: rule.starts for i, rule in enumerate(RULES) if rule.starts}
_BY_GAP = {i: rule.gap for i, rule in enumerate(RULES) if rule.gap}
_BY_BETWEEN = {
    name_type: {
        words: i
        for i, rule in enumerate(RULES)
        if name_type in rule.types
        for words in rule.between
    }
    for name_type in NAME_TYPES
}
_BY_THEN = {
    name_type: {
        i: rule.then
        for i, rule in enumerate(RULES)
        if rule.then and name_type in rule.types and not (rule.starts or rule.gap or rule.between)
    }
    for name_type in NAME_TYPES
}

_ANY_START, _ANY_GAP = _either(_BY_START.values()).match, _either(_BY_GAP.values()).search
_ANY_THEN = {name_type: _either(filed.values()).match for name_type, filed in _BY_THEN.items()}
_BY_TAIL = {
    words[-_TAIL:]: tuple(other for other in _BY_BEFORE if other.endswith(words[-_TAIL:]))
    for words in _BY_BEFORE
}
_LONGEST_BETWEEN = max(len(words) for rule in RULES for words in rule.between)


def mend_names(field: Field) -> Iterator[tuple[int, list[Site]]]:
    """The index of each name that the rules change, and what takes its place."""
    text, next_starts = field.text, [*field.starts[1:], len(field.text)]
    for index, start, end, next_start, name_type in zip(
        count(), field.starts, field.ends, next_starts, field.types
    ):
        may_apply = end - start <= _LONGEST_NAME and (
            _rules_inside(text[start:end])
            or _ANY_THEN[name_type](text, end)
            or (
                (tail := text[start - _TAIL : start]) in _BY_TAIL
                and text.endswith(_BY_TAIL[tail], 0, start)
            )
            or (
                next_start - end <= _LONGEST_BETWEEN
                and text[end:next_start] in _BY_BETWEEN[name_type]
            )
        )
        if (
            may_apply
            and (new := _mend(Site(field, start, end, name_type), 0, next_start)) is not None
        ):
            yield index, new


def _find_rules_inside(name: str) -> tuple[int, ...]:
    if _ANY_START(name) or (not name.isalpha() and _ANY_GAP(name)):
        by_start = [i for i, pattern in _BY_START.items() if pattern.match(name)]
        return *by_start, *[i for i, pattern in _BY_GAP.items() if pattern.search(name)]
    return ()


_rules_inside = ShortCache(_find_rules_inside, 1 << 15, _LONGEST_NAME).__getitem__


def _mend(site: Site, first_rule: int, next_start: int) -> list[Site] | None:
    """What a rule makes of a name goes on through the later rules. None if no rule applies."""
    text, start, end = site.field.text, site.start, site.end
    numbers, before = [*_rules_inside(text[start:end])], start
    if _ANY_THEN[site.type](text, end):
        numbers += [i for i, pattern in _BY_THEN[site.type].items() if pattern.match(text, end)]
    filed = _BY_TAIL.get(text[start - _TAIL : start], ())
    for words in filed if text.endswith(filed, 0, start) else ():
        at = start - len(words)
        if text.endswith(words, 0, start) and not text[at - 1 : at + 1].isalnum():
            numbers.append(_BY_BEFORE[words])
            before = at
    if next_start - end <= _LONGEST_BETWEEN:
        numbers.append(_BY_BETWEEN[site.type].get(text[end:next_start], -1))
    numbers.sort()
    for number in numbers:
        if number >= first_rule and (sites := _apply(RULES[number], site, before)) is not None:
            later = ((new, _mend(new, number + 1, next_start)) for new in sites)
            return [last for new, lasts in later for last in ([new] if lasts is None else lasts)]
    return None


def _apply(rule: Rule, site: Site, before: int) -> list[Site] | None:
    """`before` is where the words that a rule wants before the name start."""
    field, start, end = site.field, site.start, site.end
    if site.type not in rule.types:
        return None
    if rule.then:
        if not (following := rule.then.match(field.text, end)):
            return None
        end = following.end()
    if rule.unless and rule.unless(field.known, site.name):
        return None
    inner = (pattern := rule.starts or rule.gap) and pattern.search(site.name)
    first, stop = inner.span() if inner else (0, 0)
    cue = Cue(before if rule.before else start, start + first, start + stop, end)
    if (spans := rule.mend(site, cue)) is None:
        return None
    if rule.only_if and not rule.only_if(field.known, field.text[spans[0][0] : spans[0][1]]):
        return None
    typing = rule.typing or site.typing
    return [Site(field, start, end, site.type, typing) for start, end in spans if start < end]
