"""A replicated Apache Kafka cluster in child processes, with a SASL user and ACLs."""

import contextlib
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path

from aiokafka.errors import KafkaError

from streamlink.stream.kafka.topics import Topics
from tests.support.processes import T, free_port, wait_until
from tests.support.stream.broker import LocalBroker, kafka_tool
from tests.support.stream.broker_admin import ask_admin, describe_partitions
from tests.support.stream.workers import Group

USER = "worker"
PASSWORD = "correct-horse-9"
_GROUP_COORDINATOR, _TRANSACTION_COORDINATOR = 0, 1  # Kafka's key types


def worker_acls(topics: Topics, group: str) -> dict[tuple[str, ...], dict[str, list[str]]]:
    """All that a worker is allowed: for some operations, the resources of each kind."""
    state = [topics.evidence, topics.revisions, topics.nil_clusters, topics.group]
    return {
        ("Create", "Describe", "DescribeConfigs"): {"topic": topics.all()},
        ("Read",): {
            "topic": [topics.input, topics.kb_edits, *state],
            "group": [group, topics.nil_clusters],
        },
        ("Write",): {
            "topic": [topics.output, topics.dead_letters, *state],
            "transactional-id": [topics.nil_clusters],
        },
    }


class Cluster:
    """A context manager. Each node is a broker and a KRaft controller; `brokers[n]` has the id n.

    A node has two listeners. Workers log in on one, and may do only what an ACL allows. The other,
    `address`, is for the tests and the brokers themselves, which may do anything.
    """

    def __init__(self, folder: Path, size: int = 3) -> None:
        self._folder = folder
        plain, sasl, controllers = (
            [f"127.0.0.1:{free_port()}" for _ in range(size)] for _ in range(3)
        )
        self.sasl_address = ",".join(sasl)
        voters = ",".join(f"{node}@{address}" for node, address in enumerate(controllers))
        cluster_id = secrets.token_urlsafe(16)
        self.brokers: list[LocalBroker] = []
        for node in range(size):
            (folder / f"broker-{node}").mkdir()
            broker = LocalBroker(
                folder / f"broker-{node}",
                f"node.id={node}",
                f"controller.quorum.voters={voters}",
                f"listeners=PLAINTEXT://{plain[node]},SASL_PLAINTEXT://{sasl[node]},"
                f"CONTROLLER://{controllers[node]}",
                *_shared_settings(size),
                port=int(plain[node].partition(":")[2]),
                cluster_id=cluster_id,
            )
            self.brokers.append(broker)

    def __enter__(self) -> "Cluster":
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.kill)
            self.heal()
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def address(self) -> str:
        """Of the brokers that are running, so that a test never waits for a frozen one."""
        return ",".join(broker.address for broker in self.brokers if broker.running)

    def heal(self) -> None:
        """Thaws the brokers that are frozen, and starts those that are down."""
        for broker in self.brokers:
            broker.thaw()
            if not broker.running:
                broker.launch()
        for broker in self.brokers:
            broker.wait_listening()
        self._wait_healed()

    def kill(self) -> None:
        for broker in self.brokers:
            broker.kill()

    def group(self, topics: Topics) -> Group:
        """Workers that log in, and have `worker_acls` and no more."""
        folder = self._folder / topics.output
        folder.mkdir()
        group = Group(self.address, topics, folder)
        group.environment |= {
            "STREAMLINK_BROKER": self.sasl_address,
            "STREAMLINK_SASL_MECHANISM": "PLAIN",
            "STREAMLINK_SASL_USER": USER,
            "STREAMLINK_SASL_PASSWORD": PASSWORD,
            "STREAMLINK_SASL_WITHOUT_TLS": "true",
        }
        for operations, resources in worker_acls(topics, group.name).items():
            arguments = [f"--operation={operation}" for operation in operations]
            arguments += [f"--{kind}={name}" for kind in resources for name in resources[kind]]
            kafka_tool("acls", self.address, "--add", f"--allow-principal=User:{USER}", *arguments)
        return group

    def leader(self, topic: str) -> LocalBroker:
        """Of one of the topic's partitions."""
        [partition, *_] = self.ask(lambda at: describe_partitions(at, topic), "the leader")
        return self.brokers[partition["leader"]]

    def group_coordinator(self, group: str) -> LocalBroker:
        return self._coordinator(group, _GROUP_COORDINATOR)

    def transaction_coordinator(self, transactional_id: str) -> LocalBroker:
        return self._coordinator(transactional_id, _TRANSACTION_COORDINATOR)

    def wait_failed_over(self) -> None:
        """Until the cluster lists just the running brokers, and they lead every partition."""
        running = {node for node, broker in enumerate(self.brokers) if broker.running}

        def failed_over(address: str) -> bool:
            listed = ask_admin(address, lambda admin: admin.describe_cluster())["brokers"]
            leaders = {partition["leader"] for partition in describe_partitions(address)}
            return leaders <= running == {broker["node_id"] for broker in listed}

        self.ask(failed_over, "the running brokers to lead")

    def ask(self, question: Callable[[str], T], what: str, seconds: float = 120) -> T:
        """The first true answer of `question(address)`. It is asked again if Kafka fails it."""

        def attempt() -> T | None:
            with contextlib.suppress(KafkaError, TimeoutError):
                return question(self.address)

        return wait_until(attempt, what, seconds)

    def _wait_healed(self) -> None:
        """Until every replica is in sync, and each partition is back with its first leader."""

        def healed(address: str) -> bool:
            return all(
                set(each["isr"]) == set(each["replicas"]) and each["leader"] == each["replicas"][0]
                for each in describe_partitions(address)
            )

        self.wait_failed_over()
        self.ask(healed, "every replica to be in sync")

    def _coordinator(self, key: str, key_type: int) -> LocalBroker:
        def find(address: str) -> LocalBroker:
            node = ask_admin(address, lambda admin: admin.find_coordinator(key, key_type))
            return self.brokers[node]

        return self.ask(find, f"the coordinator of {key}")


def _shared_settings(size: int) -> Iterator[str]:
    in_sync = size // 2 + 1
    yield f"default.replication.factor={size}"
    yield f"offsets.topic.replication.factor={size}"
    yield f"transaction.state.log.replication.factor={size}"
    yield f"min.insync.replicas={in_sync}"
    yield f"transaction.state.log.min.isr={in_sync}"
    yield "auto.create.topics.enable=false"
    yield "leader.imbalance.check.interval.seconds=2"  # a broker that is back soon leads again
    yield "authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer"
    yield "super.users=User:ANONYMOUS"
    yield "sasl.enabled.mechanisms=PLAIN"
    yield (
        "listener.name.sasl_plaintext.plain.sasl.jaas.config="
        "org.apache.kafka.common.security.plain.PlainLoginModule required "
        f'user_{USER}="{PASSWORD}";'
    )
