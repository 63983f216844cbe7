import pytest
from msgspec.structs import replace

from streamlink.memory.memory import Memory
from streamlink.memory.settings import MemorySettings
from streamlink.values.revision import Revision
from tests.support.engine.evidence import (
    OPERA,
    STRIKE,
    article,
    link,
    link_one,
    name,
    records,
    withdrawal,
)

WRONG = article("a", STRIKE[0], "Chidi Okafor", revision="1")
CORRECTED = article("a", STRIKE[0], "Emeka Okafor", revision="2")
BRIEF = article("brief", STRIKE[1], "Okafor")


def cluster_names(memory: Memory) -> list[str]:
    return [record["name"] for record in memory.clusters()]


@pytest.mark.parametrize(
    "order", [(WRONG, CORRECTED), (CORRECTED, WRONG), (WRONG, CORRECTED, WRONG)]
)
def test_the_newest_revision_wins_in_any_order(order):
    memory = Memory()
    assert link(memory, [*order, BRIEF])[-1].antecedents == ["Emeka Okafor"]
    assert cluster_names(memory) == ["Emeka Okafor"]
    assert [result.outdated for result in link(memory, [WRONG, CORRECTED])] == [True, False]


def test_a_correction_keeps_the_ids_of_the_names_that_stay():
    memory = Memory()
    first = link_one(memory, WRONG)
    rewritten = link_one(memory, article("a", OPERA[0], "Chidi Okafor", revision="2"))
    assert rewritten.clusters == first.clusters
    assert [record["articles"] for record in memory.clusters()] == [1]


def test_a_withdrawn_article_is_no_antecedent_and_its_names_are_gone():
    memory = Memory()
    link(memory, [WRONG, withdrawal("a", "2"), WRONG])
    assert (cluster_names(memory), memory.window_articles, memory.cluster_count) == ([], 0, 0)
    assert link_one(memory, BRIEF).antecedents == []
    assert cluster_names(memory) == ["Okafor"]


def test_a_withdrawal_leaves_the_cluster_to_its_other_articles():
    memory = Memory()
    (cluster,) = link(memory, [WRONG, BRIEF, withdrawal("a", "2")])[0].clusters
    record = records(memory)[cluster]
    assert (record["articles"], record["examples"]) == (1, ["brief"])


def test_a_tombstone_holds_against_a_resent_version_but_not_against_a_new_one():
    memory = Memory()
    link(memory, [WRONG, withdrawal("a", "kafka:1000:7"), WRONG])
    assert cluster_names(memory) == []
    link(memory, [CORRECTED, withdrawal("a", "kafka:1000:7")])
    assert cluster_names(memory) == ["Emeka Okafor"]


def test_revisions_are_known_after_the_article_has_left_the_window(tmp_path):
    settings = MemorySettings(size=1)
    memory = Memory(settings, tmp_path)
    link(memory, [CORRECTED, article("b", OPERA[0])])
    memory.close()

    memory = Memory(settings, tmp_path)
    assert link(memory, [WRONG, CORRECTED])[0].outdated
    assert [(r["name"], r["articles"]) for r in memory.clusters()] == [("Emeka Okafor", 1)]
    memory.close()


def told(memory: Memory) -> str:
    return repr(list(memory.clusters()))


@pytest.mark.parametrize("retraction", [withdrawal("a", "2"), article("a", OPERA[0], revision="2")])
def test_a_full_name_and_links_leave_with_the_only_article_that_gave_them(retraction):
    memory = Memory()
    linked = article("a", STRIKE[0], "Chidi Okafor", name("Lagos", "LOC", "Q8673"))
    (cluster,) = link(memory, [linked, BRIEF])[1].clusters
    assert "Chidi" in told(memory) and "Q8673" in told(memory)

    link_one(memory, retraction)
    assert "Chidi" not in told(memory) and "Q8673" not in told(memory)
    assert link_one(memory, article("later", STRIKE[2], "Okafor")).clusters == [cluster]
    assert cluster_names(memory) == ["Okafor"]


def test_a_full_name_stays_until_its_last_article_is_withdrawn():
    memory = Memory()
    link(memory, [WRONG, article("b", STRIKE[2], "Chidi Okafor"), BRIEF, WRONG])
    link_one(memory, withdrawal("a", "2"))
    assert cluster_names(memory) == ["Chidi Okafor"]
    link_one(memory, withdrawal("b", "2"))
    assert cluster_names(memory) == ["Okafor"]


def test_an_embargoed_revision_outdates_older_ones_and_leaves_the_published_one():
    memory = Memory()
    held = replace(article("a", ""), label="3", revision=Revision("3", None, "embargoed"))
    assert [r.outdated for r in link(memory, [WRONG, held, CORRECTED])] == [False, False, True]
    assert (cluster_names(memory), memory.window_articles) == (["Chidi Okafor"], 1)
