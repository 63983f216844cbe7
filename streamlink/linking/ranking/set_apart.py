"""Takes out of their groups the mentions that gold documents gave another answer than the rest.

Such a mention is known by its words and those around it in its line, so this reaches only that
article and its copies.
"""

import zlib
from collections.abc import Mapping

from streamlink.linking.coreference.mention_groups import GroupedArticle, MentionGroup
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.coreference.spelling import spelling

_REACH = 40  # characters on either side

# A mention's words -> a hash of what surrounds them -> the id of its answer, or "" for NIL.
Apart = Mapping[str, Mapping[str, str]]


def words_of(mentions: Mentions, index: int) -> str:
    return _field(mentions, index)[mentions.starts[index] : mentions.ends[index]]


def surroundings(mentions: Mentions, index: int) -> str:
    field, start, end = _field(mentions, index), mentions.starts[index], mentions.ends[index]
    before = field[max(start - _REACH, 0) : start].rpartition("\n")[2]
    after = field[end : end + _REACH].partition("\n")[0]
    return f"{zlib.crc32(ascii((before, after)).encode()):08x}"


def set_apart(article: GroupedArticle, apart: Apart) -> GroupedArticle:
    """Changes `article`. Mentions with the same name and answer share their new group."""
    mentions, groups = article.mentions, article.groups
    new: dict[tuple[str, str], int] = {}
    for index, old in enumerate(article.group_of):
        places = apart.get(words := words_of(mentions, index))
        if not places or (answer := places.get(surroundings(mentions, index))) is None:
            continue
        if groups[old].count == 1:
            groups[old].part_of = None
            continue
        name, key, _ = spelling(words)
        group = article.group_of[index] = new.setdefault((key, answer), len(groups))
        if group == len(groups):
            groups.append(MentionGroup(name, key, mentions.types[index]))
        groups[group].count += 1
        groups[old].count -= 1
    return article


def _field(mentions: Mentions, index: int) -> str:
    return mentions.title if index < mentions.in_title else mentions.text
