"""A group of workers put through one fault after another, while numbered articles flow."""

import asyncio
import contextlib
import itertools
import signal
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError

from tests.support.processes import T
from tests.support.stream.broker import LocalBroker
from tests.support.stream.broker_admin import (
    committed_offsets,
    create_topic,
    end_offsets,
    record_count,
)
from tests.support.stream.cluster import Cluster
from tests.support.stream.kafka import produce
from tests.support.stream.numbered import numbered_record, numbered_records
from tests.support.stream.workers import Group, Worker

PARTITIONS = 3
_PAST_SESSION_TIMEOUT = 10
_PATIENCE_SECONDS = 300  # workers that have not recovered by then are taken to hang


@dataclass(frozen=True)
class Recovery:
    fault: str
    waiting: int  # uncommitted records just before the fault
    resumed: float  # seconds from the fault until every partition had committed anew
    caught_up: float  # and until all sent by then was committed, and its NIL clusters published


class Scenario:
    """Each fault is a method. Two workers run before and after each.

    A broker that a fault leaves dead or frozen stays so until the workers have caught up without
    it. Recovery is timed from the method's return.
    """

    def __init__(self, cluster: Cluster, group: Group) -> None:
        self._cluster, self._group, self._topics = cluster, group, group.topics
        self._running: dict[Path, Worker] = {}  # by state folder, oldest first

    def run(self, faults: list[Callable[["Scenario"], None]], articles: int) -> Iterator[Recovery]:
        """Sends `articles` in bursts, one before each fault, and a trickle more all along."""
        cluster, burst = self._cluster, -(-articles // len(faults))
        create_topic(cluster.address, self._topics.input, PARTITIONS, len(cluster.brokers))
        with _trickle(cluster.address, self._topics.input, first=burst * len(faults)):
            for number, fault in enumerate(faults):
                self._have_workers(2)
                waiting = self._send_burst(burst, first=number * burst)
                fault(self)
                yield Recovery(fault.__name__.replace("_", " "), waiting, *self._recovery_times())
                cluster.heal()
        self._catch_up()

    def worker_killed(self) -> None:
        self._take_oldest().kill()

    def worker_frozen(self) -> None:
        process = next(iter(self._running.values())).process
        process.send_signal(signal.SIGSTOP)
        time.sleep(_PAST_SESSION_TIMEOUT)
        process.send_signal(signal.SIGCONT)

    def worker_added(self) -> None:
        self._have_workers(3)

    def more_workers_than_partitions(self) -> None:
        self._have_workers(PARTITIONS + 1)

    def worker_removed(self) -> None:
        worker = self._take_oldest()
        assert worker.stop() == 0, worker.log

    def all_workers_killed(self) -> None:
        while self._running:
            self.worker_killed()
        self._start_workers(2)

    def input_leader_killed(self) -> None:
        self._cluster.leader(self._topics.input).kill()

    def input_leader_frozen(self) -> None:
        self._cluster.leader(self._topics.input).freeze()

    def output_leader_killed(self) -> None:
        self._cluster.leader(self._topics.output).kill()

    def output_leader_frozen(self) -> None:
        self._cluster.leader(self._topics.output).freeze()

    def evidence_leader_killed(self) -> None:
        self._cluster.leader(self._topics.evidence).kill()

    def evidence_leader_frozen(self) -> None:
        self._cluster.leader(self._topics.evidence).freeze()

    def group_coordinator_killed(self) -> None:
        self._cluster.group_coordinator(self._group.name).kill()

    def group_coordinator_frozen(self) -> None:
        self._cluster.group_coordinator(self._group.name).freeze()

    def transaction_coordinator_killed(self) -> None:
        self._transaction_coordinator().kill()

    def transaction_coordinator_frozen(self) -> None:
        self._transaction_coordinator().freeze()

    def rolling_restart(self) -> None:
        for broker in self._cluster.brokers:
            broker.stop()
            self._cluster.heal()

    def all_brokers_killed(self) -> None:
        self._cluster.kill()
        self._cluster.heal()

    def broker_down_for_a_minute(self) -> None:
        """All of them, if there are several."""
        self._cluster.kill()
        time.sleep(60)
        for worker in self._running.values():
            assert worker.get("/healthz").status_code == 200  # a restart would not help
            assert worker.get("/readyz").status_code == 503
        self._cluster.heal()

    def _transaction_coordinator(self) -> LocalBroker:
        return self._cluster.transaction_coordinator(self._topics.nil_clusters)

    def _take_oldest(self) -> Worker:
        return self._running.pop(next(iter(self._running)))

    def _have_workers(self, count: int) -> None:
        while len(self._running) > count:
            self._running.popitem()[1].stop()
        self._start_workers(count - len(self._running))
        for worker in self._running.values():
            worker.wait_ready()

    def _start_workers(self, count: int) -> None:
        """Each takes the first state folder that is free, however its last owner left it."""
        folders = (self._group.folder / f"state-{number}" for number in itertools.count())
        for folder in itertools.islice((f for f in folders if f not in self._running), count):
            self._running[folder] = self._group.start("--state", folder)

    def _send_burst(self, count: int, first: int) -> int:
        """Returns once the workers are seen to be at it."""
        topics = self._topics
        before = sum(self._ends(topics.output).values())
        records = numbered_records(count, first)
        produce(self._cluster.address, topics.input, records, linger_ms=50, enable_idempotence=True)
        self._wait(lambda at: record_count(at, topics.output) > before, "progress")
        return sum(self._ends(topics.input).values()) - sum(self._committed().values())

    def _recovery_times(self) -> tuple[float, float]:
        began = time.monotonic()
        time.sleep(1)  # a commit that was already on its way proves nothing
        self._cluster.wait_failed_over()
        next_offsets = {number: at + 1 for number, at in self._committed().items()}
        self._wait_for_commits(self._group.name, dict.fromkeys(range(PARTITIONS), 1) | next_offsets)
        resumed = time.monotonic() - began
        self._catch_up()
        return resumed, time.monotonic() - began

    def _catch_up(self) -> None:
        topics = self._topics
        self._wait_for_commits(self._group.name, self._ends(topics.input))
        # This group's offset says how much of the evidence the published NIL clusters count.
        self._wait_for_commits(topics.nil_clusters, self._ends(topics.evidence))

    def _wait_for_commits(self, group: str, offsets: dict[int, int]) -> None:
        def reached(address: str) -> bool:
            committed = committed_offsets(address, group)
            return all(committed.get(number, 0) >= at for number, at in offsets.items())

        self._wait(reached, f"{group} to commit {offsets}")

    def _ends(self, topic: str) -> dict[int, int]:
        return self._wait(lambda at: end_offsets(at, topic), f"the end of {topic}")

    def _committed(self) -> dict[int, int]:
        return self._wait(lambda at: committed_offsets(at, self._group.name), "a commit")

    def _wait(self, question: Callable[[str], T], what: str) -> T:
        """No worker may exit meanwhile."""

        def ask(address: str) -> T:
            for worker in self._running.values():
                assert worker.process.poll() is None, worker.log[-5000:]
            return question(address)

        return self._cluster.ask(ask, what, _PATIENCE_SECONDS)


# The faults that start a worker with an empty state folder come first, while it has little to read.
ON_ANY_CLUSTER = [
    Scenario.more_workers_than_partitions,
    Scenario.worker_added,
    Scenario.worker_killed,
    Scenario.worker_frozen,
    Scenario.worker_removed,
    Scenario.all_workers_killed,
    Scenario.rolling_restart,
    Scenario.all_brokers_killed,
    Scenario.broker_down_for_a_minute,
]
FAILOVERS = [
    Scenario.input_leader_killed,
    Scenario.input_leader_frozen,
    Scenario.output_leader_killed,
    Scenario.output_leader_frozen,
    Scenario.evidence_leader_killed,
    Scenario.evidence_leader_frozen,
    Scenario.group_coordinator_killed,
    Scenario.group_coordinator_frozen,
    Scenario.transaction_coordinator_killed,
    Scenario.transaction_coordinator_frozen,
]
# Every broker leads a partition of the input and of the output, so each failover tests those too.
SHORT_FORM = [
    Scenario.more_workers_than_partitions,
    Scenario.worker_killed,
    Scenario.worker_frozen,
    Scenario.worker_removed,
    Scenario.group_coordinator_killed,
    Scenario.evidence_leader_frozen,
    Scenario.all_brokers_killed,
]


@contextlib.contextmanager
def _trickle(broker: str, topic: str, first: int) -> Iterator[None]:
    """Up to 50 articles a second. The audit takes what was sent from the input topic itself."""
    stop = threading.Event()

    async def send() -> None:
        # The short time-out keeps a frozen broker from holding up the trickle for long.
        settings = {"acks": "all", "request_timeout_ms": 2000}
        async with AIOKafkaProducer(bootstrap_servers=broker, **settings) as producer:
            for number in itertools.count(first):
                with contextlib.suppress(KafkaError):
                    await producer.send_and_wait(topic, **numbered_record(number))
                await asyncio.sleep(0.02)
                if stop.is_set():
                    return

    # As a daemon, it cannot keep a failed run from ending while it waits for a dead cluster.
    thread = threading.Thread(target=asyncio.run, args=[send()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(30)
