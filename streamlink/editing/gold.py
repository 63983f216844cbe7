"""Turns decisions into gold documents. Only the names that a person decided are labelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.linking.coreference.mentions import Mentions, find_mentions
from streamlink.linking.corrections import correction_key, mention_keys, occurrences
from streamlink.names.load import load_recogniser
from streamlink.values.article import Article
from streamlink.values.decisions import DROP, EditorDecision

Span = tuple[int, int]


def gold_documents(
    decisions: Sequence[EditorDecision], articles: Iterable[Article]
) -> Iterator[GoldDocument]:
    """`decisions` are `Desk.labels()`. An article's last revision counts, unless it is withdrawn.

    A decision about a cluster labels the examples that the cluster had then.
    """
    about: dict[str, list[EditorDecision]] = defaultdict(list)
    for decision in sorted(decisions, key=lambda each: each.is_about_names):
        for identifier in decision.articles:
            about[identifier].append(decision)
    ignored = {each.subject for each in decisions if each.action == "ignore"}
    latest = {
        article.id: article
        for article in articles
        if article.id in about and article.revision.status != "embargoed"
    }
    public = [article for article in latest.values() if article.revision.status == "usable"]
    for article, found in zip(public, find_mentions(public, load_recogniser()), strict=True):
        text = "\n".join(filter(None, (article.title, article.text)))
        if found and (mentions := _labelled(text, _by_key(found), about[article.id], ignored)):
            yield GoldDocument(
                id=article.id,
                text=text,
                mentions=mentions,
                published=article.published,
                queries_only=True,
            )


def _by_key(found: Mentions) -> dict[str, list[Span]]:
    """The tagger's spans in the gold text, which has no line for an empty title."""
    spans, shift = defaultdict(list), 0 if found.title else -1
    places = zip(found.whole_text_starts(), found.starts, found.ends, strict=True)
    for key, (at, start, end) in zip(mention_keys(found), places, strict=True):
        spans[key].append((at + shift, at + shift + end - start))
    return spans


def _labelled(
    text: str, tagged: dict[str, list[Span]], decisions: list[EditorDecision], ignored: set[str]
) -> list[GoldMention]:
    """Where spans overlap, the later decision and then the longer name wins.

    As in linking, the tagger's spans come first, so "Paris" is not labelled in "Paris Hilton".
    """
    taken: dict[Span, EditorDecision] = {}
    for decision in reversed(decisions):
        # A one-word alias is left out, since a firm or a relative in the article may share it.
        names = [decision.names[0], *(alias for alias in decision.names[1:] if " " in alias)]
        for name in sorted(names, key=len, reverse=True):
            if (key := correction_key(name)) in ignored and not decision.is_about_names:
                continue
            for start, end in tagged.get(key) or occurrences(name, text):
                if not any(low < end and start < high for low, high in taken):
                    taken[start, end] = decision
    return [_mention(taken[span], *span) for span in sorted(taken) if taken[span].target != DROP]


def _mention(decision: EditorDecision, start: int, end: int) -> GoldMention:
    if entity := decision.entity:
        return GoldMention(
            start=start, end=end, id=entity["id"], qid=entity["qid"], title=entity["title"]
        )
    cluster = None if decision.is_about_names else decision.target
    return GoldMention(start=start, end=end, nil=True, cluster=cluster)
