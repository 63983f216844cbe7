"""Whatever arrives, and however it is cut into batches, the tables agree with the records."""

import random
from collections import Counter

import pytest

from streamlink.database.connection import Database
from streamlink.database.sink import Sink
from streamlink.values.records import referent_id
from tests.database.news import eventful_stream
from tests.support.database import contents, rows

DAY = "substr(CAST(time AS text), 1, 10)"
NAMED = "mentions JOIN articles ON id = article_id"
RECOUNTS = {
    "SELECT article_id, entity_id, mentions FROM article_entities": (
        "SELECT article_id, entity_id, count(*) FROM mentions GROUP BY 1, 2"
    ),
    "SELECT id, articles, mentions FROM entities": (
        "SELECT entity_id, count(DISTINCT article_id), count(*) FROM mentions GROUP BY 1"
    ),
    "SELECT CAST(day AS text), entity_id, articles, mentions FROM entity_days": (
        f"SELECT {DAY}, entity_id, count(DISTINCT id), count(*) FROM {NAMED} GROUP BY 1, 2"
    ),
    "SELECT CAST(day AS text), articles FROM days": (
        f"SELECT {DAY}, count(*) FROM articles GROUP BY 1"
    ),
    "SELECT * FROM stories": (
        "SELECT story, count(*), min(time), max(time) FROM articles WHERE story > '' GROUP BY 1"
    ),
    "SELECT DISTINCT entity_id FROM sink_names": "SELECT id FROM entities",
}


def shuffled_batches(rng, *streams):
    """Each stream keeps its own order, as a partition does."""
    turns = [iter(stream) for stream in streams]
    turns = [turn for turn, stream in zip(turns, streams, strict=True) for _ in stream]
    rng.shuffle(turns)
    records = [next(turn) for turn in turns]
    while records:
        size = rng.choice([1, 2, 5, 20])
        yield records[:size]
        records = records[size:]


def plain_mentions(articles, changes):
    """What the mentions must be, stated without the sink's code."""
    newest = {}
    for record in articles:
        rank = int(record["revision"]), bool(record.get("withdrawn"))
        if rank >= newest.get(record["id"], ((0,),))[0]:
            newest[record["id"]] = rank, record
    expected = Counter()
    for _, record in newest.values():
        for entity in map(referent_id, record["mentions"]):
            while entity in changes:
                entity = changes[entity]
            expected[record["id"], entity] += entity is not None
    return +expected


@pytest.mark.parametrize("seed", range(4))
def test_the_counts_equal_a_recount_and_the_order_of_arrival_leaves_no_trace(new_target, seed):
    articles, clusters = eventful_stream(seed, length=150)
    partitions = [[each for each in articles if int(each["id"][1:]) % 3 == n] for n in range(3)]
    with Database(new_target()) as database, Database(new_target()) as at_once:
        sink = Sink(database)
        for batch in shuffled_batches(random.Random(seed), *partitions, clusters):
            sink.load(batch)
            for stored, recount in RECOUNTS.items():
                assert rows(database, stored) == rows(database, recount)
        changed = "SELECT id, merged_into FROM clusters WHERE merged_into IS NOT NULL OR rejected"
        mentions = Counter(rows(database, "SELECT article_id, entity_id FROM mentions"))
        assert mentions == plain_mentions(articles, dict(rows(database, changed)))
        assert len(mentions) > 20
        Sink(at_once).load([*articles, *clusters])
        assert contents(database) == contents(at_once)
        sink.load([*clusters, *articles])
        assert contents(database) == contents(at_once)
