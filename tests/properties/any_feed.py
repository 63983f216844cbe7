"""Arbitrary feeds through the whole Linker, alone and as a group of two.

`test_any_feed.py` runs this in a process of its own, since numba checks array bounds only if it
is told so before it is imported. Kafka's topics are lists here, so that every delay can be chosen.
"""

import logging
import sys
import tempfile
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import numba
import orjson
from aiokafka.structs import ConsumerRecord
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from streamlink import Linker
from streamlink.articles.options import ReadOptions
from streamlink.memory.memory import Memory
from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.settings import MemorySettings
from streamlink.stream.inputs import read_record
from streamlink.stream.kafka.headers import resent_headers
from streamlink.stream.results import PendingInputs
from streamlink.stream.subscription.decoding import decode_output
from streamlink.stream.subscription.revisions import SeenRevisions
from streamlink.values.revision import Place

SETTINGS = MemorySettings(size=6)
NOON = 1_772_452_800
EMBARGO = datetime.fromtimestamp(NOON + 3600, UTC).isoformat()

PHRASES = st.sampled_from(
    [
        *["Chidi Okafor", "Okafor", "C. Okafor", "Mr Okafor's", "Zentrovia Labs Inc", "Zentrovia"],
        *["Barack Obama", "Paris, Texas", "Dockers' Union of Lagos (DUL)", "DUL", "Jr", "of and"],
        *["said the dockers would strike at the port.", "\n", "  ", "- -", "'s", "İß", "🎉"],
    ]
)
TEXTS = st.lists(PHRASES | PHRASES | st.text(max_size=8), max_size=12).map(" ".join)
DATES = st.sampled_from(
    ["2026-03-02", "2026-03-03", "2099-01-01", "0001-01-01", "9999-12-31", None]
)


@dataclass
class Word:
    """What a source says of an article."""

    article: str
    status: str
    version: int | None
    fields: dict
    late_by: int  # milliseconds by which its Kafka timestamp is behind


@st.composite
def words(draw):
    text = draw(TEXTS)
    fields = {"text": text, "title": draw(st.just("") | TEXTS), "published": draw(DATES)}
    if text and draw(st.booleans()):
        ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
        fields["spans"] = draw(st.lists(ends.map(sorted), max_size=6))
    statuses = ["usable"] * 5 + ["embargoed", "embargoed", "withheld", "canceled", "tombstone"]
    status = draw(st.sampled_from(statuses))
    version = None if status == "tombstone" else draw(st.none() | st.integers(1, 3))
    late_by = draw(st.sampled_from([0, 0, 2000]))
    return Word(draw(st.sampled_from("abcd")), status, version, fields, late_by)


def newest_wins(said: list[Word]) -> dict[str, int]:
    """For each article that stands once all embargoes have ended, the number of its word."""
    shown, newest, version, public, is_killed = {}, {}, {}, {}, {}
    for number, word in enumerate(said):
        article, kills = word.article, word.status in ("canceled", "tombstone")
        retracts = kills or word.status == "withheld"
        if word.version is not None:
            highest = version.get(article, 0)
            if retracts and public.get(article, 0) <= word.version < highest and article in shown:
                # A newer version under embargo does not shield the published one.
                del shown[article]
                public[article] = word.version
                if said[newest[article]].version is None:
                    newest[article] = number
            if word.version < highest or (word.version == highest and is_killed[article] > kills):
                continue
            version[article], is_killed[article] = word.version, kills
        elif kills:
            is_killed[article] = True
        newest[article] = number
        if word.status != "embargoed" and word.version is not None:
            public[article] = word.version
        if word.status == "usable":
            shown[article] = number
        elif retracts:
            shown.pop(article, None)
    return shown | {a: number for a, number in newest.items() if said[number].status == "embargoed"}


def as_record(word: Word, number: int) -> ConsumerRecord:
    fields = word.fields | {"version": word.version, "meta": number}
    fields |= {"embargoed": EMBARGO} if word.status == "embargoed" else {"pubstatus": word.status}
    value = None if word.status == "tombstone" else orjson.dumps(fields)
    timestamp = NOON * 1000 + number - word.late_by
    key = word.article.encode()
    return ConsumerRecord("in", key[0] % 2, number, timestamp, 0, key, value, None, 1, 1, ())


class Alone:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.memory = Memory(SETTINGS, folder)

    def memory_for(self, record):
        return self.memory

    def linked(self, memory):
        pass

    def happen(self, event, member):
        self.memory.close()
        self.memory = Memory(SETTINGS, self.folder)

    def finish(self):
        self.happen("restart", 0)
        return [self.memory]


class Pair:
    def __init__(self, folder: Path) -> None:
        self.folder, self.starts = folder, 0
        self.evidence, self.revisions, self.first_kept, self.shift = [], [], 0, 0
        self.states = [folder / "0", folder / "1"]
        self.members = [GroupMemory(SETTINGS, state, "out") for state in self.states]
        for member in self.members:
            member.join()

    def memory_for(self, record):
        return self.members[(record.partition + self.shift) % 2]

    def linked(self, memory):
        evidence, revisions = memory.take_messages()
        self.evidence += evidence
        self.revisions += revisions

    def follow(self, member):
        for offset in range(max(member.checkpoint.offset, self.first_kept), len(self.evidence)):
            member.absorb(offset, 0, self.evidence[offset])

    def happen(self, event, number):
        if event == "rebalance":
            self.shift += 1
        elif event == "restart":
            self.members[number].close()
            self.members[number] = GroupMemory(SETTINGS, self.states[number], "out")
        elif event == "lose state and evidence":
            self.rebuild(number, self.members[1 - number])
        for member in self.members if event == "rebalance" else [self.members[number]]:
            self.follow(member)

    def rebuild(self, number, other):
        self.follow(other)
        self.members[number].close()
        self.starts += 1
        self.states[number] = self.folder / f"anew-{self.starts}"
        self.members[number] = member = GroupMemory(SETTINGS, self.states[number], "out")
        self.first_kept = len(self.evidence)
        member.join()
        member.restore(dict(other.changes_since(0)))
        member.restored(other.checkpoint)
        member.restore_revisions(self.revisions)
        member.restored_revisions()

    def finish(self):
        for number in range(2):
            self.happen("restart", number)
        assert [member.skipped for member in self.members] == [0, 0]
        if not self.starts:
            assert list(self.members[0].clusters()) == list(self.members[1].clusters())
        return self.members


class Feed:
    def __init__(self, linker: Linker, deployment: Alone | Pair) -> None:
        self.linker, self.deployment = linker, deployment
        self.outputs, self.held, self.now = [], {}, NOON

    def link(self, records):
        options = ReadOptions(clock=lambda: self.now, language="en")
        for partition in (0, 1):
            own = [record for record in records if record.partition == partition]
            if not own:
                continue
            self.linker.memory = self.deployment.memory_for(own[0])
            pending = PendingInputs("out")
            articles = list(pending.articles(read_record(record, options) for record in own))
            results = pending.settle(self.linker.link_batch(articles))
            self.deployment.linked(self.linker.memory)
            self.outputs += results.outputs
            for each in results.finished:
                if letter := each.letter():
                    assert letter["kind"] == "embargoed", letter["reason"]
                    self.held[each.record.offset] = each.record

    def release_embargoes(self, first_offset):
        self.now += 7200
        for offset, record in enumerate(list(self.held.values()), first_offset):
            place = Place(record.timestamp, record.offset, record.partition)
            headers = resent_headers((), place, [])
            self.link([replace(record, offset=offset, timestamp=self.now * 1000, headers=headers)])

    def standing(self, *, as_subscriber):
        seen, latest = SeenRevisions(100), {}
        for offset, (topic, key, value, headers, timestamp, _) in enumerate(self.outputs):
            record = ConsumerRecord(topic, 0, offset, timestamp, 0, key, value, None, 1, 1, headers)
            output = decode_output(record)
            if not as_subscriber or seen.accept(output.id, output.result):
                latest[output.id] = value and orjson.loads(value)
        return {article: record for article, record in latest.items() if record}


EVENTS = st.sampled_from(["follow", "restart", "rebalance", "lose state and evidence", "redeliver"])
STEPS = st.lists(st.tuples(st.lists(words(), max_size=4), EVENTS, st.integers(0, 1)), max_size=6)


def check(linker: Linker, kind, steps) -> None:
    said, records = [], []
    with tempfile.TemporaryDirectory() as folder:
        feed = Feed(linker, kind(Path(folder)))
        for batch, event, member in steps:
            new = [as_record(word, number) for number, word in enumerate(batch, len(said))]
            said += batch
            records += new
            feed.link(new)
            if event == "redeliver":
                feed.link(records[-6:])
            else:
                feed.deployment.happen(event, member)
        feed.release_embargoes(len(records))
        memories = feed.deployment.finish()
        clusters = [record for memory in memories for record in memory.clusters()]
        for memory in memories:
            memory.close()

    for as_subscriber in (False, True):
        standing = feed.standing(as_subscriber=as_subscriber)
        assert {article: record["meta"] for article, record in standing.items()} == newest_wins(
            said
        )
    for record in standing.values():
        fields = said[record["meta"]].fields
        for mention in record["mentions"]:
            assert fields[mention["field"]][mention["start"] : mention["end"]] == mention["text"]
    if not getattr(feed.deployment, "starts", 0):
        assert {example for c in clusters for example in c["examples"]} <= standing.keys()
        if not any("Chidi" in str(said[record["meta"]].fields) for record in standing.values()):
            assert "Chidi" not in str(clusters)


def main(examples: int) -> None:
    assert numba.config.BOUNDSCHECK
    logging.disable(logging.WARNING)
    with Linker.open("starter", memory=Memory(SETTINGS)) as linker:

        @settings(
            max_examples=examples,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(st.sampled_from([Alone, Pair]), STEPS)
        def holds(kind, steps):
            check(linker, kind, steps)

        holds()
    print("It holds.")


if __name__ == "__main__":
    main(int(sys.argv[1]))
