import numpy as np
import pytest

from streamlink.linking.coreference.grouping import gather_names
from streamlink.linking.coreference.short_names import settle_parts
from streamlink.values.article import Article
from streamlink.values.records import NAME_TYPES
from tests.support.engine.linking import marked


def gathered(text, types):
    article = marked(text)
    likeliest = [NAME_TYPES.index(name_type) for name_type in types.split()]
    starts, ends = map(list, zip(*article["spans"], strict=True))
    one_hot = np.eye(4, dtype=np.float32)[likeliest]
    return gather_names(
        Article(id="a", text=article["text"]),
        0,
        starts,
        ends,
        one_hot,
        likeliest,
        [1.0] * len(ends),
    )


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
    article = gathered(text, types)
    assert [article.names[index].text for index in article.name_of] == full_names
    assert sum(name.count for name in article.names) == len(full_names)


def test_one_spelling_with_two_sure_types_is_two_names():
    assert gathered("[Jordan] flew to [Jordan]", "PER LOC").name_of == [0, 1]


@pytest.mark.parametrize(("confidence", "name_of"), [(0.95, [0, 1]), (0.6, [0, 0])])
def test_part_of_a_name_keeps_only_a_sure_link_of_its_own(confidence, name_of):
    article = gathered("[Apple TV] is by [Apple]", "ORG ORG")
    article.names[1].entity, article.names[1].confidence = {"id": "Q312"}, confidence
    settle_parts(article)
    assert article.name_of == name_of


@pytest.mark.parametrize(
    ("text", "region"), [("[Paris], [Texas] voted", "texas"), ("[Paris], [Rome] and more", "")]
)
def test_a_region_after_a_comma_is_kept_unless_it_is_a_list(text, region):
    assert gathered(text, "LOC LOC").names[0].region == region
