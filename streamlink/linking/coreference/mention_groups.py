"""An article as rankers see it. Once grouping has returned these, nothing changes them."""

import msgspec

from streamlink.linking.coreference.mentions import Mentions
from streamlink.values.records import NameType

TYPE_THRESHOLD = 0.85  # above this probability, the recogniser's type is trusted
# The role of a mention: what its place in the text shows, as bits. 0 is a plain mention.
DATELINE, BRACKETED, BEFORE_REGION, REGION, FEMALE, MALE, CREDITED = (1 << bit for bit in range(7))
GEOGRAPHIC = DATELINE | BRACKETED | BEFORE_REGION | REGION
GENDERED = FEMALE | MALE  # a title such as "Dr." allows both
# After a word such as "in". It sets no mention apart: a group has it if half of its mentions do.
LOCATED = 1 << 7


class MentionGroup(msgspec.Struct, gc=False):
    """The mentions of one article that refer to the same thing, and so get one decision."""

    name: str  # the fullest spelling
    key: str  # its name_key
    type: NameType
    count: int = 0  # of mentions
    aliases: tuple[str, ...] = ()  # the other spellings
    role: int = 0
    region: str = ""  # the key of "Texas" in "Paris, Texas"
    not_in: str = ""  # the region of a namesake that it is set against
    homes: tuple[str, ...] = ()  # for "Senate", the keys of the places that it may belong to
    country: str = ""  # the title of the country in "Kenya's Senate"
    province: str = ""  # "Ohio" in "Ohio's Senate"
    noun: str = ""  # what the text implies it to be: "oblast" in "the Kyiv and Odesa oblasts"
    part_of: int | None = None  # the index of a group whose name this one may be short for


class GroupedArticle(msgspec.Struct):
    mentions: Mentions
    groups: list[MentionGroup]
    group_of: list[int]  # for each mention, an index into `groups`
    with_nouns: list[int] = []  # the mentions whose groups have a `noun`
    place_lists: list[range] = []  # the mentions of each list such as "Ohio, Iowa and Utah"
