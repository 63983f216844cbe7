import numpy as np
import pytest

from streamlink.linking.coreference.grouping import group_by_referent, group_by_spelling
from streamlink.linking.coreference.mention_groups import (
    BEFORE_REGION,
    BRACKETED,
    CREDITED,
    DATELINE,
    LOCATED,
    REGION,
)
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.coreference.short_names import merge_unlinked_parts
from streamlink.linking.decisions import Decision, EntityDetails
from streamlink.text.english.credits import credit_spans
from streamlink.values.records import NAME_TYPES
from tests.support.engine.linking import marked


def grouped(text, types, grouping=group_by_referent):
    article, types = marked(text), types.split()
    starts, ends = map(list, zip(*article["spans"], strict=True))
    one_hot = np.eye(4, dtype=np.float32)[list(map(NAME_TYPES.index, types))]
    sure = [1.0] * len(types)
    text = article["text"]
    return grouping(
        Mentions("", text, 0, 0, starts, ends, one_hot, types, sure, credit_spans(text))
    )


@pytest.mark.parametrize(
    ("text", "types", "full_names"),
    [
        ("[Okafor] won. [Ada Okafor] said", "PER PER", ["Ada Okafor"] * 2),
        ("[Zentro Inc] and [Zentro]", "ORG ORG", ["Zentro Inc"] * 2),
        ("[Bank of Zentro] and [BOZ]", "ORG ORG", ["Bank of Zentro"] * 2),
        ("The Zentro Water Board ([ZWB]) met", "ORG", ["Zentro Water Board"]),
        ("[ZENTRO] and [Zentro]", "ORG ORG", ["Zentro"] * 2),
        ("[Ada Jordan] flew to [Jordan]", "PER LOC", ["Ada Jordan", "Jordan"]),
        ("[Ada Jordan] won. [Jordan] smiled", "PER LOC", ["Ada Jordan"] * 2),
        ("[Jordan] hired [Ada Jordan]", "LOC PER", ["Jordan", "Ada Jordan"]),
        ("[Tom Lee Jr.] and [Tom Lee]. [Lee]", "PER PER PER", ["Tom Lee Jr.", *["Tom Lee"] * 2]),
        ("[Tom Lee] and [Olga Lee]. Ms. [Lee]", "PER PER PER", ["Tom Lee", *["Olga Lee"] * 2]),
        ("[Olga Lee] and [Tom Lee]. Mr [Lee]", "PER PER PER", ["Olga Lee", *["Tom Lee"] * 2]),
        ("[Olga Lee] won. Dr. [Lee]", "PER LOC", ["Olga Lee"] * 2),
        ("[Philip Lee] and Mrs. [Lee]", "PER PER", ["Philip Lee", "Lee"]),
        ("[New South Wales] ([NSW])", "LOC LOC", ["New South Wales"] * 2),
        ("[Zentro Station 5] and [ZS5]", "MISC MISC", ["Zentro Station 5"] * 2),
        ("[Free Farmers Party] ([PLA]). [PLA]", "ORG ORG ORG", ["Free Farmers Party"] * 3),
        ("[Free Farmers Party] ([UK])", "ORG LOC", ["Free Farmers Party", "UK"]),
        ("[Ulf Sand] left the [US]", "PER LOC", ["Ulf Sand", "US"]),
    ],
)
def test_short_names_join_the_full_one(text, types, full_names):
    article = grouped(text, types)
    assert [article.groups[index].name for index in article.group_of] == full_names
    assert sum(group.count for group in article.groups) == len(full_names)


def test_one_spelling_with_two_sure_types_is_two_groups():
    assert grouped("[Jordan] flew to [Jordan]", "PER LOC").group_of == [0, 1]


@pytest.mark.parametrize(("confidence", "group_of"), [(0.95, [0, 1]), (0.6, [0, 0])])
def test_part_of_a_name_keeps_only_a_sure_link_of_its_own(confidence, group_of):
    article = grouped("[Apple TV] is by [Apple]", "ORG ORG")
    decisions = [Decision({"id": "Q1"}, 0.9, "ORG"), Decision({"id": "Q312"}, confidence, "ORG")]
    merged, kept = merge_unlinked_parts(article, decisions)
    assert (merged.group_of, kept) == (group_of, decisions[: max(group_of) + 1])
    assert [group.count for group in article.groups] == [1, 1]


@pytest.mark.parametrize(
    ("text", "types", "part_of"),
    [
        ("[Dover Mills Co] grew. [Dover] said so", "ORG LOC", 0),
        ("[Dover Mills Co] grew. [Dover] is wet", "ORG LOC", None),
        ("[Regal Bank of Peru] sold [Regal] assets", "ORG MISC", 0),
        ("[Peruvian Mills Co] sold [Peruvian] assets", "ORG MISC", None),
    ],
)
def test_a_place_or_a_modifier_may_be_short_for_a_firm(text, types, part_of):
    assert grouped(text, types).groups[1].part_of == part_of


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("By [Ada Lee]\nRain fell.", CREDITED),
        ("Rain fell. (Editing by [Ada Lee])", CREDITED),
        ("A wet street. REUTERS/[Ada Lee] Rain fell.", CREDITED),
        ("By [Ada Lee]\n[Lee] saw rain.", 0),
        ("The rain was forecast by [Ada Lee].", 0),
    ],
)
def test_a_person_who_is_only_credited_has_that_role(text, role):
    assert grouped(text, "PER " * text.count("[")).groups[0].role == role


def test_an_institution_is_decided_once_for_each_country_that_owns_it():
    text = "[Peru]'s [Senate], the [Chilean] [Senate], the [Senate] of [Chile] and the [Senate]"
    article = grouped(text, "LOC ORG MISC ORG ORG LOC ORG")
    senates = [article.groups[article.group_of[mention]] for mention in (1, 3, 4, 6)]
    assert [(group.country, group.count) for group in senates] == [
        (country, 2) for country in ("Peru", "Chile", "Chile", "Peru")
    ]


@pytest.mark.parametrize(
    ("text", "types", "provinces"),
    [
        ("[Ohio]'s [Senate] and [America]'s [Senate]", "LOC ORG LOC ORG", ["Ohio", ""]),
        ("the [Supreme Court] of [Georgia]", "ORG LOC", ["Georgia"]),
        ("[Ohio]'s [Senate] race", "LOC ORG", [""]),
        ("[Ohio]'s [Coast Guard]", "LOC ORG", [""]),
        ("[Washington]'s [Treasury Department]", "LOC ORG", [""]),
    ],
)
def test_a_region_owns_only_the_bodies_that_regions_have(text, types, provinces):
    groups = grouped(text, types).groups
    assert [group.province for group in groups if group.type == "ORG"] == provinces


def test_the_papers_grouping_keeps_a_short_name_apart():
    article = grouped("[Ada Okafor] won. [Okafor] said [Okafor]", "PER PER PER", group_by_spelling)
    assert [(g.name, g.count) for g in article.groups] == [("Ada Okafor", 1), ("Okafor", 2)]


@pytest.mark.parametrize(
    ("text", "region"),
    [
        ("[Paris], [Texas] voted", "texas"),
        ("He left [Soho], [London], and went north", "london"),
        ("[Paris], [Texas], and Rome, Georgia", "texas"),
        ("[Ohio], [Texas] and Utah", ""),
        ("[Paris], [Rome] and Oslo", ""),
        ("[Paris], [Rome] and other cities", ""),
        ("[Lille], [Nantes], and elsewhere", ""),
        ("[Lille], [Nantes] or several towns", ""),
        ("[France], [Spain] and beyond", ""),
        ("[London], [New York], and Tokyo", ""),
        ("[Ithaca], [New York], and Tokyo", "new york"),
        ("He was held in [Richmond], [London], and charged", "london"),
        ("[Perth], [Scotland], and elsewhere", "scotland"),
    ],
)
def test_a_region_after_a_comma_is_kept_unless_it_is_a_list(text, region):
    assert grouped(text, "LOC LOC").groups[0].region == region


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("[LIMA] (AP) — Rain fell.", [DATELINE]),
        ("By A. Writer\n[Lima], March 3 (Wire) - Rain fell.", [DATELINE]),
        ("[SALEM], [Ore.] -- Rain fell.", [DATELINE | BEFORE_REGION, REGION]),
        ("[LIMA]/[LA PAZ] (Wire) - Rain fell.", [DATELINE, DATELINE]),
        ("[LIMA] 2003-04-05\nRain fell.", [DATELINE]),
        ("Rain fell on [Lima] - again.", [0]),
        ("[Lima] is dry.", [0]),
        ("Ada Lee ([Peru]) won.", [BRACKETED]),
        ("[LIMA] (AP) — [Lima] Gov. Ada Lee spoke.", [DATELINE, REGION]),
        ("[LIMA] (AP) — [Huacho], [Lima], is dry.", [DATELINE, BEFORE_REGION, REGION]),
        ("They flew to [Peru].", [LOCATED]),
        ("He was signed from [Peru].", [LOCATED]),
        ("He was sold to [Porto] from [Leeds].", [0, 0]),
        ("They flew from [Porto] to [Leeds].", [LOCATED, LOCATED]),
        ("They travel to [Leeds] on Sunday.", [0]),
        ("They travel to [Tehran] on Sunday.", [LOCATED]),
        ("It was a warning to [Tehran] from [Washington].", [0, 0]),
        ("A plant outside [Lima] closed.", [LOCATED]),
        ("They lost to [Peru], and then 2-1 to [Chile].", [0, 0]),
    ],
)
def test_a_place_has_the_role_that_its_setting_shows(text, roles):
    assert [group.role for group in grouped(text, "LOC " * len(roles)).groups] == roles


@pytest.mark.parametrize(
    ("country", "group_of"), [("France", [0, 1, 2, 3]), ("Peru", [0, 1, 0, 2])]
)
def test_a_bare_city_is_the_one_with_a_region_unless_its_own_country_is_named(country, group_of):
    article = grouped("[Paris], [Texas] wrote. So did [Paris] and [X]", "LOC LOC LOC LOC")

    def place(title, kind, home=None):
        details = EntityDetails(kind, {"country": home})
        return Decision({"id": title, "title": title}, 0.95, "LOC", details=details)

    decisions = [
        place("Paris, Texas", "city", "United States"),
        place("Texas", "region", "United States"),
        place("Paris", "city", "France"),
        place(country, "country"),
    ]
    assert merge_unlinked_parts(article, decisions)[0].group_of == group_of
