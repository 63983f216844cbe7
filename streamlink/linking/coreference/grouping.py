"""The ways to group an article's mentions. Each ranker says which one it wants."""

from streamlink.linking.coreference.implied_nouns import read_implied_nouns
from streamlink.linking.coreference.institutions import place_institutions
from streamlink.linking.coreference.mention_groups import (
    GENDERED,
    LOCATED,
    REGION,
    TYPE_THRESHOLD,
    GroupedArticle,
    MentionGroup,
)
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.coreference.roles import mark_credits, read_roles
from streamlink.linking.coreference.short_names import merge_short_names
from streamlink.linking.coreference.spelling import spelling
from streamlink.text.english.acronyms import bracketed_full_form

_TWO_BODIES = ["ORG", "ORG"]


def group_by_referent(mentions: Mentions) -> GroupedArticle:
    """Groups by key, then merges the short names.

    A mention stays apart from the others of its key if it has a role, or if the recogniser is
    confident of two types.
    """
    groups: list[MentionGroup] = []
    group_of = [0] * len(mentions.starts)
    plain: dict[str, int] = {}
    apart: dict[tuple[str, object], int] = {}
    with_role: dict[str, int] = {}  # the first of each key
    confidences: list[float] = []  # of each group's type
    acronyms: dict[int, str | None] = {}
    located: dict[int, int] = {}  # a group's index -> how many of its mentions are LOCATED
    for mention, spelled, name_type, confidence, role, region, not_in in read_roles(mentions):
        name, key, is_acronym = spelled
        in_body = mention >= mentions.in_title
        is_located, role = role & LOCATED, role & ~LOCATED
        if not_in:
            index = apart.setdefault((key, None), len(groups))
        elif role:
            index = apart.setdefault((key, region or role & (GENDERED | REGION)), len(groups))
            with_role.setdefault(key, index)
        elif not in_body and key not in plain and key in with_role:
            index = with_role[key]
        else:
            index = plain.setdefault(key, len(groups))
        if in_body and index < len(groups) and groups[index].type != name_type:
            if confidence > TYPE_THRESHOLD and confidences[index] > TYPE_THRESHOLD:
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
        if is_located:
            located[index] = located.get(index, 0) + 1
        if confidence > confidences[index] and group.type == name_type:
            confidences[index] = confidence
        if name != group.name and group.name.isupper() and not name.isupper():
            group.name = name
            acronyms.pop(index, None)
        elif is_acronym and group.name.isupper() and acronyms.get(index) is None and not role:
            acronyms[index] = _full_form(mentions, mention)

    for index, count in located.items():
        if 2 * count >= groups[index].count:
            groups[index].role |= LOCATED
    twins = {plain[key]: index for key, index in with_role.items() if key in plain}
    article = GroupedArticle(mentions, groups, group_of)
    article = merge_short_names(article, confidences, acronyms, twins)
    read_implied_nouns(article)
    place_institutions(article)
    mark_credits(article)
    return article


def group_by_spelling(mentions: Mentions) -> GroupedArticle:
    """One group for each name as the article writes it, which is what both papers query.

    Neither paper gives types, so a name is reported with the type of its referent.
    """
    referents = group_by_referent(mentions)
    groups: list[MentionGroup] = []
    group_of = [0] * len(mentions.starts)
    by_key: dict[str, int] = {}
    for mention in mentions.body_first():
        field, start, end = mentions.located(mention)
        name, key, _ = spelling(field[start:end])
        index = group_of[mention] = by_key.setdefault(key, len(groups))
        if index == len(groups):
            referent = referents.groups[referents.group_of[mention]]
            groups.append(MentionGroup(name, key, referent.type))
        groups[index].count += 1
    return GroupedArticle(mentions, groups, group_of)


def _full_form(mentions: Mentions, acronym: int) -> str | None:
    """Letters from another language fit no initials: "Kurdistan Workers' Party (PKK)"."""
    field, start, end = mentions.located(acronym)
    if full_form := bracketed_full_form(field, start, end):
        return full_form
    if (
        acronym in (0, mentions.in_title)
        or mentions.types[acronym - 1 : acronym + 1] != _TWO_BODIES
    ):
        return None
    _, first, last = mentions.located(acronym - 1)
    # After a full stop, as in "said the Bank of Ghana. (BBC)", the bracket holds a source.
    is_beside = start - last < 4 and field[last:start].strip() == "("
    is_gloss = is_beside and field.count(" ", first, last) > 1
    return field[first:last] if is_gloss and end - start > 2 else None
