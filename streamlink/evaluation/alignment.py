"""Pairs a document's gold mentions with what the linker said of the same spans."""

from collections.abc import Sequence
from typing import NamedTuple

from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.values.records import LinkedArticle, Mention

Span = tuple[int, int]


class Query(NamedTuple):
    """A gold mention that has an answer, and the linker's decision on its span."""

    document: int  # its index in the list of documents
    gold: GoldMention
    decision: Mention | None  # None if the linker skipped the article

    @property
    def is_right(self) -> bool:
        """The gold entity, or NIL where the KB lacks it."""
        if self.decision is None:
            return False
        entity = self.decision["entity"]
        return not self.gold.in_kb if entity is None else self.gold.is_entity(entity)

    @property
    def has_gold_candidate(self) -> bool:
        """Whether the gold entity was considered. The decision must carry its explanation."""
        if self.decision is None or not self.gold.in_kb:
            return False
        return self.is_right or any(
            candidate["title"] == self.gold.title
            or candidate["id"] in (self.gold.qid, *self.gold.entities)
            for candidate in self.decision["explanation"]["candidates"]
        )


def predictions(document: GoldDocument, record: LinkedArticle) -> dict[Span, Mention]:
    """The mentions that count: inside `eval_span`, and on a gold span or outside `ignore`."""
    gold_spans = set(document.spans)

    def counts(start: int, end: int) -> bool:
        return document.scores(start, end) and (
            (start, end) in gold_spans
            or not any(low <= start and end <= high for low, high in document.ignore)
        )

    return {
        (mention["start"], mention["end"]): mention
        for mention in record["mentions"]
        if mention["field"] == "text" and counts(mention["start"], mention["end"])
    }


def queries(documents: Sequence[GoldDocument], records: Sequence[LinkedArticle]) -> list[Query]:
    """Every scored gold mention that has an answer, in order."""
    found = []
    for index, (document, record) in enumerate(zip(documents, records, strict=True)):
        decisions = predictions(document, record)
        found += [
            Query(index, gold, decisions.get(gold.span))
            for gold in document.scored_mentions
            if gold.has_answer
        ]
    return found
