"""How much an article is about each of its entities."""

from streamlink.linking.coreference.mention_groups import ArticleNames
from streamlink.text.english.credits import credit_spans

_LEAD = 300  # characters over which the weight of a first mention halves


def name_weights(found: ArticleNames) -> list[float]:
    """Each name's weight: 1 a mention, 2 in the title, and up to 2 more for coming early."""
    weights = [0.0] * len(found.names)
    first = found.title_mentions
    mentions = list(zip(found.starts[first:], found.name_of[first:], strict=True))
    for start, end in credit_spans(found.text):
        mentions = [mention for mention in mentions if not start <= mention[0] < end]
    for start, name in mentions:
        weights[name] += 1 if weights[name] else 1 + 2 * _LEAD / (_LEAD + start)
    for name in found.name_of[:first]:
        weights[name] += 2
    return weights
