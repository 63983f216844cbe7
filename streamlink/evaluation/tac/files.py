"""TAC-KBP query and answer files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace

from streamlink.evaluation.alignment import predictions
from streamlink.evaluation.entity_urls import without_url
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.evaluation.tac.sources import TacQuery, read_source
from streamlink.evaluation.text_files import BadGold, numbered_lines, tab_cells
from streamlink.values.records import LinkedArticle, Mention

_TAC_TYPES = {"PER": "PER", "ORG": "ORG", "LOC": "GPE", "MISC": "UKN"}
_TAC_KB_ID = re.compile(r"E\d+")


class _Answer(NamedTuple):
    score: float
    answer: str


def read_tac(
    queries: Path, sources: Path, answers: Path | None = None, listed: Mapping[str, str] = {}
) -> list[GoldDocument]:
    """One document for each source that has a query, in the order of their first queries.

    `sources` is searched recursively for files named after the documents. `listed` maps the
    answers' ids to public ids or titles; any other answer is itself a public id or a title.
    """
    by_document: dict[str, list[TacQuery]] = {}
    for query in _read_queries(queries):
        by_document.setdefault(query.document, []).append(query)
    files = _source_files(sources, by_document)
    documents = [read_source(files[name], asked) for name, asked in by_document.items()]
    if answers is None:
        return documents
    key = _read_answers(answers)
    return [
        replace(d, mentions=[_answered(m, key, listed, answers) for m in d.mentions])
        for d in documents
    ]


def tac_answers(
    documents: Sequence[GoldDocument],
    records: Sequence[LinkedArticle],
    task_ids: Mapping[str, str] = {},
) -> Iterator[str]:
    """Lines of query id, answer, type and score. `task_ids` maps public ids to the task's."""
    nil_numbers: dict[str, int] = {}

    def answer(decision: Mention | None, query: str) -> str:
        if decision and (entity := decision["entity"]):
            return "_".join(task_ids.get(entity["id"], entity["id"]).split())
        cluster = decision["nil"]["cluster"] if decision and decision["nil"] else query
        return f"NIL{nil_numbers.setdefault(cluster, len(nil_numbers) + 1):04d}"

    for document, record in zip(documents, records, strict=True):
        decisions = predictions(document, record)
        for gold in document.scored_mentions:
            query = gold.query or f"{document.id}:{gold.start}-{gold.end - 1}"
            decision = decisions.get(gold.span)
            kind, score = (decision["type"], decision["confidence"]) if decision else ("MISC", 0.0)
            yield f"{query}\t{answer(decision, query)}\t{_TAC_TYPES[kind]}\t{score:.4f}\n"


def _read_queries(path: Path) -> list[TacQuery]:
    try:
        root = etree.fromstring(path.read_bytes(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise BadGold(f"{path} is not a TAC query file: {error.msg}.") from None
    found = [_query(element, path) for element in root.iter("{*}query")]
    if not found:
        raise BadGold(f"{path} has no <query> elements, so it is not a TAC query file.")
    return found


def _query(element: etree._Element, path: Path) -> TacQuery:
    name, document, begin, end = (
        element.findtext("{*}" + tag, "").strip() for tag in ("name", "docid", "beg", "end")
    )
    query = element.get("id", "").strip()
    has_offsets = begin.isdecimal() and end.isdecimal()
    if not (query and name and document) or (not has_offsets and (begin or end)):
        raise BadGold(
            f"{path}, line {element.sourceline}: a query needs an id, a <name> and a <docid>, "
            "and whole numbers in both of <beg> and <end> or neither."
        )
    offsets = (int(begin), int(end)) if has_offsets else (None, None)
    return TacQuery(query, name, document, *offsets)


def _source_files(folder: Path, wanted: Mapping[str, object]) -> dict[str, Path]:
    files = {
        name: path
        for path in folder.rglob("*")
        for name in (path.stem, path.name)
        if name in wanted and path.is_file()
    }
    if missing := [name for name in wanted if name not in files]:
        raise BadGold(
            f"{folder} lacks {len(missing)} source documents, such as {missing[0]!r}. Each must "
            "be a file of its own, named after its <docid>, with or without an extension."
        )
    return files


def _read_answers(path: Path) -> dict[str, str]:
    """Each query's best answer. The score is the first number after it, in either layout."""
    best: dict[str, _Answer] = {}
    for number, line in numbered_lines(path):
        cells = tab_cells(line) if "\t" in line else line.split()
        if len(cells) < 2 or not cells[1]:
            raise BadGold(f"{path}, line {number}: expected a query id, a tab and an answer.")
        scores = [float(cell) for cell in cells[2:] if re.fullmatch(r"\d*\.?\d+", cell)]
        answer = _Answer(scores[0] if scores else 1.0, cells[1])
        best[cells[0]] = max(answer, best.get(cells[0], answer))
    return {query: answer.answer for query, answer in best.items()}


def _answered(
    mention: GoldMention, key: Mapping[str, str], listed: Mapping[str, str], path: Path
) -> GoldMention:
    answer = key.get(mention.query or "")
    if answer is None:
        raise BadGold(f"{path} has no answer to query {mention.query}.")
    if answer.startswith("NIL"):  # a bare NIL, as in 2009 and 2010, is in no cluster
        return replace(mention, nil=True, cluster=None if answer == "NIL" else answer)
    if answer not in listed and _TAC_KB_ID.fullmatch(answer):
        raise BadGold(
            f"{path} answers query {mention.query} with {answer}, an id of the task's own KB. "
            f"Give --target-kb a file with the line `{answer}<tab>its Wikipedia title`."
        )
    entity = without_url(listed.get(answer, answer))
    return replace(mention, id=entity, title=entity.replace("_", " "))
