"""Decisions in the memories of a group, with no Kafka."""

from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.settings import MemorySettings
from streamlink.values.decisions import ClusterChange, EditorDecision
from tests.support.engine.evidence import OPERA, STRIKE, article


def member():
    return GroupMemory(MemorySettings(), None, "out")


def exchange(memory):
    """Has the memory apply what it sent. Returns what it sent to the revisions topic."""
    evidence, revisions = memory.take_messages()
    for message in evidence:
        memory.absorb(memory.checkpoint.offset, 0, message)
    return revisions


def link(memory, evidence):
    with memory.transaction():
        [ticket] = memory.recall([evidence])
        return [each["cluster"] for each in memory.cluster(ticket, evidence.names)]


def test_a_worker_rebuilt_after_the_evidence_is_gone_honours_every_decision():
    first = member()
    articles = [article(f"a{n}", STRIKE[n], "Chidi Okafor") for n in range(3)]
    articles.append(article("b", OPERA[0], "Ada Brenko", "Bo Lindqvist"))
    *_, [okafor], [brenko, lindqvist] = [link(first, each) for each in articles]
    decisions = [
        ClusterChange(1, EditorDecision("split", okafor, articles=("a1",), target="NIL-new")),
        ClusterChange(2, EditorDecision("merge", brenko, target=lindqvist)),
        ClusterChange(3, EditorDecision("merge", lindqvist, target=brenko)),  # a cycle
    ]
    revisions = exchange(first)
    first.decide(decisions)
    exchange(first)

    rebuilt = member()
    rebuilt.restore(dict(first.changes_since(0)))
    rebuilt.restored(first.checkpoint._replace(base=first.checkpoint.position, offset=0))
    rebuilt.restore_revisions(revisions)
    rebuilt.restored_revisions()
    rebuilt.decide(decisions)
    exchange(rebuilt)
    for memory in (first, rebuilt):
        assert [link(memory, each) for each in articles[1:]] == [
            ["NIL-new"],
            [okafor],
            [lindqvist, lindqvist],
        ]
        exchange(memory)
        counts = {record["id"]: record["articles"] for record in memory.clusters()}
        assert counts == {okafor: 2, "NIL-new": 1, brenko: 0, lindqvist: 1}
