"""Today's workers take over the release's topics: with its state, with none, and with neither
state nor evidence, so that only the cluster records are left."""

from contextlib import ExitStack

import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from tests.released.archive import json_lines, unpack
from tests.released.groups import link_in, published_by, restored_group
from tests.released.later_news import (
    CORRECTION,
    FOLLOW_UPS,
    OUTDATED,
    first_cluster,
    live_clusters,
)
from tests.released.stored_topics import stored_values
from tests.support.stream.broker_admin import ask_admin, end_offsets
from tests.support.stream.kafka import latest_by_key, wait_for_records

WITH_STATE, NO_STATE, NO_EVIDENCE = "released", "no-state", "no-evidence"


@pytest.fixture(scope="module")
def groups(own_broker, tmp_path_factory):
    with ExitStack() as stack:
        groups = {}
        for name in (WITH_STATE, NO_STATE, NO_EVIDENCE):
            folder = unpack(tmp_path_factory.mktemp(name))
            group = restored_group(own_broker, folder / "topics.json", "released", name)
            groups[name] = stack.enter_context(group)
            if name == NO_EVIDENCE:
                delete_records(own_broker, group.topics.evidence)
            group.start(*(["--state", folder / "worker-state"] if name == WITH_STATE else []))
        for group in groups.values():
            group.workers[0].wait_ready()
        yield groups


def delete_records(broker, topic):
    """As retention does."""
    everything = {TopicPartition(topic, 0): RecordsToDelete(end_offsets(broker, topic)[0])}
    ask_admin(broker, lambda admin: admin.delete_records(everything))


def released_clusters(group):
    stored = stored_values(group.folder / "topics.json", "released-linked.nil-clusters")
    return live_clusters(stored.values())


def wait_for_clusters(group, check):
    def holds(records):
        return check(live_clusters(latest_by_key(records).values()))

    records = wait_for_records(group.broker, group.topics.nil_clusters, holds)
    return live_clusters(latest_by_key(records).values())


@pytest.mark.parametrize("start", [WITH_STATE, NO_STATE, NO_EVIDENCE])
def test_clusters_keep_their_ids_and_counts(groups, start):
    group = groups[start]
    before = released_clusters(group)
    outputs = link_in(group, FOLLOW_UPS.values())
    assert {key: first_cluster(record) for key, record in outputs.items()} == {
        article["id"]: before[name]["id"] for name, article in FOLLOW_UPS.items()
    }
    after = wait_for_clusters(
        group, lambda now: all(now[n]["revision"] > before[n]["revision"] for n in FOLLOW_UPS)
    )
    for name, article in FOLLOW_UPS.items():
        assert after[name]["articles"] == before[name]["articles"] + 1
        assert set(after[name]["examples"]) == {*before[name]["examples"], article["id"]}


@pytest.mark.parametrize("start", [WITH_STATE, NO_STATE])
def test_old_revisions_stay_outdated_and_a_new_one_replaces_the_releases(groups, start):
    group = groups[start]
    assert link_in(group, OUTDATED) == {}
    assert link_in(group, [CORRECTION])["version"]["revision"] == "11"
    assert "Ilse Tammeraid" in released_clusters(group)
    wait_for_clusters(group, lambda now: "Ilse Tammeraid" not in now)


def test_the_edits_topic_applies_on_top_of_the_folders_edits(groups):
    expected = {"Harbourlight Ferries": "crm:9", "Zentro": "crm:7", "Venus": None, "Texas": None}
    articles = [{"id": name, "text": name, "spans": [[0, len(name)]]} for name in expected]
    outputs = link_in(groups[WITH_STATE], articles)
    entities = {key: record["mentions"][0]["entity"] for key, record in outputs.items()}
    assert {key: entity and entity["id"] for key, entity in entities.items()} == expected


def test_dead_letters_are_listed_and_only_what_is_due_is_released(groups):
    group = groups[WITH_STATE]
    stored = stored_values(group.folder / "topics.json", "released-linked.dead-letters")
    listed = json_lines(group.run("dead-letters", "list", check=True).stdout)
    waiting = {letter["key"]["data"]: letter for letter in listed}
    assert waiting.keys() == stored.keys() - {"resent"}
    assert all(stored[key].items() <= letter.items() for key, letter in waiting.items())

    def resend():
        group.run("dead-letters", "resend", "--kind", "embargoed", check=True)

    assert published_by(group, resend).keys() == {"due"}
    assert published_by(group, resend) == {}


def test_a_record_that_met_a_bug_can_be_sent_again(groups):
    group = groups[WITH_STATE]
    outputs = published_by(
        group, lambda: group.run("dead-letters", "resend", "--kind", "failed", check=True)
    )
    assert outputs["poison"]["mentions"][0]["entity"]["id"] == "Q114"
