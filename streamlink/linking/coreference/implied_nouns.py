"""Finds the nouns that the text implies for a name, and the lists of places without one.

In "the Kyiv and Odesa oblasts", Kyiv is an oblast. In "pressure from Beijing", Beijing is a
government. In "the striker was loaned to Monaco", Monaco is a club. In "he told Fox", Fox is a
news outlet.
"""

from msgspec.structs import replace

from streamlink.kb.starter.outlets import outlets_by_short_name
from streamlink.linking.coreference.mention_groups import (
    GEOGRAPHIC,
    LOCATED,
    GroupedArticle,
    MentionGroup,
)
from streamlink.linking.coreference.mentions import Mentions
from streamlink.text.english import cues
from streamlink.text.english.respellings import GOVERNMENTS

_LONGEST_COMMA = max(map(len, cues.COMMAS))
_PHRASE, _SENTENCE = 32, 100  # characters


def read_implied_nouns(article: GroupedArticle) -> None:
    """Changes `article`. A mention with a noun leaves the other mentions of its name."""
    mentions = article.mentions
    text, types = mentions.text, mentions.types
    for mention in range(mentions.in_title, len(types)):
        if types[mention] != "LOC":
            continue
        if text.endswith(cues.BEFORE_PARTY, 0, mentions.starts[mention]):
            _read_party(article, mention)
        if text.startswith(cues.LAST_JOINTS, mentions.ends[mention]):
            _read_list(article, mention)
    outlets = outlets_by_short_name()
    if named := {index for index, group in enumerate(article.groups) if group.name in outlets}:
        _read_sources(article, named)


def _read_sources(article: GroupedArticle, named: set[int]) -> None:
    """`named` are the groups with an outlet's short name. One citation settles a whole group."""
    for mention, index in enumerate(article.group_of):
        if index not in named or (group := article.groups[index]).noun or group.type == "PER":
            continue
        field, start, end = article.mentions.located(mention)
        if field.endswith(cues.BEFORE_SOURCE, 0, start) or field.startswith(cues.AFTER_SOURCE, end):
            group.noun = cues.OUTLET
            article.with_nouns.append(mention)


def _read_party(article: GroupedArticle, mention: int) -> None:
    """After "to" or "from", a place's name may be that of a party to a dealing."""
    text, start, end = article.mentions.located(mention)
    first = max(start - _PHRASE, 0)
    is_seat = _group(article, mention).key in GOVERNMENTS
    if is_seat and cues.DIPLOMACY.search(text, first, start):
        if not cues.THEN_OWNED.match(text, end):
            _give_noun(article, mention, cues.GOVERNMENT)
    elif text.endswith(cues.TRANSFERS, 0, start) and cues.PLAYER.search(
        text, max(start - _SENTENCE, 0), end + _SENTENCE
    ):
        _give_noun(article, mention, cues.CLUB)


def _read_list(article: GroupedArticle, before_last: int) -> None:
    """`before_last` is the item before "and". The last item need not be a mention."""
    mentions = article.mentions
    text, starts, end = mentions.text, mentions.starts, mentions.ends[before_last]
    if not (last_item := cues.LAST_ITEM.match(text, end)):
        return
    first = before_last
    while first > mentions.in_title and _follows_comma(mentions, first):
        first -= 1
    stop = before_last + 1
    if stop < len(starts) and starts[stop] == last_item.start("name"):
        stop += 1
    found = last_item
    if not found["noun"] and text.endswith(cues.PLURAL_OF, 0, start := starts[first]):
        found = cues.SHARED_NOUN_OF.search(text, max(start - _PHRASE, 0), start) or found
    if found["noun"]:
        for item in range(first, stop):
            _give_noun(article, item, cues.SHARED_NOUNS[found["noun"].lower()])
    elif _may_list_regions([_group(article, item) for item in range(first, stop)]):
        article.place_lists.append(range(first, stop))


def _may_list_regions(items: list[MentionGroup]) -> bool:
    """In "Washington, D.C., and Texas", two mentions are one item. A capital beside one other
    place, as in "Washington and New York", is the capital."""
    if len(items) < 2 or any(item.region for item in items):
        return False
    return len(items) > 2 or not any(item.key in GOVERNMENTS for item in items)


def _follows_comma(mentions: Mentions, mention: int) -> bool:
    end, start = mentions.ends[mention - 1], mentions.starts[mention]
    return start - end <= _LONGEST_COMMA and mentions.text[end:start] in cues.COMMAS


def _group(article: GroupedArticle, mention: int) -> MentionGroup:
    return article.groups[article.group_of[mention]]


def _give_noun(article: GroupedArticle, mention: int, noun: str) -> None:
    group = _group(article, mention)
    # "Arab and African states" has adjectives.
    if group.type in ("PER", "MISC") or group.noun == noun or noun in group.key:
        return
    if group.count > 1:
        group.count -= 1
        article.group_of[mention] = len(article.groups)
        article.groups.append(group := replace(group, count=1, aliases=()))
    # "Kyiv, Odesa" is no town with its region here.
    group.noun, group.region, group.part_of = noun, "", None
    group.role &= ~(GEOGRAPHIC | LOCATED)
    article.with_nouns.append(mention)
