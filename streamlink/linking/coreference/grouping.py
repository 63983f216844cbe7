"""The ways to group an article's mentions. Each ranker says which one it wants."""

from itertools import islice

from streamlink.linking.coreference.mention_groups import SURE_TYPE, GroupedArticle, MentionGroup
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.coreference.short_names import merge_short_names
from streamlink.linking.coreference.spelling import spelling
from streamlink.text.english.acronyms import bracketed_full_form
from streamlink.text.english.cues import LIST_CONTINUATIONS
from streamlink.text.english.respellings import INSTITUTION
from streamlink.values.records import NameType

_MOST_HOMES = 3
_COMMAS = (", ", " , ")


def group_by_referent(mentions: Mentions) -> GroupedArticle:
    """Groups by key, unless the recogniser is sure of two types, then merges the short names."""
    starts, ends = mentions.starts, mentions.ends
    groups: list[MentionGroup] = []
    group_of = [0] * len(starts)
    by_key: dict[str, int] = {}
    by_key_and_type: dict[tuple[str, NameType], int] = {}
    confidences: list[float] = []  # of each group's type
    acronyms: dict[int, str | None] = {}
    for mention in mentions.body_first():
        start, end, in_body = starts[mention], ends[mention], mention >= mentions.in_title
        field = mentions.text if in_body else mentions.title
        name, key, is_acronym = spelling(field[start:end])
        name_type, confidence = mentions.types[mention], mentions.type_confidences[mention]
        index = by_key.setdefault(key, len(groups))
        if in_body and index < len(groups) and groups[index].type != name_type:
            if confidence > SURE_TYPE and confidences[index] > SURE_TYPE:
                index = by_key_and_type.setdefault((key, name_type), len(groups))
            elif confidence > confidences[index]:
                groups[index].type = name_type
        if index == len(groups):
            groups.append(MentionGroup(name, key, name_type))
            confidences.append(confidence)
        group = groups[index]
        group.count += 1
        group_of[mention] = index
        if confidence > confidences[index] and group.type == name_type:
            confidences[index] = confidence
        if name_type == "LOC" and group.count == 1 and field.startswith(_COMMAS, end):
            group.region = _region_after(field, mention, mentions)
        if name != group.name and group.name.isupper() and not name.isupper():
            group.name = name
            acronyms.pop(index, None)
        elif is_acronym and group.name.isupper() and acronyms.get(index) is None:
            acronyms[index] = bracketed_full_form(field, start, end)

    article = merge_short_names(GroupedArticle(mentions, groups, group_of), confidences, acronyms)
    _set_homes(article.groups)
    return article


def group_by_spelling(mentions: Mentions) -> GroupedArticle:
    """One group for each name as the article writes it, which is what both papers query.

    Neither paper gives types, so a name is reported with the type of its referent.
    """
    referents, starts = group_by_referent(mentions), mentions.starts
    groups: list[MentionGroup] = []
    group_of = [0] * len(starts)
    by_key: dict[str, int] = {}
    for mention in mentions.body_first():
        field = mentions.text if mention >= mentions.in_title else mentions.title
        name, key, _ = spelling(field[starts[mention] : mentions.ends[mention]])
        index = group_of[mention] = by_key.setdefault(key, len(groups))
        if index == len(groups):
            referent = referents.groups[referents.group_of[mention]]
            groups.append(MentionGroup(name, key, referent.type))
        groups[index].count += 1
    return GroupedArticle(mentions, groups, group_of)


def _region_after(field: str, mention: int, mentions: Mentions) -> str:
    """The key of the place after the comma, unless the two are part of a list."""
    starts, ends, after = mentions.starts, mentions.ends, mention + 1
    if after == len(starts) or mentions.types[after] != "LOC":
        return ""
    # No comma is longer than three characters, and given spans may lie far apart.
    between = field[ends[mention] : min(starts[after], ends[mention] + 4)]
    if between not in _COMMAS or field.startswith(LIST_CONTINUATIONS, ends[after]):
        return ""
    return spelling(field[starts[after] : ends[after]])[1]


def _set_homes(groups: list[MentionGroup]) -> None:
    """Many countries have a "Senate", so it is looked for in the article's first places."""
    if institutions := [g for g in groups if g.type == "ORG" and INSTITUTION.fullmatch(g.key)]:
        places = (group.key for group in groups if group.type in ("LOC", "MISC"))
        homes = tuple(islice(places, _MOST_HOMES))
        for group in institutions:
            group.homes = homes
