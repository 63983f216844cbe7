from collections import Counter

from tests.released.archive import run_in
from tests.released.later_news import live_clusters
from tests.released.stored_topics import restore_topics, stored_values
from tests.support.stream.kafka import latest_by_key, read_topic


def decisions(outputs):
    return {
        key: record and [(m["entity"] and m["entity"]["id"], m["nil"]) for m in record["mentions"]]
        for key, record in outputs.items()
    }


def counts(clusters):
    return {each["id"]: each["articles"] for each in live_clusters(clusters.values()).values()}


def test_an_interrupted_replay_goes_on_to_the_releases_result(own_broker, released):
    restore_topics(own_broker, released / "replay-topics.json")
    done = run_in(
        released,
        *("replay", "--since", "2026-01-01", "--kb", "kb", "--jobs", 1, "--broker", own_broker),
        *("--input-topic", "replay-articles", "--output-topic", "replay-linked"),
        *("--state", "replay-state"),
    )
    assert "Going on with an interrupted replay" in done.stderr

    answers = released / "answers/replay-topics.json"
    outputs = read_topic(own_broker, "replay-linked")
    assert Counter(record.key for record in outputs)[b"plain"] == 1, "it began again"
    assert decisions(latest_by_key(outputs)) == decisions(stored_values(answers, "replay-linked"))
    clusters = latest_by_key(read_topic(own_broker, "replay-linked.nil-clusters"))
    assert counts(clusters) == counts(stored_values(answers, "replay-linked.nil-clusters"))
