"""Records in Confluent's framing, written by confluent-kafka's own serializers."""

import asyncio
import json
import ssl
import subprocess
from datetime import UTC, datetime

import pytest
import trustme
from aiokafka.structs import ConsumerRecord
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

from streamlink.articles.options import DEFAULT_OPTIONS
from streamlink.linking.linker import Linker
from streamlink.stream.connection import Connection
from streamlink.stream.inputs import read_record
from streamlink.stream.kafka import schema_registry
from streamlink.stream.kafka.framing import lacking_schemas
from streamlink.stream.kafka.peek import peeking
from streamlink.stream.kafka.schema_registry import SchemaRegistry
from streamlink.values.errors import StreamlinkError
from streamlink.web.dashboard.group_news import GroupNews
from tests.support.containers import record_schema
from tests.support.processes import wait_until
from tests.support.stream.broker_admin import committed_offsets, create_topic, record_count
from tests.support.stream.kafka import latest_by_key, produce, read_topic, wait_for_records
from tests.support.stream.registry import Registry

TEXT = "Barack Obama flew to Berlin."
ARTICLE = record_schema(text="string")
LOGIN = "reader:open-sesame"


@pytest.fixture
def server():
    with Registry() as running:
        yield running


def client_of(server, login=None):
    return SchemaRegistryClient(
        {"url": server.url} | ({"basic.auth.user.info": login} if login else {})
    )


def serialised(server, value, schema=ARTICLE, kind="AVRO", references=(), login=None):
    client, schema = client_of(server, login), Schema(json.dumps(schema), kind, list(references))
    settings = {"subject.name.strategy.type": "TOPIC"}
    if kind == "AVRO":
        serializer = AvroSerializer(client, schema, conf=settings)
    else:
        serializer = JSONSerializer(schema, client, conf=settings)
    return serializer(value, SerializationContext("articles", MessageField.VALUE))


def record(value, key=None, headers=()):
    return ConsumerRecord("articles", 0, 0, 1, 0, key, value, None, 0, 0, headers)


def read(registry, *arguments):
    """The record's one article, or the reason in its dead letter."""
    assert not (registry and lacking_schemas([record(*arguments)], registry))
    found = read_record(record(*arguments), DEFAULT_OPTIONS, registry)
    return found.letter()["reason"] if found.refusals else found.articles[0]


def test_avro_with_references_and_logical_types_is_read_and_its_schemas_are_cached(server):
    def register(name, schema, *references):
        client_of(server).register_schema(
            name, Schema(json.dumps(schema), "AVRO", list(references))
        )
        return SchemaReference(name, name, 1)

    desk = register("Desk", record_schema("Desk", name="string"))
    source = register("Source", record_schema("Source", desk="Desk"), desk)
    time = {"type": "long", "logicalType": "timestamp-micros"}
    schema = record_schema(body="string", published=time, meta="Source", other=["null", "Desk"])
    meta = {"desk": {"name": "world"}}
    fields = {"body": TEXT, "published": datetime(2026, 3, 2, tzinfo=UTC), "meta": meta}
    value = serialised(server, fields | {"other": None}, schema, references=[source, desk])
    server.fetched.clear()
    registry = SchemaRegistry(server.url)
    for _ in range(2):
        article = read(registry, value)
        assert (article.text, article.published) == (TEXT, "2026-03-02T00:00:00Z")
        assert article.meta == meta
    assert len(server.fetched) == 3


def test_json_needs_no_registry_and_avro_names_the_option(server):
    value = serialised(server, {"text": TEXT}, {"type": "object"}, "JSON")
    assert read(None, value).text == read(SchemaRegistry(server.url), value).text == TEXT
    assert "--schema-registry" in read(None, serialised(server, {"text": TEXT}))


def test_text_in_utf_16_is_not_taken_for_a_framed_record():
    label = [("content-type", b"text/plain; charset=utf-16be")]
    assert read(None, TEXT.encode("utf-16be"), None, label).text == TEXT


def test_what_cannot_be_read_is_a_dead_letter_that_says_why(server, monkeypatch):
    registry, value = SchemaRegistry(server.url), serialised(server, {"text": TEXT})
    assert "does not fit" in read(registry, value[:-3])
    assert "longer than its schema" in read(registry, value + b"!")
    server.register("p", {"schemaType": "PROTOBUF", "schema": "message A { string text = 1; }"})
    assert "Protobuf" in read(registry, b"\0\0\0\0\2\0\n\1A")
    server.register("r", {"schema": '"A"', "references": [{"subject": "gone", "version": 1}]})
    assert "gone" in read(registry, b"\0\0\0\0\3\0")

    monkeypatch.setattr(schema_registry, "_UNKNOWN_SECONDS", 0)
    unknown = b"\0\0\0\0\4\2A"
    assert f"schema 4: the registry at {server.url} does not know it" == read(registry, unknown)
    server.register("later", {"schema": json.dumps(record_schema(body="string"))})
    assert read(registry, unknown).text == "A"


@pytest.mark.parametrize(
    ("key", "schema", "kind", "expected"),
    [
        ("a-1", {"type": "string"}, "AVRO", "a-1"),
        (4711, {"type": "long"}, "AVRO", "4711"),
        ({"id": "a-1"}, record_schema("Key", id="string"), "AVRO", "a-1"),
        ("a-1", {"type": "string"}, "JSON", "a-1"),
        (4711, {"type": "integer"}, "JSON", "4711"),
    ],
)
def test_a_framed_key_is_the_id_also_of_a_tombstone(server, key, schema, kind, expected):
    key = serialised(server, key, schema, kind)
    for registry in [SchemaRegistry(server.url), *[None] * (kind == "JSON")]:
        assert read(registry, json.dumps({"text": TEXT}).encode(), key).id == expected
        assert (read(registry, None, key).id, read(registry, None, key).withdrawn) == (
            expected,
            True,
        )


def test_binary_numbers_as_keys_are_not_taken_for_framed_ones(server):
    keys = [number.to_bytes(8) for number in (200, 0x01_313233, 0x02_313233, 1772442900000)]
    for registry in (None, SchemaRegistry(server.url)):
        assert len({read(registry, None, key).id for key in keys}) == len(keys)


@pytest.mark.parametrize("status", [0, 200, 302, 401, 403, 404, 429, 500, 503])
def test_any_other_answer_makes_the_record_wait(server, status, monkeypatch):
    monkeypatch.setattr(schema_registry, "RETRY_SECONDS", 0)
    registry, value = SchemaRegistry(server.url), serialised(server, {"text": TEXT})
    server.failing = status
    assert lacking_schemas([record(b"{}"), record(value)], registry) == [record(value)]
    assert registry.outage
    server.failing = None
    assert (read(registry, value).text, registry.outage) == (TEXT, None)


def test_a_login_over_tls_with_a_private_authority(tmp_path, caplog):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    with Registry(LOGIN, context) as server:
        server.register("a", {"schema": '"string"'})
        url = server.url.replace("//", f"//{LOGIN}@")
        assert SchemaRegistry(url, ca=ca).load([1]) == set()
        assert SchemaRegistry(url).load([1]) == {1}
        assert SchemaRegistry(url, password="not-sesame", ca=ca).load([1]) == {1}
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text and "answers 401" in caplog.text
    assert "sesame" not in caplog.text


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        (f"{LOGIN}@registry.invalid:8081", "must be a URL"),
        ("https://reader:open/sesame@registry.invalid", "must be a URL"),
        (f"http://{LOGIN}@registry.invalid", "unencrypted"),
        ("https://reader@registry.invalid", "needs both"),
    ],
)
def test_a_wrong_address_is_refused_before_any_request(url, reason):
    with pytest.raises(StreamlinkError, match=reason) as refusal:
        SchemaRegistry(url)
    assert "sesame" not in str(refusal.value)


def test_an_outage_delays_a_worker_and_a_replay_and_loses_nothing(group):
    broker, topics = group.broker, group.topics
    create_topic(broker, topics.input, 2)
    with Registry(LOGIN) as server:
        value = serialised(server, {"text": TEXT}, login=LOGIN)
        key = serialised(server, "avro", {"type": "string"}, login=LOGIN)
        plain = json.dumps({"text": TEXT}).encode()
        held = [(b"before", plain), (key, value), (b"after", plain), (b"x", b"\0\0\0\0\x63\0")]
        produce(broker, topics.input, [{"key": k, "value": v, "partition": 0} for k, v in held])
        server.failing = 503
        group.environment |= {
            "STREAMLINK_SCHEMA_REGISTRY": server.url,
            "STREAMLINK_SCHEMA_REGISTRY_USER": "reader",
            "STREAMLINK_SCHEMA_REGISTRY_PASSWORD": "open-sesame",
        }

        def waiting_worker():
            worker = group.start("--stall-seconds", 2)
            wait_until(
                lambda: "Waiting for the schema registry" in worker.log, "a line", seconds=240
            )
            wait_until(lambda: "schema registry" in worker.get("/readyz").text, "/readyz to fail")
            return worker

        assert waiting_worker().stop() == 0
        assert sum(committed_offsets(broker, group.name).values()) == 1

        worker = waiting_worker()
        copy = f"{topics.output}-copy"
        arguments = ("replay", "--since", "2020-01-01", "--output-topic", copy, "--jobs", 1)
        with group.spawn(*arguments, stderr=subprocess.PIPE, text=True) as replay:
            try:
                assert any("Waiting for the schema registry" in line for line in replay.stderr)
                # The worker still polls, so it stays in its group and reads its other partition.
                produce(broker, topics.input, [{"key": b"other", "value": plain, "partition": 1}])
                assert latest_by_key(wait_for_records(broker, topics.output, 2)).keys() == {
                    "before",
                    "other",
                }
                assert [worker.get(path).status_code for path in ("/healthz", "/readyz")] == [
                    200,
                    503,
                ]
                assert record_count(broker, topics.dead_letters) == 0
                server.failing = None
                assert replay.wait(240) == 1  # for the unknown schema
            finally:
                replay.kill()
        group.wait_finished()
        worker.wait_ready()
        linked = [each.key for each in read_topic(broker, topics.output)]
        assert sorted(linked) == [b"after", b"avro", b"before", b"other"]
        assert latest_by_key(read_topic(broker, copy)).keys() == {"before", "avro", "after"}
        [letter] = read_topic(broker, topics.dead_letters)
        assert "schema 99" in json.loads(letter.value)["reason"]
        assert "sesame" not in worker.log

        async def dashboard(linker):
            registry = SchemaRegistry(server.url, user="reader", password="open-sesame")
            async with peeking(Connection(broker)) as peek:
                return await GroupNews(peek, topics, linker, DEFAULT_OPTIONS, registry).look()

        with Linker.open("starter") as linker:
            assert repr(asyncio.run(dashboard(linker))).count("flew to") == 4
