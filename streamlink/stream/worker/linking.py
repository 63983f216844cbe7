"""Links a worker's input records. It runs on the linking thread."""

import logging
import time
from collections.abc import Iterator, Sequence

from aiokafka.structs import ConsumerRecord

from streamlink.linking.batches import batched
from streamlink.linking.linker import Linker
from streamlink.stream.inputs import Input, read_record
from streamlink.stream.kafka.headers import relink_request
from streamlink.stream.monitoring.metrics import WorkerMetrics
from streamlink.stream.results import BatchResults, PendingInputs
from streamlink.stream.worker.settings import WorkerSettings
from streamlink.values.article import Outcome

_EDITS_PATIENCE_SECONDS = 10
_BYTES_AT_A_TIME = 2 * 2**20
_log = logging.getLogger(__name__)


class RecordLinker:
    def __init__(self, linker: Linker, settings: WorkerSettings, metrics: WorkerMetrics) -> None:
        self._linker = linker
        self._settings = settings
        self._metrics = metrics
        self._waited_for = 0  # the version of an edit
        self._followed: object = None  # the KB that the memory was last brought up to date with
        self._announce_kb()

    def link(self, records: Sequence[ConsumerRecord]) -> Iterator[tuple[BatchResults, bool]]:
        """Yields the results in parts, each with whether it is the last.

        A small compressed record can hold thousands of articles, so a record is read only when
        its turn comes, and each part is to be delivered before the next is asked for.
        """
        pending = PendingInputs(self._settings.topics.output)
        part, size = BatchResults([], [], []), 0
        for batch in batched(pending.articles(map(self._read, records))):
            outcomes = self._linker.link_batch(batch)
            self._count(outcomes)
            with self._metrics.timing("encode"):
                results = pending.settle(outcomes)
            part.extend(results)
            size += sum(len(article.text) for article in batch)
            size += sum(len(output.value or b"") for output in results.outputs)
            if size > _BYTES_AT_A_TIME:
                yield part, False
                part, size = BatchResults([], [], []), 0
        part.extend(pending.settle([]))
        # Also for an empty batch, since the evidence of other workers changes the memory.
        self._metrics.count_memory(self._linker)
        yield part, True

    def _read(self, record: ConsumerRecord) -> Input:
        with self._metrics.timing("read"):
            return read_record(record, self._settings.read_options, self._settings.registry)

    def _count(self, outcomes: list[Outcome]) -> None:
        current = [each for each in outcomes if not each.outdated]
        self._metrics.articles.labels("outdated").inc(len(outcomes) - len(current))
        records = [each.record for each in current if each.revision.status != "embargoed"]
        self._metrics.count_linked(list(filter(None, records)), self._linker)

    def refresh_kb(self, records: Sequence[ConsumerRecord]) -> bool:
        """Returns whether `follow_kb` is due. Records to relink wait for the edits before them."""
        requests = filter(None, [relink_request(record.headers) for record in records])
        needed = max((request.edits for request in requests), default=0)
        deadline = time.monotonic() + _EDITS_PATIENCE_SECONDS
        self._refresh_kb()
        while self._linker.kb.edits < needed != self._waited_for and time.monotonic() < deadline:
            time.sleep(0.05)
            self._refresh_kb()
        self._waited_for = needed or self._waited_for
        return self._followed is not self._linker.kb

    def follow_kb(self) -> None:
        self._followed = self._linker.kb
        self._linker.follow_kb()

    def _refresh_kb(self) -> None:
        if self._linker.try_refresh():
            self._announce_kb()

    def _announce_kb(self) -> None:
        kb = self._linker.kb
        version = {"name": kb.info.name, "generation": kb.info.generation, "edits": str(kb.edits)}
        self._metrics.kb.info(version)
        _log.info("KB in use", extra={"fields": {"kb": version}})
