import asyncio
from contextlib import aclosing

from streamlink import subscribe
from streamlink.stream.subscribe import Linked, Merged, Withdrawn
from tests.released.archive import json_lines
from tests.released.groups import restored_group
from tests.released.later_news import first_cluster
from tests.released.stored_topics import stored_values

EVENTS = 24  # the 23 records of the output topic, and one merge


def test_subscribers_get_every_record_withdrawal_and_merge(own_broker, released):
    group = restored_group(own_broker, released / "topics.json", "released", "subscribed")
    expected = stored_values(released / "topics.json", "released-linked")
    merge = Merged(first_cluster(expected["namesake-2"]), first_cluster(expected["namesake-1"]))

    async def read():
        events = subscribe(own_broker, topic=group.topics.output, start="earliest")
        async with asyncio.timeout(90), aclosing(events):
            return [await anext(events) for _ in range(EVENTS)]

    first, *events = asyncio.run(read())
    assert first == merge
    held = {}
    for event in events:
        match event:
            case Linked(record):
                held[record["id"]] = record
            case Withdrawn(article):
                held[article] = None
    assert first_cluster(held.pop("namesake-2")) == first_cluster(expected["namesake-1"])
    assert held == {key: record for key, record in expected.items() if key != "namesake-2"}

    tail = group.run("tail", "--from", "earliest", "--no-follow", "--entity", "Q90", check=True)
    shown = [(record["id"], "withdrawn" in record) for record in json_lines(tail.stdout)]
    assert sorted(shown) == [("undated", False), ("until", False), ("until", True)]
