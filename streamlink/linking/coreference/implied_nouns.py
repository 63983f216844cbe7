"""Finds the nouns that the text implies for a name, and the lists of places without one.

In "the Kyiv and Odesa oblasts", Kyiv is an oblast. In "pressure from Beijing", Beijing is a
government. In "the striker was loaned to Monaco", Monaco is a club. In "he told Fox", Fox is a
news outlet, and in "he told The Observer", the article belongs to a masthead.
"""

from msgspec.structs import replace

from streamlink.kb.starter.outlets import outlets_by_short_name
from streamlink.kb.starter.places import place_names
from streamlink.linking.coreference.mention_groups import (
    GEOGRAPHIC,
    LOCATED,
    GroupedArticle,
    MentionGroup,
)
from streamlink.linking.coreference.mentions import Mentions
from streamlink.text.english import cues
from streamlink.text.english.name_edges import INNER_ARTICLE
from streamlink.text.english.name_words import CAPITAL_ARTICLE
from streamlink.text.english.respellings import GOVERNMENTS

_LONGEST_COMMA = max(map(len, cues.COMMAS))
_PHRASE, _SENTENCE = 32, 100  # characters


def read_implied_nouns(article: GroupedArticle) -> None:
    """Changes `article`. A place with a noun leaves the other mentions of its name."""
    mentions = article.mentions
    types, in_title = mentions.types, mentions.in_title
    fields = (mentions.title, range(in_title)), (mentions.text, range(in_title, len(types)))
    for text, in_field in fields:
        for mention in in_field:
            if types[mention] != "LOC":
                continue
            if text.endswith(cues.BEFORE_PARTY, 0, mentions.starts[mention]):
                _read_party(article, mention)
            if text.startswith(cues.LAST_JOINTS, mentions.ends[mention]):
                _read_list(article, mention, in_field)
    outlets = outlets_by_short_name()
    if named := {
        index
        for index, group in enumerate(article.groups)
        if group.name in outlets or group.name.startswith(CAPITAL_ARTICLE)
    }:
        _read_sources(article, named)


def _read_sources(article: GroupedArticle, named: set[int]) -> None:
    """`named` are the groups that may be news outlets. One sign settles a whole group."""
    for mention, index in enumerate(article.group_of):
        if index not in named or (group := article.groups[index]).noun or group.type == "PER":
            continue
        text, start, end = article.mentions.located(mention)
        if group.name.startswith(CAPITAL_ARTICLE):
            if group.type == "ORG" and " " not in group.key and INNER_ARTICLE.match(text, start):
                group.noun = cues.MASTHEAD
        elif _is_cited(text, start, end):
            group.noun = cues.OUTLET
            article.with_nouns.append(mention)


def _is_cited(text: str, start: int, end: int) -> bool:
    if text.endswith(cues.BEFORE_SOURCE, 0, start):
        return not cues.THEN_GLOSS_END.match(text, end)
    return text.startswith(cues.AFTER_SOURCE, end)


def _read_party(article: GroupedArticle, mention: int) -> None:
    """After "to" or "from", a place's name may be that of a party to a dealing."""
    text, start, end = article.mentions.located(mention)
    first = max(start - _PHRASE, 0)
    is_seat = _group(article, mention).key in GOVERNMENTS
    if is_seat and cues.DIPLOMACY.search(text, first, start):
        if cues.THEN_PHRASE_END.match(text, end):
            _give_noun(article, mention, cues.GOVERNMENT)
    elif text.endswith(cues.TRANSFERS, 0, start) and cues.PLAYER.search(
        text, max(start - _SENTENCE, 0), end + _SENTENCE
    ):
        _give_noun(article, mention, cues.CLUB)


def _read_list(article: GroupedArticle, before_last: int, in_field: range) -> None:
    """`before_last` is the item before "and". The last item need not be a mention."""
    mentions = article.mentions
    starts, (text, _, end) = mentions.starts, mentions.located(before_last)
    if not (last_item := cues.LAST_ITEM.match(text, end)):
        return
    first, stop = before_last, before_last + 1
    while first - 1 in in_field and _follows_comma(mentions, text, first):
        first -= 1
    if stop in in_field and starts[stop] == last_item.start("name"):
        if mentions.types[stop] == "MISC" or text[starts[stop] : mentions.ends[stop]].isupper():
            return  # "Madrid and Spanish regions" and "Georgia and EU states" share no noun
        stop += 1
    found = last_item
    if not found["noun"] and text.endswith(cues.PLURAL_OF, 0, start := starts[first]):
        found = cues.SHARED_NOUN_OF.search(text, max(start - _PHRASE, 0), start) or found
    if found["noun"]:
        for item in range(first, stop):
            _give_noun(article, item, cues.SHARED_NOUNS[found["noun"].lower()])
    elif stop - first > 1 and all(_is_plain(_group(article, item)) for item in range(first, stop)):
        article.place_lists.append(range(first, stop))


def _is_plain(item: MentionGroup) -> bool:
    """A town and its region are one item of a list, and a capital may stand in a list of states."""
    return not item.region and item.key not in GOVERNMENTS


def _follows_comma(mentions: Mentions, text: str, mention: int) -> bool:
    end, start = mentions.ends[mention - 1], mentions.starts[mention]
    return start - end <= _LONGEST_COMMA and text[end:start] in cues.COMMAS


def _group(article: GroupedArticle, mention: int) -> MentionGroup:
    return article.groups[article.group_of[mention]]


def _give_noun(article: GroupedArticle, mention: int, noun: str) -> None:
    group = _group(article, mention)
    if group.type in ("PER", "MISC") or group.noun == noun or noun in group.key:
        return
    if noun == cues.STATE and (group.key in GOVERNMENTS or group.name in place_names()):
        return  # in "Georgia and Baltic states", states are countries
    if group.count > 1:
        group.count -= 1
        article.group_of[mention] = len(article.groups)
        article.groups.append(group := replace(group, count=1, aliases=()))
    # "Kyiv, Odesa" is no town with its region here.
    group.noun, group.region, group.part_of = noun, "", None
    group.role &= ~(GEOGRAPHIC | LOCATED)
    article.with_nouns.append(mention)
