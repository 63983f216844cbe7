"""A target KB: the subset of Wikipedia that a task such as TAC-KBP links to."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from streamlink.evaluation.entity_urls import without_url
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.evaluation.text_files import BadGold, numbered_lines, tab_cells
from streamlink.kb.store import KnowledgeBase
from streamlink.values.records import LinkedArticle, Mention


class TargetKb:
    """The listed entities, as they are found in the KB in use."""

    def __init__(self, listed: Mapping[str, str], kb: KnowledgeBase) -> None:
        """`listed` maps the task's own id of each entity to its public id or title."""
        self.task_ids: dict[str, str] = {}  # public id -> the task's id
        self.numbers: set[int] = set()
        for task_id, entity in listed.items():
            if number := kb.find(entity):
                self.task_ids.setdefault(kb.entity(number).id, task_id)
                self.numbers.add(number)
        if not self.task_ids:
            raise BadGold(
                "The KB has none of the target KB's entities. List one a line, as a public id or "
                "a title; the task's own id and a tab may go before it."
            )

    def restrict_gold(self, documents: Sequence[GoldDocument]) -> list[GoldDocument]:
        """Copies of located documents, with NIL as the answer for entities outside the target."""

        def restricted(mention: GoldMention) -> GoldMention:
            in_target = any(entity in self.task_ids for entity in mention.entities)
            return replace(mention, in_kb=in_target)

        return [replace(d, mentions=[restricted(m) for m in d.mentions]) for d in documents]

    def restrict_records(self, records: Sequence[LinkedArticle]) -> list[LinkedArticle]:
        """Records in which an entity outside the target is a NIL cluster."""

        def restricted(mention: Mention) -> Mention:
            entity = mention["entity"]
            if entity is None or entity["id"] in self.task_ids:
                return mention
            cluster = f"NIL-{entity['id']}"
            return {**mention, "entity": None, "nil": {"cluster": cluster, "name": entity["title"]}}

        return [{**r, "mentions": [restricted(m) for m in r["mentions"]]} for r in records]


def read_target_list(path: Path) -> dict[str, str]:
    """Reads lines of `ENTITY` or `TASK_ID<tab>ENTITY`, an entity being a public id or a title."""
    rows = (tab_cells(line) for _, line in numbered_lines(path))
    return {row[0]: without_url(row[:2][-1]) for row in rows}
