"""Many countries have a "Senate", so such a name is looked for in the article's places."""

from msgspec.structs import replace

from streamlink.kb.starter.places import countries_by_name, place_names
from streamlink.linking.coreference.mention_groups import GroupedArticle, MentionGroup
from streamlink.text.english.cues import AFTER_CHAMBER, AFTER_OWNER, BEFORE_OWNER, REGIONAL_BODY
from streamlink.text.english.name_words import OF
from streamlink.text.english.respellings import GOVERNMENTS, INSTITUTION
from streamlink.text.name_key import name_key
from streamlink.text.short_cache import ShortCache

_MOST_HOMES = 3
_LONGEST_JOINT = max(map(len, AFTER_OWNER + BEFORE_OWNER))
_IS_INSTITUTION = ShortCache(lambda key: bool(INSTITUTION.fullmatch(key)), 1 << 15, longest=64)


def place_institutions(article: GroupedArticle) -> None:
    """Changes `article`. An institution's homes are the most named places, unless the text gives
    its owner: "Kenya's Senate". A later mention with another owner gets a group of its own."""
    groups, group_of = article.groups, article.group_of
    institutions = {index for index, group in enumerate(groups) if _IS_INSTITUTION[group.key]}
    if not institutions:
        return
    places = [group for group in groups if group.type in ("LOC", "MISC") and not group.region]
    places.sort(key=lambda place: -place.count)
    # Without any, a name such as "Bank of Japan" may show the place.
    homes = tuple([place.key for place in places] or _owners_in_names(groups))[:_MOST_HOMES]
    by_owner: dict[tuple[int, str, str], int] = {}
    unseen = set(institutions)
    for mention in [m for m in article.mentions.body_first() if group_of[m] in institutions]:
        index, owner = group_of[mention], _owner(article, mention)
        group, country, province = groups[index], "", ""
        if owner:
            country = countries_by_name().get(owner.name, "")
            province = owner.name if _is_provincial(article, mention, owner) else ""
        if index in unseen:
            unseen.remove(index)
            group.homes = (owner.key,) if owner else homes
            group.country, group.province = country, province
        elif owner and (country, province) != (group.country, group.province):
            own = group_of[mention] = by_owner.setdefault((index, country, province), len(groups))
            if own == len(groups):
                groups.append(
                    replace(group, count=0, homes=(owner.key,), country=country, province=province)
                )
            groups[own].count += 1
            group.count -= 1
    for group in map(groups.__getitem__, (*institutions, *by_owner.values())):
        if group.part_of is not None and group.province not in groups[group.part_of].name:
            group.part_of = None  # "Ohio's Senate" is not short for "U.S. Senate"


def _owners_in_names(groups: list[MentionGroup]) -> list[str]:
    """Only countries count: the University of Ohio may well be before the nation's court."""
    owners = [group.name.partition(OF)[2] for group in groups]
    return [name_key(owner) for owner in owners if countries_by_name().get(owner) == owner]


def _is_provincial(article: GroupedArticle, mention: int, owner: MentionGroup) -> bool:
    """Whether the owner is a region, and the body one that a region has of its own."""
    field, _, end = article.mentions.located(mention)
    return (
        owner.name in place_names()
        and owner.name != countries_by_name().get(owner.name)
        and owner.key not in GOVERNMENTS
        and bool(REGIONAL_BODY.search(article.groups[article.group_of[mention]].key))
        and not AFTER_CHAMBER.match(field, end)
    )


def _owner(article: GroupedArticle, mention: int) -> MentionGroup | None:
    """The country or region that is named just before or after it."""
    mentions = article.mentions
    field = mentions.located(mention)[0]
    for first, owner, joints in (
        (mention - 1, mention - 1, AFTER_OWNER),
        (mention, mention + 1, BEFORE_OWNER),
    ):
        if first + 1 in (0, mentions.in_title, len(mentions.starts)):
            continue
        end, start = mentions.ends[first], mentions.starts[first + 1]
        if start - end <= _LONGEST_JOINT and field[end:start] in joints:
            group = article.groups[article.group_of[owner]]
            is_known = group.name in countries_by_name() or group.name in place_names()
            if is_known and group.type != "PER":
                return group
    return None
