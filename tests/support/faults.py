"""A group of workers put through one fault after another, while numbered articles flow."""

import asyncio
import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError

from tests.support.broker import LocalBroker
from tests.support.broker_admin import committed_offsets, create_topic, end_offsets, record_count
from tests.support.kafka import produce
from tests.support.numbered import numbered_record, numbered_records
from tests.support.processes import wait_until
from tests.support.workers import Group

PARTITIONS = 3
_PAST_SESSION_TIMEOUT = 10


@dataclass(frozen=True)
class Recovery:
    fault: str
    waiting: int  # uncommitted records just before the fault
    resumed: float  # seconds from the fault's end until every partition had committed anew
    caught_up: float  # and until all that had been sent by then was committed


class Scenario:
    """Each fault is a method. Two workers run before and after each."""

    def __init__(self, broker: LocalBroker, group: Group) -> None:
        self._broker, self._group = broker, group
        self._running = []

    def run(self, faults: list[Callable[["Scenario"], None]], articles: int) -> Iterator[Recovery]:
        """Sends `articles` in bursts, one before each fault, and a trickle more all along."""
        group, burst = self._group, -(-articles // len(faults))
        create_topic(group.broker, group.topics.input, PARTITIONS)
        with _trickle(group, first=burst * len(faults)):
            for number, fault in enumerate(faults):
                self._have_workers(2)
                waiting = self._send_burst(burst, first=number * burst)
                fault(self)
                yield Recovery(fault.__name__.replace("_", " "), waiting, *self._recovery_times())
        group.wait_finished()

    def worker_killed(self) -> None:
        self._running.pop(0).kill()

    def worker_frozen(self) -> None:
        process = self._running[0].process
        process.send_signal(signal.SIGSTOP)
        time.sleep(_PAST_SESSION_TIMEOUT)
        process.send_signal(signal.SIGCONT)

    def worker_added(self) -> None:
        self._have_workers(3)

    def more_workers_than_partitions(self) -> None:
        self._have_workers(PARTITIONS + 1)

    def worker_removed(self) -> None:
        assert self._running.pop(0).stop() == 0

    def all_workers_killed(self) -> None:
        while self._running:
            self.worker_killed()
        self._running = [self._group.start() for _ in range(2)]

    def broker_killed(self) -> None:
        self._broker.kill()
        self._broker.start()

    def broker_down_for_a_minute(self) -> None:
        self._broker.stop()
        time.sleep(60)
        assert all(worker.get("/healthz").status_code == 503 for worker in self._running)
        self._broker.start()

    def _have_workers(self, count: int) -> None:
        while len(self._running) > count:
            self.worker_removed()
        while len(self._running) < count:
            self._running.append(self._group.start())
        for worker in self._running:
            worker.wait_ready()

    def _send_burst(self, count: int, first: int) -> int:
        """Returns once the workers are seen to be at it."""
        broker, topics = self._group.broker, self._group.topics
        before = record_count(broker, topics.output)
        produce(broker, topics.input, numbered_records(count, first), linger_ms=50)
        wait_until(lambda: record_count(broker, topics.output) > before, "progress")
        committed = committed_offsets(broker, self._group.name)
        return sum(end_offsets(broker, topics.input).values()) - sum(committed.values())

    def _recovery_times(self) -> tuple[float, float]:
        ended = time.monotonic()
        time.sleep(1)  # a commit that was already on its way proves nothing
        before = wait_until(self._committed, "the broker to answer")

        def all_advanced() -> bool:
            now = self._committed()
            return all(now.get(number, 0) > before.get(number, 0) for number in range(PARTITIONS))

        wait_until(all_advanced, "every partition to advance")
        resumed = time.monotonic() - ended
        self._group.wait_finished(600)
        for worker in self._running:
            assert worker.process.poll() is None, worker.log
        return resumed, time.monotonic() - ended

    def _committed(self) -> dict[int, int]:
        try:
            return committed_offsets(self._group.broker, self._group.name)
        except KafkaError:
            return {}


SHORT_FORM = [
    Scenario.worker_killed,
    Scenario.worker_frozen,
    Scenario.more_workers_than_partitions,
    Scenario.worker_removed,
    Scenario.broker_killed,
]
LONG_FORM = [
    *SHORT_FORM,
    Scenario.worker_added,
    Scenario.all_workers_killed,
    Scenario.broker_down_for_a_minute,
]


@contextlib.contextmanager
def _trickle(group: Group, first: int) -> Iterator[None]:
    """Up to 50 articles a second. The audit takes what was sent from the input topic itself."""
    stop = threading.Event()

    async def send() -> None:
        async with AIOKafkaProducer(bootstrap_servers=group.broker) as producer:
            for number in range(first, 10**9):
                with contextlib.suppress(KafkaError):
                    await producer.send_and_wait(group.topics.input, **numbered_record(number))
                await asyncio.sleep(0.02)
                if stop.is_set():
                    return

    thread = threading.Thread(target=asyncio.run, args=[send()])
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
