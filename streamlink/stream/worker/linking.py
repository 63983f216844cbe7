"""Turns input records into outputs and dead letters. It runs on the linking thread."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from aiokafka.structs import ConsumerRecord

from streamlink.articles.errors import BadArticle
from streamlink.linking.linker import Linker
from streamlink.stream.dead_letters import dead_letter
from streamlink.stream.delivery import Outgoing
from streamlink.stream.headers import is_resent
from streamlink.stream.metrics import WorkerMetrics
from streamlink.stream.results import output_record, read_record
from streamlink.stream.worker.settings import WorkerSettings
from streamlink.values.article import Article
from streamlink.values.dead_letters import DeadLetter
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import LinkedArticle
from streamlink.values.revision import is_older, kafka_revision, revision_to_hold

_REFRESH_RETRY_SECONDS = 10
_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Result:
    """What one input record came to. With neither part, it was an outdated revision."""

    record: ConsumerRecord
    outputs: list[Outgoing] = field(default_factory=list)
    letter: DeadLetter | None = None


Job = tuple[Article, Result]


class RecordLinker:
    def __init__(self, linker: Linker, settings: WorkerSettings, metrics: WorkerMetrics) -> None:
        self._linker = linker
        self._settings = settings
        self._metrics = metrics
        self._refresh_after = 0.0
        self._announce_kb()

    def link(self, records: Sequence[ConsumerRecord]) -> list[Result]:
        """One result per record, in order. A record's failure costs no other record."""
        self._refresh_kb()
        results = [Result(record) for record in records]
        with self._metrics.timing("read"):
            jobs = self._not_outdated([job for result in results for job in self._read(result)])
        linked = self._link_or_split(jobs) if jobs else []
        with self._metrics.timing("encode"):
            for result, record in linked:
                output = output_record(self._settings.topics.output, record, result.record)
                result.outputs.append(output)
        self._metrics.count_linked([record for _, record in linked], self._linker)
        return results

    def _read(self, result: Result) -> list[Job]:
        try:
            articles, result.letter = read_record(result.record, self._settings.read_options)
        except Exception as error:
            _fail(result, error)
            return []
        return [(article, result) for article in articles]

    def _not_outdated(self, jobs: list[Job]) -> list[Job]:
        """Leaves out each revision that is older than one seen before, in this batch too."""
        held: dict[str, str] = {}
        current = []
        for article, result in jobs:
            earlier = held.get(article.id)
            if any(
                self._linker.memory.is_stale(article.id, claim)
                or (earlier and is_older(claim, earlier))
                for claim in _claims(article, result.record)
            ):
                self._metrics.articles.labels("outdated").inc()
                continue
            held[article.id] = revision_to_hold(
                earlier, article.revision, withdrawn=article.withdrawn
            )
            current.append((article, result))
        return current

    def _link_or_split(self, jobs: list[Job]) -> list[tuple[Result, LinkedArticle]]:
        try:
            records = self._linker.link_many([article for article, _ in jobs])
        except Exception as error:
            if half := len(jobs) // 2:
                return self._link_or_split(jobs[:half]) + self._link_or_split(jobs[half:])
            _fail(jobs[0][1], error)
            return []
        return [(result, record) for (_, result), record in zip(jobs, records, strict=True)]

    def _refresh_kb(self) -> None:
        if time.monotonic() < self._refresh_after:
            return
        try:
            if self._linker.refresh():
                self._announce_kb()
        except (StreamlinkError, OSError) as error:
            _log.error("The changed KB cannot be opened, so the old one stays in use: %s", error)
            self._refresh_after = time.monotonic() + _REFRESH_RETRY_SECONDS

    def _announce_kb(self) -> None:
        kb = self._linker.kb
        version = {"name": kb.info.name, "generation": kb.info.generation, "edits": str(kb.edits)}
        self._metrics.kb.info(version)
        _log.info("KB in use", extra={"fields": {"kb": version}})


def _claims(article: Article, record: ConsumerRecord) -> list[str]:
    """A resent record must also be newer than a tombstone, which has a time but no version."""
    if is_resent(record):
        return [article.revision, kafka_revision(record.timestamp / 1000, record.offset)]
    return [article.revision]


def _fail(result: Result, error: Exception) -> None:
    if isinstance(error, BadArticle):
        result.letter = dead_letter(result.record, "too-large", str(error))
    elif isinstance(error, StreamlinkError | OSError | MemoryError):
        raise error  # a full disk, say, is not the record's fault
    else:
        _log.error("A record failed for a fault of streamlink's", exc_info=error)
        result.letter = dead_letter(result.record, "failed", f"{type(error).__name__}: {error}")
