from tests.released.archive import as_released, json_lines, read_lines, run_in
from tests.released.later_news import (
    CORRECTION,
    FOLLOW_UPS,
    OUTDATED,
    first_cluster,
    live_clusters,
)


def link(released, articles):
    """The records and the clusters, after going on from the release's state."""
    options = ("--kb", "kb", "--state", "link-state", "--clusters", "clusters.jsonl")
    done = run_in(released, "link", *options, articles=articles)
    return json_lines(done.stdout), read_lines(released / "clusters.jsonl")


def test_the_clusters_are_whole_and_old_revisions_change_none(released):
    before = read_lines(released / "answers/link-clusters.jsonl")
    _, after = link(released, OUTDATED)
    assert as_released(after, before) == before


def test_stories_clusters_and_copies_go_on(released):
    before = live_clusters(read_lines(released / "answers/link-clusters.jsonl"))
    copy = read_lines(released / "news.jsonl")[0] | {"id": "late-copy"}
    (*records, of_copy, _), clusters = link(released, [*FOLLOW_UPS.values(), copy, CORRECTION])
    assert list(map(first_cluster, records)) == [before[name]["id"] for name in FOLLOW_UPS]
    assert of_copy["duplicate_of"] == "plain"
    after = live_clusters(clusters)
    assert [after[name]["articles"] - before[name]["articles"] for name in FOLLOW_UPS] == [1, 1, 1]
    assert before.keys() - after.keys() == {"Ilse Tammeraid"}

    # What today's code saved over the release's rows opens too, with the same revisions.
    assert link(released, OUTDATED)[1] == clusters


def test_a_newer_version_brings_a_withdrawn_article_back(released):
    text = "Banker Piers Underhay was freed."
    _, clusters = link(released, [{"id": "until", "revision": "4", "text": text}])
    assert live_clusters(clusters)["Piers Underhay"]["examples"] == ["until"]
