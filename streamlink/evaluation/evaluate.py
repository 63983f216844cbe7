"""Runs a linker over gold documents and scores it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from streamlink.articles.parse import to_article
from streamlink.evaluation.alignment import Span
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.evaluation.gold_entities import locate
from streamlink.evaluation.measures import Measures, end_to_end_measures, spans_given_measures
from streamlink.evaluation.mistakes import Mistake, link_mistakes, span_mistakes
from streamlink.evaluation.tac.target_kb import TargetKb
from streamlink.evaluation.text_files import BadGold
from streamlink.linking.linker import Linker
from streamlink.values.article import Article
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import LinkedArticle

BATCH_SIZE = 64


@dataclass(frozen=True)
class Evaluation:
    """The scores of one gold file. `evaluation["accuracy"]` is a measure's value."""

    documents: list[GoldDocument]  # located in the KB
    spans_given: list[LinkedArticle]  # one for each document, or none if that run was not made
    end_to_end: list[LinkedArticle]
    measures: Measures

    def __getitem__(self, measure: str) -> float:
        return self.measures[measure].value

    def mistakes(self) -> list[Mistake]:
        """Errors of finding names from the end-to-end run, then those of linking given spans."""
        runs = (span_mistakes, self.end_to_end), (link_mistakes, self.spans_given)
        return [found for lister, run in runs if run for found in lister(self.documents, run)]


def evaluate(
    open_linker: Callable[..., Linker],
    documents: Sequence[GoldDocument],
    *,
    spans_given: bool = True,
    end_to_end: bool = True,
    target: TargetKb | None = None,
) -> Evaluation:
    """Links the documents in order, as one stream with a fresh memory for each of the two runs.

    `open_linker` takes keywords of `Linker.open`, as `functools.partial(Linker.open, kb)` does.
    """
    if not (spans_given or end_to_end):
        raise ValueError("At least one of spans_given and end_to_end must be set.")
    given: list[LinkedArticle] = []
    found: list[LinkedArticle] = []
    if end_to_end:
        with open_linker() as linker:
            located = locate(documents, linker.kb)
            found = _link(linker, [gold_article(document) for document in documents])
    if spans_given:
        with open_linker(explain=True, explained_candidates=None) as linker:
            located = locate(documents, linker.kb)
            articles = [gold_article(d, with_context(d, linker).spans) for d in documents]
            given = _link(linker, articles)
    if target is not None:
        located = target.restrict_gold(located)
        given, found = target.restrict_records(given), target.restrict_records(found)
    measures = end_to_end_measures(located, found) if found else {}
    measures |= spans_given_measures(located, given) if given else {}
    return Evaluation(located, given, found, measures)


def gold_article(document: GoldDocument, spans: Sequence[Span] | None = None) -> Article:
    """The document as the linker's input. With `spans`, the recogniser is skipped."""
    fields = {"id": str(document.id), "text": document.text, "published": document.published}
    try:
        return to_article({**fields, "spans": None if spans is None else [list(s) for s in spans]})
    except StreamlinkError as error:
        raise BadGold(f"Gold document {document.id!r} cannot be linked: {error}") from None


def with_other_names(document: GoldDocument, linker: Linker) -> GoldDocument:
    """Adds, without answers, the names that the linker finds beside the labelled ones."""
    record = linker.link(gold_article(document), remember=False, explain=False)
    labelled = bytearray(len(document.text))
    for mention in document.mentions:
        labelled[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
    others = [
        GoldMention(start=mention["start"], end=mention["end"])
        for mention in record["mentions"]
        if not any(labelled[mention["start"] : mention["end"]])
    ]
    return replace(document, mentions=[*document.mentions, *others])


def with_context(document: GoldDocument, linker: Linker) -> GoldDocument:
    """The document as it is linked with its spans given, and as a paper's system learns from it."""
    return with_other_names(document, linker) if document.queries_only else document


def _link(linker: Linker, articles: list[Article]) -> list[LinkedArticle]:
    return [
        record
        for first in range(0, len(articles), BATCH_SIZE)
        for record in linker.link_many(articles[first : first + BATCH_SIZE])
    ]
