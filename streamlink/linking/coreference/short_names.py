"""Merges the groups of an article's short names into those of its full names.

A surname, an acronym or a company without its suffix is merged at once. Other parts of a name
("Apple" beside "Apple TV") are ranked on their own, and merged only if they find no sure link.
"""

from msgspec.structs import replace

from streamlink.linking.coreference.mention_groups import SURE_TYPE, GroupedArticle, MentionGroup
from streamlink.linking.decisions import Decision
from streamlink.text.english.name_words import COMPANY_SUFFIXES, SUBUNITS
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import in_article, without_suffixes

# A short name that comes before the full one is less likely to be short for it.
_SURE_LINK_BEFORE, _SURE_LINK_AFTER = 0.5, 0.85


def merge_short_names(
    article: GroupedArticle, confidences: list[float], acronyms: dict[int, str | None]
) -> GroupedArticle:
    """The last step of grouping. It marks the doubtful parts with `part_of`.

    `confidences` are of each group's type. `acronyms` maps the index of each group that is an
    acronym to the full form that the article gives in brackets, if any.
    """
    groups = article.groups
    merged_into = _add_full_forms(groups, confidences, acronyms) if any(acronyms.values()) else {}
    by_short_form: dict[str, list[int]] = {}
    for index, group in enumerate(groups):
        if " " in group.key:
            for form in in_article(group.key, group.type):
                by_short_form.setdefault(form, []).append(index)
    for index, group in enumerate(groups):
        full_names = by_short_form.get(group.key)
        if full_names is None and index in acronyms:
            full_names = by_short_form.get(group.key.upper())
        if full_names is None or index in merged_into:
            continue
        for full in full_names:
            if len(groups[full].key) <= len(group.key):
                continue
            if _surely_stands_for(group, confidences[index], groups[full]):
                merged_into[index], group.part_of = full, None
                break
            if group.part_of is None and _may_stand_for(group, confidences[index], groups[full]):
                group.part_of = full
    return _merged(article, merged_into)[0] if merged_into else article


def merge_unsure_parts(
    article: GroupedArticle, decisions: list[Decision]
) -> tuple[GroupedArticle, list[Decision]]:
    """After ranking, gives each part of a name that has no sure link its full name's decision."""
    merged_into = {}
    for index, group in enumerate(article.groups):
        if (full := group.part_of) is not None:
            own, sure = decisions[index], _SURE_LINK_BEFORE if index < full else _SURE_LINK_AFTER
            if own.entity in (None, decisions[full].entity) or own.confidence < sure:
                merged_into[index] = full
    if not merged_into:
        return article, decisions
    merged, kept = _merged(article, merged_into)
    return merged, [decisions[index] for index in kept]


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
        is_surname = not full.key.startswith(short.key)
        return short.type == "PER" or (is_surname and type_confidence < SURE_TYPE)
    if short.type == "LOC":
        return False
    return short.key not in full.key or short.key == without_suffixes(full.key, COMPANY_SUFFIXES)


def _may_stand_for(short: MentionGroup, type_confidence: float, full: MentionGroup) -> bool:
    if full.key.startswith(short.key) and full.key.endswith(SUBUNITS):
        return False
    return short.type in (full.type, "PER", "ORG") or type_confidence < SURE_TYPE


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
            aliases = (*full.aliases, group.name, *group.aliases)
            kept[root] = replace(full, count=full.count + group.count, aliases=aliases)
    new_index = {root: index for index, root in enumerate(kept)}
    groups = [
        group if group.part_of is None else replace(group, part_of=new_index[roots[group.part_of]])
        for group in kept.values()
    ]
    group_of = [new_index[roots[index]] for index in article.group_of]
    return GroupedArticle(article.mentions, groups, group_of), list(kept)
