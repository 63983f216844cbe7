"""Merges the groups of an article's short names into those of its full names.

A surname, an acronym or a company without its suffix is merged at once. Other parts of a name
("Apple" beside "Apple TV", "Paris" beside "Paris, Texas") are ranked on their own, and merged
only if they find no confident link.
"""

from msgspec.structs import replace

from streamlink.linking.coreference.mention_groups import (
    FEMALE,
    GENDERED,
    GEOGRAPHIC,
    MALE,
    TYPE_THRESHOLD,
    GroupedArticle,
    MentionGroup,
)
from streamlink.linking.coreference.roles import femininity
from streamlink.linking.decisions import Decision
from streamlink.text.english.name_words import COMPANY_SUFFIXES, PERSON_SUFFIXES, SUBUNITS
from streamlink.text.english.respellings import places_of_demonym
from streamlink.text.name_key import name_key
from streamlink.text.short_cache import cache_by_type
from streamlink.text.short_forms import in_article, without_suffixes

# A short name that comes before the full one is less likely to be short for it.
_CONFIDENT_BEFORE, _CONFIDENT_AFTER = 0.5, 0.85
_CONFIDENT_TWIN = 0.35
# A given name this far toward the other gender does not go with "Mrs." or with "Mr.".
_MASCULINE, _FEMININE = -0.15, 0.28
_SHORT_FORMS = cache_by_type(in_article, 1 << 13, longest=40)


def merge_short_names(
    article: GroupedArticle,
    confidences: list[float],
    acronyms: dict[int, str | None],
    twins: dict[int, int],
) -> GroupedArticle:
    """The last step of grouping. It marks the doubtful parts with `part_of`.

    `confidences` are of each group's type. `acronyms` maps the index of each group that is an
    acronym to the full form that the article gives in brackets, if any. `twins` maps a plain group
    to one of the same key that has a role.
    """
    groups = article.groups
    merged_into = _add_full_forms(groups, confidences, acronyms) if any(acronyms.values()) else {}
    by_short_form: dict[str, list[int]] = {}
    for index, group in enumerate(groups):
        if " " in group.key:
            for form in _SHORT_FORMS[group.type][group.key]:
                by_short_form.setdefault(form, []).append(index)
    for index, group in enumerate(groups):
        full_names = by_short_form.get(group.key)
        if full_names is None and index in acronyms:
            full_names = by_short_form.get(group.key.upper())
        if full_names is None or index in merged_into or group.role & GEOGRAPHIC:
            continue
        for full in _in_order_of_fit(group, full_names, groups):
            if len(groups[full].key) <= len(group.key):
                continue
            if _surely_stands_for(group, confidences[index], groups[full]):
                merged_into[index], group.part_of = full, None
                break
            if group.part_of is None and _may_stand_for(group, confidences[index], groups[full]):
                group.part_of = full
    for plain, twin in twins.items():
        if plain in merged_into or twin in merged_into:
            continue
        if groups[twin].role & GEOGRAPHIC:
            groups[plain].part_of = groups[plain].part_of if groups[plain].type == "PER" else twin
        elif groups[plain].type == "PER" or confidences[plain] < TYPE_THRESHOLD:
            merged_into[plain], groups[plain].part_of = twin, None
    return _merged(article, merged_into)[0] if merged_into else article


def merge_unlinked_parts(
    article: GroupedArticle, decisions: list[Decision]
) -> tuple[GroupedArticle, list[Decision]]:
    """After ranking, gives each part of a name with no confident link its full name's decision."""
    merged_into = {
        index: group.part_of
        for index, group in enumerate(article.groups)
        if group.part_of is not None and not _stands_alone(index, group.part_of, article, decisions)
    }
    if not merged_into:
        return article, decisions
    merged, kept = _merged(article, merged_into)
    return merged, [decisions[index] for index in kept]


def _stands_alone(part: int, full: int, article: GroupedArticle, decisions: list[Decision]) -> bool:
    own, short, long = decisions[part], article.groups[part], article.groups[full]
    if own.entity in (None, decisions[full].entity):
        return False
    if short.key != long.key:
        # A full name that finds no entity may have swallowed a word beside the real name.
        is_doubtful = (
            part < full
            or _has_generation(long)
            or (decisions[full].entity is None and " " in short.key)
        )
        return own.confidence >= (_CONFIDENT_BEFORE if is_doubtful else _CONFIDENT_AFTER)
    if own.confidence < _CONFIDENT_TWIN:
        return False
    if not long.region or own.details.kind not in (None, "city"):
        return True
    # After "Paris, Texas", a famous Paris needs its own country in the article.
    country = (own.details.attributes or {}).get("country")
    at_home = (decisions[full].details.attributes or {}).get("country")
    titles = (decision.entity["title"] for decision in decisions if decision.entity)
    return country not in (None, at_home) and (part < full or country in titles)


def _in_order_of_fit(
    short: MentionGroup, full_names: list[int], groups: list[MentionGroup]
) -> list[int]:
    """ "Mrs. Obama" is not Barack Obama, and "Trump" is rather the father than Donald Trump Jr."""
    if short.role & GENDERED in (FEMALE, MALE):
        sign, least = (1, _MASCULINE) if short.role & FEMALE else (-1, -_FEMININE)
        fits = {full: sign * femininity(groups[full].key) for full in full_names}
        # Of two whose given names both fit, the first is meant.
        fitting = (full for full in full_names if fits[full] > least)
        return sorted(fitting, key=lambda full: (fits[full] < 0, _has_generation(groups[full])))
    if len(full_names) > 1:
        return sorted(full_names, key=lambda full: _has_generation(groups[full]))
    return full_names


def _has_generation(group: MentionGroup) -> bool:
    return group.key.rpartition(" ")[2] in PERSON_SUFFIXES


def _add_full_forms(
    groups: list[MentionGroup], confidences: list[float], acronyms: dict[int, str | None]
) -> dict[int, int]:
    """Maps each acronym's group to its full form's, which is appended if it is no mention."""
    merged_into = {}
    by_key = {group.key: index for index, group in enumerate(groups)}
    for index, full_form in acronyms.items():
        if full_form is not None and len(key := name_key(full_form)) > len(groups[index].key):
            merged_into[index] = by_key.setdefault(key, len(groups))
            if merged_into[index] == len(groups):
                groups.append(MentionGroup(full_form, key, groups[index].type))
                confidences.append(confidences[index])
    return merged_into


def _surely_stands_for(short: MentionGroup, type_confidence: float, full: MentionGroup) -> bool:
    if full.type == "PER":
        if _has_generation(full) and short.key == full.key.rpartition(" ")[0]:
            return False  # he may be the father
        is_surname = not full.key.startswith(short.key)
        return short.type == "PER" or (is_surname and type_confidence < TYPE_THRESHOLD)
    if short.type == "LOC":
        return False
    return short.key not in full.key or short.key == without_suffixes(full.key, COMPANY_SUFFIXES)


def _may_stand_for(short: MentionGroup, type_confidence: float, full: MentionGroup) -> bool:
    if full.key.startswith(short.key) and full.key.endswith(SUBUNITS):
        return False
    if short.type == "MISC" and not any(places_of_demonym(short.key)):
        return True  # the tagger takes a firm for a brand where it describes a noun
    return short.type in (full.type, "PER", "ORG") or type_confidence < TYPE_THRESHOLD


def _merged(
    article: GroupedArticle, merged_into: dict[int, int]
) -> tuple[GroupedArticle, list[int]]:
    """A new article, and the index that each of its groups has in the old one."""
    kept: dict[int, MentionGroup] = {}
    roots = []
    for index, group in enumerate(article.groups):
        root = index
        while root in merged_into:
            root = merged_into[root]
        roots.append(root)
        full = kept.setdefault(root, article.groups[root])
        if root != index:
            name, others = full.name, (group.name, *group.aliases)
            if group.key == full.key:  # a dateline's capitals are not the name's spelling
                name, others = group.name if name.isupper() else name, group.aliases
            kept[root] = replace(
                full,
                name=name,
                count=full.count + group.count,
                aliases=tuple(dict.fromkeys(full.aliases + others)),
                role=full.role | group.role & GENDERED,
            )
    new_index = {root: index for index, root in enumerate(kept)}
    groups = [
        group if group.part_of is None else replace(group, part_of=new_index[roots[group.part_of]])
        for group in kept.values()
    ]
    group_of = [new_index[roots[index]] for index in article.group_of]
    return replace(article, groups=groups, group_of=group_of), list(kept)
