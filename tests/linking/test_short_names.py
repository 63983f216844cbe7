import numpy as np
import pytest

from streamlink.linking.coreference.grouping import group_by_referent, group_by_spelling
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.coreference.short_names import merge_unsure_parts
from streamlink.linking.decisions import Decision
from streamlink.values.records import NAME_TYPES
from tests.support.engine.linking import marked


def grouped(text, types, grouping=group_by_referent):
    article, types = marked(text), types.split()
    starts, ends = map(list, zip(*article["spans"], strict=True))
    one_hot = np.eye(4, dtype=np.float32)[list(map(NAME_TYPES.index, types))]
    sure = [1.0] * len(types)
    return grouping(Mentions("", article["text"], 0, 0, starts, ends, one_hot, types, sure))


@pytest.mark.parametrize(
    ("text", "types", "full_names"),
    [
        ("[Okafor] won. [Ada Okafor] said", "PER PER", ["Ada Okafor"] * 2),
        ("[Zentro Inc] and [Zentro]", "ORG ORG", ["Zentro Inc"] * 2),
        ("[Bank of Zentro] and [BOZ]", "ORG ORG", ["Bank of Zentro"] * 2),
        ("The Zentro Water Board ([ZWB]) met", "ORG", ["Zentro Water Board"]),
        ("[ZENTRO] and [Zentro]", "ORG ORG", ["Zentro"] * 2),
        ("[Ada Jordan] left [Jordan]", "PER LOC", ["Ada Jordan", "Jordan"]),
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
    merged, kept = merge_unsure_parts(article, decisions)
    assert (merged.group_of, kept) == (group_of, decisions[: max(group_of) + 1])
    assert [group.count for group in article.groups] == [1, 1]


def test_the_papers_grouping_keeps_a_short_name_apart():
    article = grouped("[Ada Okafor] won. [Okafor] said [Okafor]", "PER PER PER", group_by_spelling)
    assert [(g.name, g.count) for g in article.groups] == [("Ada Okafor", 1), ("Okafor", 2)]


@pytest.mark.parametrize(
    ("text", "region"), [("[Paris], [Texas] voted", "texas"), ("[Paris], [Rome] and more", "")]
)
def test_a_region_after_a_comma_is_kept_unless_it_is_a_list(text, region):
    assert grouped(text, "LOC LOC").groups[0].region == region
