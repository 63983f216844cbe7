"""What the conventions of news writing say of a single mention."""

from collections.abc import Iterator

from streamlink.kb.starter.places import city_names, place_names
from streamlink.linking.coreference import mention_groups as roles
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.coreference.spelling import spelling
from streamlink.text.english import cues
from streamlink.text.english.acronyms import bracketed_full_form
from streamlink.text.english.credits import is_in_credit
from streamlink.text.english.name_edges import THEN_SHORT_STATE
from streamlink.text.english.respellings import GOVERNMENTS, US_STATES
from streamlink.text.lexicon import VECTOR_LENGTH, load_lexicon
from streamlink.text.terms import TextTerms, direction
from streamlink.values.records import NAME_TYPES, NameType

_DATELINE_WITHIN = 400  # characters from the start, which leaves room for a caption and a byline
_TITLE_LENGTH, _VERB_LENGTH, _ROUTE_LENGTH = 8, 12, 32
_UNSETTLED = 0.5  # the probability of a type that the text casts doubt on
_SENTENCE = 80  # characters
_LOC, _MAY_BE = NAME_TYPES.index("LOC"), 0.2

# A mention's index, its `spelling`, its type and that type's probability, its role, and then
# `region` and `not_in` as a `MentionGroup` has them.
Reading = tuple[int, tuple[str, str, bool], NameType, float, int, str, str]


def read_roles(mentions: Mentions) -> Iterator[Reading]:
    """Reads each mention, the body first. What the text shows overrules the recogniser's type."""
    starts, ends = mentions.starts, mentions.ends
    towns: dict[str, tuple[str, int]] = {}  # the region after each, and where the name ends
    surnames, plain = set[str](), set[str]()
    region = ""
    for mention in mentions.body_first():
        start, end, in_body = starts[mention], ends[mention], mention >= mentions.in_title
        field = mentions.text if in_body else mentions.title
        name, key, _ = spelled = spelling(field[start:end])
        name_type, confidence = mentions.types[mention], mentions.type_confidences[mention]
        is_region = (in_body and region != "") or (
            name_type == "LOC" and field.startswith(cues.AFTER_REGION, end)
        )
        role, region = _place_role(mentions, mention) if in_body else (0, "")
        if role := role | roles.REGION * is_region:
            name_type, confidence = "LOC", 1.0
        elif " " in key:
            if name_type == "PER" and (surname := key.rpartition(" ")[2]) not in plain:
                surnames.add(surname)
        elif role := _title_role(field, start):
            name_type, confidence = "PER", 1.0
        elif key in surnames and name_type != "ORG":
            # After "Michael Jordan", "Jordan" is the man unless the words before it show a place.
            name_type, confidence = "LOC" if _is_place(mentions, mention) else "PER", 1.0
        elif name_type == "LOC" and _is_place(mentions, mention):
            confidence = 1.0
        elif name_type == "LOC" and field.startswith(cues.SPEAKS, end):
            confidence = min(confidence, _UNSETTLED)  # it may be a firm that is named after one
        is_after_town = key in towns and in_body and not role
        not_in = _contrasted(mentions, mention, *towns[key]) if is_after_town else ""
        if region and not role & roles.DATELINE:
            towns[key] = (region, end)
        elif not (role or not_in):
            plain.add(key)
        if name_type == "LOC" and _is_located(field, start, name, key):
            role |= roles.LOCATED
        yield mention, spelled, name_type, confidence, role, region, not_in


def _contrasted(mentions: Mentions, mention: int, region: str, town_end: int) -> str:
    """In "the mayor of Paris, Texas, flew to Paris", the region that the second is not in."""
    start = mentions.starts[mention]
    is_same_sentence = start - town_end < _SENTENCE and not cues.SENTENCE_END.search(
        mentions.text, town_end, start
    )
    return region if is_same_sentence and _is_place(mentions, mention) else ""


def _place_role(mentions: Mentions, mention: int) -> tuple[int, str]:
    """For a mention of the body, its geographic role and the key of the region after it."""
    text, start, end = mentions.text, mentions.starts[mention], mentions.ends[mention]
    reads_as_place = mentions.types[mention] == "LOC"
    role = 0
    if start < _DATELINE_WITHIN and cues.DATELINE_END.match(text, end):
        opens_line = not text[max(start - 1, 0) : start].strip("\n")
        signs = opens_line + reads_as_place + (end - start > 3 and text[start:end].isupper())
        role = roles.DATELINE if signs > 1 else 0
    if text.startswith(cues.COMMAS, end) and (reads_as_place or role or _is_town(text, start, end)):
        if region := _region_after(mentions, mention, is_dateline=bool(role)):
            return role | roles.BEFORE_REGION, region
    elif (
        reads_as_place
        and text.startswith((")", " )"), end)
        and text.endswith(("(", "( "), 0, start)
    ):
        role = (
            0
            if text[start:end].isupper() and bracketed_full_form(text, start, end)
            else roles.BRACKETED
        )
    return role, ""


def _is_town(text: str, start: int, end: int) -> bool:
    """One word before a state is a town, however it reads alone: "Wayne, N.J."."""
    return bool(THEN_SHORT_STATE.match(text, end)) and " " not in text[start:end]


def _is_place(mentions: Mentions, mention: int) -> bool:
    """Whether it follows a word such as "to", and the recogniser does not rule out a place."""
    field = mentions.text if mention >= mentions.in_title else mentions.title
    if not field.endswith(cues.BEFORE_PLACE, 0, mentions.starts[mention]):
        return False
    return mentions.types[mention] == "LOC" or mentions.type_probabilities[mention, _LOC] > _MAY_BE


def _is_located(text: str, start: int, name: str, key: str) -> bool:
    """As in "flew to Porto" or "from Spain", but not in "sold to Porto" or "lost to Spain"."""
    if not text.endswith(cues.BEFORE_PLACE, 0, start):
        return False
    if not text.endswith(cues.BEFORE_PARTY, 0, start):
        return True
    is_seat, first = key in GOVERNMENTS, max(start - _ROUTE_LENGTH, 0)
    if not is_seat and name in place_names():  # nobody is sold to a national team
        return not cues.BEFORE_WINNER.search(text, max(start - _VERB_LENGTH, 0), start)
    is_visited = is_seat and cues.VISIT.search(text, first, start)
    return bool(is_visited or cues.JOURNEY.search(text, first, start))


def _title_role(text: str, start: int) -> int:
    """The genders that a title such as "Mrs." or "Dr." before `start` allows."""
    first = start - _TITLE_LENGTH if start > _TITLE_LENGTH else 0
    if not text[first:start].islower() and (title := cues.TITLE.search(text, first, start)):
        return roles.FEMALE if title["female"] else roles.MALE if title["male"] else roles.GENDERED
    return 0


def mark_credits(article: GroupedArticle) -> None:
    """Gives its role to each person who is named only once, in a byline or another credit."""
    mentions = article.mentions
    for mention in range(mentions.in_title, len(mentions.starts)):
        group = article.groups[article.group_of[mention]]
        is_lone_person = group.count == 1 and group.type == "PER"
        if is_lone_person and is_in_credit(*mentions.located(mention), mentions.credits):
            group.role |= roles.CREDITED


def femininity(key: str) -> float:
    """How much a name's first word is like women's given names: about -0.3 to 0.3, or 0."""
    rows = TextTerms([key.partition(" ")[0]]).word_rows
    vector = load_lexicon().vectors[rows[:1]].sum(axis=0) / VECTOR_LENGTH
    return float(vector @ direction(cues.MASCULINE, cues.FEMININE))


def _region_after(mentions: Mentions, mention: int, *, is_dateline: bool) -> str:
    """The key of the place after the comma, unless the two are part of a list."""
    text, starts, ends, after = mentions.text, mentions.starts, mentions.ends, mention + 1
    # No comma is longer than three characters, and given spans may lie far apart.
    if (
        after == len(starts)
        or text[ends[mention] : min(starts[after], ends[mention] + 4)] not in cues.COMMAS
    ):
        return ""
    name, region, _ = spelling(text[starts[after] : ends[after]])
    if is_dateline or region in US_STATES:
        return region
    is_listed = cues.LIST_CONTINUATION.match(text, ends[after]) and _may_be_listed(
        text[starts[mention] : ends[mention]], name
    )
    return region if mentions.types[after] == "LOC" and not is_listed else ""


def _may_be_listed(first: str, second: str) -> bool:
    """A list seldom goes from a town to a region or a country, but "London, New York" is one."""
    regions, cities = place_names(), city_names()
    return second not in regions or first in regions or (first in cities and second in cities)
