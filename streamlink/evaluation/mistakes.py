"""The error listing: every wrong decision, by kind."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

import msgspec

from streamlink.evaluation.alignment import Query, Span, predictions, queries
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.values.records import LinkedArticle, Mention

CONTEXT_CHARACTERS = 40


class MistakeKind(StrEnum):
    """What went wrong. The first three come from the end-to-end run."""

    MISSED_NAME = "missed-name"
    WRONG_BOUNDARY = "wrong-boundary"
    SPURIOUS_NAME = "spurious-name"
    NOT_A_CANDIDATE = "not-a-candidate"
    WRONG_ENTITY = "wrong-entity"
    FALSE_NIL = "false-nil"
    FALSE_LINK = "false-link"
    SKIPPED_ARTICLE = "skipped-article"


class Mistake(msgspec.Struct, kw_only=True):
    """One error. `gold` and `predicted` are titles or NIL; for a wrong span, they are the names."""

    kind: MistakeKind
    document: str
    start: int
    end: int
    gold: str | None
    predicted: str | None
    confidence: float | None
    context: str  # the name in square brackets, with the text around it


def span_mistakes(
    documents: Sequence[GoldDocument], records: Sequence[LinkedArticle]
) -> Iterator[Mistake]:
    """The errors of finding names."""
    for document, record in zip(documents, records, strict=True):
        predicted = predictions(document, record)
        gold = dict.fromkeys(mention.span for mention in document.scored_mentions)
        extra = [span for span in predicted if span not in gold]
        explained = set()
        for start, end in (span for span in gold if span not in predicted):
            overlapping = [span for span in extra if span[0] < end and start < span[1]]
            explained.update(overlapping)
            kind = MistakeKind.WRONG_BOUNDARY if overlapping else MistakeKind.MISSED_NAME
            found = " | ".join(predicted[span]["text"] for span in overlapping) or None
            yield _mistake(kind, document, (start, end), document.text[start:end], found)
        for span in (span for span in extra if span not in explained):
            yield _mistake(MistakeKind.SPURIOUS_NAME, document, span, None, predicted[span]["text"])


def link_mistakes(
    documents: Sequence[GoldDocument], records: Sequence[LinkedArticle]
) -> Iterator[Mistake]:
    """The errors of linking given spans."""
    for query in queries(documents, records):
        if not query.is_right:
            decision, gold = query.decision, query.gold
            yield _mistake(
                _link_kind(query),
                documents[query.document],
                gold.span,
                _gold_answer(gold),
                _answer(decision) if decision else None,
                decision["confidence"] if decision else None,
            )


def _link_kind(query: Query) -> MistakeKind:
    if query.decision is None:
        return MistakeKind.SKIPPED_ARTICLE
    if not query.gold.in_kb:
        return MistakeKind.FALSE_LINK
    if "explanation" in query.decision and not query.has_gold_candidate:
        return MistakeKind.NOT_A_CANDIDATE
    return MistakeKind.WRONG_ENTITY if query.decision["entity"] else MistakeKind.FALSE_NIL


def _gold_answer(gold: GoldMention) -> str | None:
    if gold.in_kb:
        return gold.referent
    return "NIL" if gold.referent is None else f"NIL ({gold.referent})"


def _answer(decision: Mention) -> str:
    return decision["entity"]["title"] if decision["entity"] else "NIL"


def _mistake(
    kind: MistakeKind,
    document: GoldDocument,
    span: Span,
    gold: str | None,
    predicted: str | None,
    confidence: float | None = None,
) -> Mistake:
    (start, end), text = span, document.text
    before = text[max(0, start - CONTEXT_CHARACTERS) : start]
    context = f"{before}[{text[start:end]}]{text[end : end + CONTEXT_CHARACTERS]}"
    return Mistake(
        kind=kind,
        document=str(document.id),
        start=start,
        end=end,
        gold=gold,
        predicted=predicted,
        confidence=confidence,
        context=" ".join(context.split()),
    )
