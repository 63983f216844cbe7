"""Turns decisions into gold documents. Only the names that a person decided are labelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.linking.corrections import occurrences
from streamlink.values.article import Article
from streamlink.values.decisions import DROP, EditorDecision


def gold_documents(
    decisions: Iterable[EditorDecision], articles: Iterable[Article]
) -> Iterator[GoldDocument]:
    """`decisions` come oldest first. An article's last revision counts, unless it is withdrawn.

    A decision about a cluster labels the examples that the cluster had then.
    """
    about: dict[str, list[EditorDecision]] = defaultdict(list)
    for decision in sorted(decisions, key=lambda each: each.is_about_names):
        if decision.target not in (None, DROP):
            for identifier in decision.articles:
                about[identifier].append(decision)
    latest = {
        article.id: article
        for article in articles
        if article.id in about and article.revision.status != "embargoed"
    }
    for article in latest.values():
        text = "\n".join(filter(None, (article.title, article.text)))
        if mentions := _labelled(text, about[article.id]):
            yield GoldDocument(
                id=article.id,
                text=text,
                mentions=mentions,
                published=article.published,
                queries_only=True,
            )


def _labelled(text: str, decisions: list[EditorDecision]) -> list[GoldMention]:
    """Where spans overlap, the later decision and then the longer name wins."""
    mentions: list[GoldMention] = []
    for decision in reversed(decisions):
        for name in sorted(decision.names, key=len, reverse=True):
            for start, end in occurrences(name, text):
                if not any(each.start < end and start < each.end for each in mentions):
                    mentions.append(_mention(decision, start, end))
    return sorted(mentions, key=lambda each: each.start)


def _mention(decision: EditorDecision, start: int, end: int) -> GoldMention:
    if entity := decision.entity:
        return GoldMention(
            start=start, end=end, id=entity["id"], qid=entity["qid"], title=entity["title"]
        )
    cluster = None if decision.is_about_names else decision.target
    return GoldMention(start=start, end=end, nil=True, cluster=cluster)
