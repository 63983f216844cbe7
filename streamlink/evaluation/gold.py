"""Gold documents, and the reader of JSON Lines files of them or of linked articles."""

import re
from pathlib import Path
from typing import Any

import msgspec

from streamlink.evaluation.entity_urls import page_of
from streamlink.evaluation.linked_records import LinkedRecord, gold_fields, is_linked_record
from streamlink.evaluation.text_files import BadGold, numbered_lines
from streamlink.kb.entries import QID_PATTERN
from streamlink.values.records import EntityRef


class GoldMention(msgspec.Struct, kw_only=True):
    """A labelled name. With no title, QID, id, `nil` or cluster, it labels only a span."""

    start: int
    end: int
    title: str | None = None
    qid: str | None = None
    id: str | None = None  # a public id, for an entity of the user's own
    nil: bool = False  # not in Wikipedia when labelled
    cluster: str | int | None = None
    type: str | None = None  # in the labellers' own scheme
    query: str | None = None  # the TAC query id
    # `gold_entities.locate` sets these two from the KB in use.
    in_kb: bool = msgspec.field(default=False, name="in_slice")
    entities: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """A URL in any of the entity's fields counts as its title or its QID."""
        for field in ("id", "qid", "title"):
            if page := page_of(url := getattr(self, field) or ""):
                setattr(self, field, None)
                is_item = "wikidata" in url.lower() and re.fullmatch(QID_PATTERN, page)
                setattr(self, "qid" if is_item else "title", page)

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def referent(self) -> str | None:
        """What the labellers called the entity, whether or not the KB has it."""
        return None if self.nil else self.title or self.qid or self.id

    @property
    def has_answer(self) -> bool:
        return self.nil or self.referent is not None or self.cluster is not None

    def is_entity(self, entity: EntityRef) -> bool:
        """Whether a link to `entity` is right: its title or its QID is the gold one."""
        return not self.nil and (
            entity["title"] == self.title
            or entity["id"] in self.entities
            or (self.qid is not None and entity["qid"] == self.qid)
        )


class GoldDocument(msgspec.Struct, kw_only=True):
    """An article with labelled names. Offsets are code points into `text`."""

    id: str | int
    text: str
    mentions: list[GoldMention]
    published: str | None = None
    eval_span: tuple[int, int] | None = None  # only what lies inside is scored
    ignore: list[tuple[int, int]] = []  # stretches where unlabelled names do not count
    queries_only: bool = False  # the other names are unlabelled, and are found to give context

    def scores(self, start: int, end: int) -> bool:
        return self.eval_span is None or (self.eval_span[0] <= start and end <= self.eval_span[1])

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The mentions' distinct spans, in order."""
        return sorted({mention.span for mention in self.mentions})

    @property
    def scored_mentions(self) -> list[GoldMention]:
        return [mention for mention in self.mentions if self.scores(*mention.span)]


def read_gold(path: Path | str) -> list[GoldDocument]:
    """The documents of a JSON Lines file, in order. Raises BadGold at the first bad line.

    A line may also be a linked article, which then replaces any earlier one with its id.
    """
    documents: dict[str, GoldDocument] = {}
    for number, line in numbered_lines(Path(path)):
        try:
            fields = msgspec.json.decode(line, type=dict[str, Any])
            if is_linked_record(fields):
                record = msgspec.convert(fields, LinkedRecord, strict=False)
                documents.pop(str(record.id), None)
                if record.skipped or record.withdrawn:
                    continue
                fields = gold_fields(record)
            document = msgspec.convert(fields, GoldDocument, strict=False)
            _check_spans(document)
            if documents.setdefault(str(document.id), document) is not document:
                raise ValueError(f"the id {document.id!r} is used twice")
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            raise BadGold(
                f"{path}, line {number}: {error}. A gold file has one JSON document a line, "
                "each with its own `id`, a `text` and `mentions`."
            ) from None
    if not documents:
        raise BadGold(f"{path} holds no documents.")
    return list(documents.values())


def _check_spans(document: GoldDocument) -> None:
    for mention in document.mentions:
        if not 0 <= mention.start < mention.end <= len(document.text):
            raise ValueError(
                f"the mention at {mention.start} to {mention.end} is not a stretch of the text, "
                f"which has {len(document.text)} characters"
            )
