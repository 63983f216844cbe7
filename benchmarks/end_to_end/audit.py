"""Checks that every article has an output, and that its mentions' offsets are right."""

import json
from typing import NamedTuple

from tests.support.stream.numbered import console_consume


class Audit(NamedTuple):
    missing: int
    mentions: int
    misplaced: int

    @property
    def passed(self):
        return not self.missing and not self.misplaced

    @property
    def columns(self):
        return dict(zip(("missing", "mentions", "with wrong offsets"), self, strict=True))


def read_outputs(group):
    """The last record of each article, as Kafka's console consumer reads it."""
    return {key: json.loads(v) for key, v in console_consume(group.broker, group.topics.output)}


def audit_outputs(articles, records):
    by_id = {article["id"]: article for article in articles}
    mentions = [(key, mention) for key, record in records.items() for mention in record["mentions"]]
    misplaced = sum(
        by_id[key][m["field"]][m["start"] : m["end"]] != m["text"] for key, m in mentions
    )
    return Audit(len(by_id.keys() - records.keys()), len(mentions), misplaced)
