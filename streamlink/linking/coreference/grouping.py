"""The ways to group an article's mentions. Each ranker says which one it wants."""

from itertools import islice

from streamlink.linking.coreference.mention_groups import (
    DATELINE,
    GENDERED,
    REGION,
    SURE_TYPE,
    GroupedArticle,
    MentionGroup,
)
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.coreference.roles import is_place, place_role, title_role
from streamlink.linking.coreference.short_names import merge_short_names
from streamlink.linking.coreference.spelling import spelling
from streamlink.text.english.acronyms import bracketed_full_form
from streamlink.text.english.cues import SENTENCE_END
from streamlink.text.english.respellings import INSTITUTION

_MOST_HOMES = 3
_SENTENCE = 80  # characters


def group_by_referent(mentions: Mentions) -> GroupedArticle:
    """Groups by key, then merges the short names.

    A mention stays apart from the others of its key if it has a role, or if the recogniser is
    confident of two types.
    """
    starts, ends = mentions.starts, mentions.ends
    groups: list[MentionGroup] = []
    group_of = [0] * len(starts)
    plain: dict[str, int] = {}
    apart: dict[tuple[str, object], int] = {}
    with_role: dict[str, int] = {}  # the first of each key
    confidences: list[float] = []  # of each group's type
    acronyms: dict[int, str | None] = {}
    towns: dict[str, tuple[str, int]] = {}  # the region after each, and where the name ends
    surnames: set[str] = set()
    region = ""
    for mention in mentions.body_first():
        start, end, in_body = starts[mention], ends[mention], mention >= mentions.in_title
        field = mentions.text if in_body else mentions.title
        name, key, is_acronym = spelling(field[start:end])
        name_type, confidence = mentions.types[mention], mentions.type_confidences[mention]
        is_region = in_body and region != ""
        role, region = place_role(mentions, mention) if in_body else (0, "")
        if role := role | REGION * is_region:
            name_type, confidence = "LOC", 1.0
        elif " " in key:
            if name_type == "PER" and (surname := key.rpartition(" ")[2]) not in plain:
                surnames.add(surname)
        elif role := title_role(field, start):
            name_type, confidence = "PER", 1.0
        elif key in surnames and name_type != "ORG":
            # After "Michael Jordan", "Jordan" is the man unless the words before it show a place.
            name_type, confidence = "LOC" if is_place(mentions, mention) else "PER", 1.0
        elif name_type == "LOC" and is_place(mentions, mention):
            confidence = 1.0
        not_in = "" if role or not in_body else _contrasted(mentions, mention, towns.get(key))
        if region and not role & DATELINE:
            towns[key] = (region, end)
        if not_in:
            index = apart.setdefault((key, None), len(groups))
        elif role:
            index = apart.setdefault((key, region or role & GENDERED), len(groups))
            with_role.setdefault(key, index)
        elif not in_body and key not in plain and key in with_role:
            index = with_role[key]
        else:
            index = plain.setdefault(key, len(groups))
        if in_body and index < len(groups) and groups[index].type != name_type:
            if confidence > SURE_TYPE and confidences[index] > SURE_TYPE:
                index = apart.setdefault((key, name_type), len(groups))
            elif confidence > confidences[index]:
                groups[index].type = name_type
        if index == len(groups):
            groups.append(MentionGroup(name, key, name_type, region=region, not_in=not_in))
            confidences.append(confidence)
        group = groups[index]
        group.count += 1
        group.role |= role
        group_of[mention] = index
        if confidence > confidences[index] and group.type == name_type:
            confidences[index] = confidence
        if name != group.name and group.name.isupper() and not name.isupper():
            group.name = name
            acronyms.pop(index, None)
        elif is_acronym and group.name.isupper() and acronyms.get(index) is None and not role:
            acronyms[index] = bracketed_full_form(field, start, end)

    twins = {plain[key]: index for key, index in with_role.items() if key in plain}
    article = GroupedArticle(mentions, groups, group_of)
    article = merge_short_names(article, confidences, acronyms, twins)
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


def _contrasted(mentions: Mentions, mention: int, town: tuple[str, int] | None) -> str:
    """In "the mayor of Paris, Texas, flew to Paris", the region that the second is not in."""
    if town is None or not is_place(mentions, mention):
        return ""
    region, end = town
    start = mentions.starts[mention]
    is_same_sentence = start - end < _SENTENCE and not SENTENCE_END.search(
        mentions.text, end, start
    )
    return region if is_same_sentence else ""


def _set_homes(groups: list[MentionGroup]) -> None:
    """Many countries have a "Senate", so it is looked for in the article's first places."""
    if institutions := [g for g in groups if g.type == "ORG" and INSTITUTION.fullmatch(g.key)]:
        places = (group.key for group in groups if group.type in ("LOC", "MISC"))
        homes = tuple(islice(places, _MOST_HOMES))
        for group in institutions:
            group.homes = homes
