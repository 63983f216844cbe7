import re

import orjson
import pytest
from aiokafka.structs import ConsumerRecord
from hypothesis import given
from hypothesis import strategies as st

from streamlink.stream.dead_letters.letters import dead_letter, decode_dead_letter, unwrap
from streamlink.values.errors import StreamlinkError
from tests.support.stream.kafka import produce, read_topic
from tests.support.stream.outputs import create_topics

ANY_BYTES = st.none() | st.binary() | st.text().map(str.encode)


def letter_of(key=None, value=None, header=None, reason="why"):
    record = ConsumerRecord("in", 0, 0, 0, 0, key, value, None, 0, 0, [("name", header)])
    return dead_letter(record, "unreadable", reason)


@given(ANY_BYTES, ANY_BYTES, ANY_BYTES)
def test_any_bytes_come_back_as_they_were(key, value, header):
    letter = decode_dead_letter(orjson.dumps(letter_of(key, value, header, "lone \ud800")))
    parts = (letter["key"], letter["value"], letter["headers"][0]["value"])
    assert tuple(map(unwrap, parts)) == (key, value, header)


def test_a_newer_schema_is_refused():
    with pytest.raises(StreamlinkError, match="Install a newer release"):
        decode_dead_letter(orjson.dumps(letter_of() | {"schema": 2}))


@pytest.mark.parametrize("data", [b"", b"[]", b'{"schema": 1}', b"\xff", None])
def test_anything_else_is_no_dead_letter(data):
    with pytest.raises(StreamlinkError, match="not a dead letter"):
        decode_dead_letter(data)


def test_foreign_and_damaged_records_stop_neither_list_nor_resend(broker, topics, group):
    create_topics(broker, topics)
    sound = letter_of(value=b"sound")
    sound["origin"]["topic"] = topics.input
    damaged = [
        sound | {"value": {"encoding": "base64", "data": "a"}},
        sound | {"kind": "embargoed", "embargoed_until": "soon"},
        sound | {"origin": sound["origin"] | {"topic": "no topic"}},
    ]
    homeless = sound | {"origin": sound["origin"] | {"partition": 99}}
    values = [b"hello", None, *map(orjson.dumps, [*damaged, homeless, sound])]
    produce(broker, topics.dead_letters, [{"key": b"k", "value": value} for value in values])

    listed = group.run("dead-letters", "list")
    assert list(map(orjson.loads, listed.stdout.splitlines())) == [homeless, sound]
    assert listed.returncode == 0
    resent = group.run("dead-letters", "resend")
    for done in (listed, resent):
        assert re.findall(r"Skipped .*, offset (\d)\.", done.stderr) == list("01234")
    assert "dead letter 5: " in resent.stderr
    assert group.run("dead-letters", "resend").returncode == 0
    assert [record.value for record in read_topic(broker, topics.input)] == [b"sound"]
