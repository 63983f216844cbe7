"""The measures, as pure functions of gold documents and their linked articles.

Each returns measures by name; `measure.value` is the score. A measure that has no mentions to
count is left out. NIL is the right answer for a gold mention whose `in_kb` is false.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from streamlink.evaluation.alignment import Query, Span, predictions, queries
from streamlink.evaluation.bootstrap import Counts, Measure
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.values.records import LinkedArticle, Mention

Measures = dict[str, Measure]

CALIBRATION_BINS = 10


def end_to_end_measures(
    documents: Sequence[GoldDocument], records: Sequence[LinkedArticle]
) -> Measures:
    """Mention and link precision, recall and F1, for records whose names the linker found."""
    mentions, links = np.zeros((2, len(documents), 4))
    for index, (document, record) in enumerate(zip(documents, records, strict=True)):
        predicted = predictions(document, record)
        mentions[index] = _mention_counts(document.scored_mentions, predicted)
        links[index] = _link_counts(document.scored_mentions, predicted)
    return _not_empty(
        _precision_recall_f1("mention", mentions), _precision_recall_f1("link", links)
    )


def spans_given_measures(
    documents: Sequence[GoldDocument], records: Sequence[LinkedArticle]
) -> Measures:
    """Accuracy, calibration, B-cubed and B-cubed+; candidate recall if the records explain."""
    scored, size = queries(documents, records), len(documents)
    return _not_empty(
        {"accuracy": _accuracy(scored, size)},
        {"kb_accuracy": _accuracy([query for query in scored if query.gold.in_kb], size)},
        {"nil_accuracy": _accuracy([query for query in scored if not query.gold.in_kb], size)},
        {"candidate_recall": _candidate_recall(scored, size)},
        {"calibration_error": _calibration_error(scored, size)},
        _precision_recall_f1("b_cubed_plus", _b_cubed(scored, size, plus=True)),
        _precision_recall_f1("b_cubed", _b_cubed(scored, size, plus=False)),
    )


def _not_empty(*groups: Measures) -> Measures:
    return {
        name: measure
        for group in groups
        if list(group.values())[-1].size
        for name, measure in group.items()
    }


def _precision_recall_f1(name: str, counts: Counts) -> Measures:
    return {
        f"{name}_precision": Measure("share", counts[:, :2]),
        f"{name}_recall": Measure("share", counts[:, 2:]),
        f"{name}_f1": Measure("f1", counts),
    }


def _mention_counts(gold: list[GoldMention], predicted: dict[Span, Mention]) -> tuple[int, ...]:
    spans = {mention.span for mention in gold}
    right = len(spans & predicted.keys())
    return right, len(predicted), right, len(spans)


def _link_counts(gold: list[GoldMention], predicted: dict[Span, Mention]) -> tuple[int, ...]:
    links = {span: entity for span, mention in predicted.items() if (entity := mention["entity"])}
    wanted = [mention for mention in gold if mention.referent is not None]
    right = len({m.span for m in wanted if m.span in links and m.is_entity(links[m.span])})
    return right, len(links), right, len({mention.span for mention in wanted})


def _by_document(scored: Sequence[Query], rows: Iterable, documents: int, columns: int) -> Counts:
    counts = np.zeros((documents, columns))
    indices = np.array([query.document for query in scored], dtype=np.intp)
    np.add.at(counts, indices, np.array(list(rows), dtype=float).reshape(-1, columns))
    return counts


def _accuracy(scored: Sequence[Query], documents: int) -> Measure:
    return Measure("share", _by_document(scored, ((q.is_right, 1) for q in scored), documents, 2))


def _candidate_recall(scored: Sequence[Query], documents: int) -> Measure:
    explained = all("explanation" in query.decision for query in scored if query.decision)
    in_kb = [query for query in scored if query.gold.in_kb] if explained else []
    rows = ((query.has_gold_candidate, 1) for query in in_kb)
    return Measure("share", _by_document(in_kb, rows, documents, 2))


def _calibration_error(scored: Sequence[Query], documents: int) -> Measure:
    counts = np.zeros((documents, CALIBRATION_BINS + 1))
    for query in scored:
        if query.decision is not None:
            confidence = query.decision["confidence"]
            column = min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)
            counts[query.document, column] += confidence - query.is_right
            counts[query.document, -1] += 1
    return Measure("calibration", counts)


def _b_cubed(scored: Sequence[Query], documents: int, *, plus: bool) -> Counts:
    """With `plus`, a mention counts as shared between two clusters only if it is right."""
    clustered = [query for query in scored if _gold_cluster(query.gold) is not None]
    pairs = [(_system_cluster(query), _gold_cluster(query.gold)) for query in clustered]
    counted = [query.is_right or not plus for query in clustered]
    system_size = Counter(system for system, _ in pairs)
    gold_size = Counter(gold for _, gold in pairs)
    shared = Counter(pair for pair, counts in zip(pairs, counted, strict=True) if counts)
    rows = (
        (counts * shared[s, g] / system_size[s], 1, counts * shared[s, g] / gold_size[g], 1)
        for (s, g), counts in zip(pairs, counted, strict=True)
    )
    return _by_document(clustered, rows, documents, 4)


def _gold_cluster(gold: GoldMention) -> Hashable | None:
    """None for a NIL that the labellers put in no cluster: its right cluster is unknown."""
    if gold.entities:
        return "entity", gold.entities[0]
    if gold.referent is not None:
        return "referent", gold.referent
    return None if gold.cluster is None else ("cluster", str(gold.cluster))


def _system_cluster(query: Query) -> Hashable:
    if query.decision is not None:
        if entity := query.decision["entity"]:
            return "entity", entity["id"]
        if nil := query.decision["nil"]:
            return "cluster", nil["cluster"]
    return query.document, query.gold.span
