"""The release stored a name with no words in it, and then failed at every start."""

from tests.released.archive import json_lines, read_lines, run_in
from tests.released.groups import link_in, restored_group
from tests.released.later_news import FOLLOW_UPS, first_cluster, live_clusters
from tests.released.stored_topics import stored_values


def test_a_poisoned_link_state_opens_with_what_it_knew(released):
    [earlier] = read_lines(released / "answers/poisoned-link.jsonl")
    okafor = next(each["id"] for each in earlier["entities"] if each["name"] == "Chidi Okafor")
    link = ("link", "--kb", "kb", "--state", "poisoned-link-state")
    for _ in range(2):  # the second run opens what the first saved
        done = run_in(released, *link, articles=[FOLLOW_UPS["Chidi Okafor"]])
        assert list(map(first_cluster, json_lines(done.stdout))) == [okafor]


def test_workers_go_on_from_poisoned_evidence_with_either_state_or_none(own_broker, released):
    file = released / "poisoned-topics.json"
    before = live_clusters(stored_values(file, "poisoned-linked.nil-clusters").values())
    starts = [("--state", released / f"poisoned-worker-state-{number}") for number in (1, 2)]
    # The release sent Brandvold's evidence in one message with the poison, and after it.
    names = ["Chidi Okafor", "Ottilie Brandvold"]
    with restored_group(own_broker, file, "poisoned", "poisoned") as group:
        for number, arguments in enumerate([*starts, ()]):
            worker = group.start(*arguments).wait_ready()
            articles = [FOLLOW_UPS[name] | {"id": f"{name} {number}"} for name in names]
            outputs = link_in(group, articles)
            clusters = [first_cluster(outputs[article["id"]]) for article in articles]
            assert clusters == [before[name]["id"] for name in names]
            assert worker.stop() == 0, worker.log
