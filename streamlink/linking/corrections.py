"""Applies an editor's decisions to one article: ignored names, corrections and marked clusters."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import GroupedArticle, MentionGroup
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.decisions import Decision, entity_details
from streamlink.text.english.endings import without_possessive
from streamlink.text.name_key import name_key
from streamlink.values.decisions import DROP, NIL, EditorDecision
from streamlink.values.records import NAME_TYPES

Corrections = Mapping[str, EditorDecision]  # of one article, by the key of the name
Ranked = tuple[GroupedArticle, list[Decision]]


def edited_mentions(
    mentions: Mentions, ignored: Collection[str], corrections: Corrections
) -> Mentions:
    """Drops names, and adds the corrected ones that the recogniser missed or cut otherwise."""
    keys = mention_keys(mentions)
    for key, correction in corrections.items():
        if key not in keys and correction.target != DROP:
            mentions = _with_name(mentions, correction.names[0])
            keys = mention_keys(mentions)
    kept = [
        index
        for index, key in enumerate(keys)
        if (corrections[key].target != DROP if key in corrections else key not in ignored)
    ]
    return mentions if len(kept) == len(keys) else _picked(mentions, kept)


def corrected(ranked: Ranked, corrections: Corrections, kb: KnowledgeBase) -> Ranked:
    """A group's fullest name corrects the whole group. A shorter one is taken out of it."""
    article, decisions = ranked[0], list(ranked[1])
    groups, group_of = list(article.groups), list(article.group_of)
    keys = mention_keys(article.mentions)
    for key, correction in corrections.items():
        named = [index for index, each in enumerate(keys) if each == key]
        for old in dict.fromkeys(group_of[index] for index in named):
            decision = given_decision(decisions[old], _target_in(kb, correction), kb)
            if decision is None:
                continue
            own, group = [index for index in named if group_of[index] == old], groups[old]
            if key == correction_key(group.name) or len(own) == group.count:
                decisions[old] = decision
                continue
            aliases = tuple(alias for alias in group.aliases if correction_key(alias) != key)
            groups[old] = replace(group, count=group.count - len(own), aliases=aliases)
            for index in own:
                group_of[index] = len(groups)
            groups.append(MentionGroup(correction.names[0], key, group.type, len(own)))
            decisions.append(decision)
    return replace(article, groups=groups, group_of=group_of), decisions


def lacks_target(kb: KnowledgeBase, correction: EditorDecision) -> bool:
    """Whether the correction has no effect, since this KB lacks its entity."""
    return correction.entity is not None and not kb.number_of(_target_in(kb, correction))


def _target_in(kb: KnowledgeBase, correction: EditorDecision) -> str:
    """The entity may have another id by now: a user's id was taken off it, or the KB is new."""
    if (entity := correction.entity) is None or kb.number_of(entity["id"]):
        return correction.target or NIL
    if (qid := entity["qid"]) and kb.number_of(qid):
        return qid
    if qid and (number := kb.number_of_title(entity["title"])) and not kb.entity(number).qid:
        return kb.entity(number).id
    return entity["id"]


def given_decision(own: Decision, target: str, kb: KnowledgeBase) -> Decision | None:
    """The decision for an entity's id or NIL. None if this KB lacks the entity."""
    given = Decision(None, 1.0, own.type, True, own.explanation, is_given=True)
    if target == NIL:
        return given
    if (number := kb.number_of(target)) is None:
        return None
    entity = kb.entity(number)
    name_type = own.type if own.type == "MISC" else entity.type or own.type
    return replace(given, entity=kb.ref(entity), details=entity_details(entity, kb), type=name_type)


def with_groups(article: GroupedArticle, kept: Sequence[int]) -> GroupedArticle:
    """The article with only these groups, and their mentions."""
    new = {old: index for index, old in enumerate(kept)}
    mentions = [index for index, group in enumerate(article.group_of) if group in new]
    return replace(
        article,
        mentions=_picked(article.mentions, mentions),
        groups=[article.groups[index] for index in kept],
        group_of=[new[article.group_of[index]] for index in mentions],
    )


def correction_key(name: str) -> str:
    """Two spellings with one key are the same name to an editor."""
    return without_possessive(name_key(name), name)


def mention_keys(mentions: Mentions) -> list[str]:
    text, starts = mentions.whole_text, mentions.whole_text_starts()
    return [
        correction_key(text[at : at + end - start])
        for at, start, end in zip(starts, mentions.starts, mentions.ends, strict=True)
    ]


def occurrences(name: str, text: str) -> list[tuple[int, int]]:
    """Where the name stands as whole words, as it is written or in capitals."""
    spellings = (r"\s+".join(map(re.escape, each.split())) for each in (name, name.upper()))
    return [found.span() for found in re.finditer(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", text)]


def _with_name(mentions: Mentions, name: str) -> Mentions:
    """Makes each occurrence a mention, in place of those that it overlaps."""
    places = [
        (index >= mentions.in_title, start, end, index)
        for index, (start, end) in enumerate(zip(mentions.starts, mentions.ends, strict=True))
    ]
    types = Counter[str]()
    for in_body, text in ((False, mentions.title), (True, mentions.text)):
        for start, end in occurrences(name, text):
            overlapped = [p for p in places if p[0] == in_body and p[1] < end and start < p[2]]
            types.update(mentions.types[place[3]] for place in overlapped)
            places = [place for place in places if place not in overlapped]
            places.append((in_body, start, end, len(mentions.starts)))
    name_type = max(NAME_TYPES[::-1], key=types.__getitem__)
    certain = np.array([[each == name_type for each in NAME_TYPES]], np.float32)
    rows = [place[3] for place in sorted(places)]
    return replace(
        mentions,
        in_title=sum(not place[0] for place in places),
        starts=[place[1] for place in sorted(places)],
        ends=[place[2] for place in sorted(places)],
        type_probabilities=np.concatenate((mentions.type_probabilities, certain))[rows],
        types=[[*mentions.types, name_type][row] for row in rows],
        type_confidences=[[*mentions.type_confidences, 1.0][row] for row in rows],
    )


def _picked(mentions: Mentions, kept: list[int]) -> Mentions:
    return replace(
        mentions,
        in_title=sum(index < mentions.in_title for index in kept),
        starts=[mentions.starts[index] for index in kept],
        ends=[mentions.ends[index] for index in kept],
        type_probabilities=mentions.type_probabilities[kept],
        types=[mentions.types[index] for index in kept],
        type_confidences=[mentions.type_confidences[index] for index in kept],
    )
