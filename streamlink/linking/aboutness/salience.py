"""How much an article is about each of its entities."""

from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.text.english.credits import credit_spans

_LEAD = 300  # characters over which the weight of a first mention halves


def group_weights(article: GroupedArticle) -> list[float]:
    """Each group's weight: 1 a mention, 2 in the title, and up to 2 more for coming early."""
    weights = [0.0] * len(article.groups)
    first = article.mentions.in_title
    in_body = list(zip(article.mentions.starts[first:], article.group_of[first:], strict=True))
    for start, end in credit_spans(article.mentions.text):
        in_body = [mention for mention in in_body if not start <= mention[0] < end]
    for start, group in in_body:
        weights[group] += 1 if weights[group] else 1 + 2 * _LEAD / (_LEAD + start)
    for group in article.group_of[:first]:
        weights[group] += 2
    return weights
