from datetime import UTC, datetime

import pytest

from streamlink.memory.clusters.emerging import emerging


def record(name, daily, **fields):
    """`daily` gives the articles on each day of March, or on a date that is written out."""
    days = {f"2026-03-{d:02}" if isinstance(d, int) else d: n for d, n in daily.items()}
    return {
        "id": name,
        "name": "Zentrovia Labs",
        "aliases": [],
        "type": "ORG",
        "revision": 0,
        "articles": sum(days.values()),
        "first_seen": f"{min(days)}T09:00:00Z",
        "last_seen": f"{max(days)}T09:00:00Z",
        "merged_into": None,
        "daily_articles": dict(sorted(days.items())[-8:]),
    } | fields


def order(records, now=None):
    return [each["id"] for each in emerging(records, now)]


STEADY = record("steady", dict.fromkeys(range(1, 21), 6))
DAILY_NEWS = [record(f"once-{day}", {day: 1}, revision=day) for day in (*range(1, 21), *[20] * 20)]


def test_a_burst_comes_before_larger_names_that_are_steady_or_stale():
    stale = record("stale", {2: 40, 3: 30})
    woken = record("woken", {1: 1, 9: 1, 19: 4, 20: 5})
    new = record("new", {20: 3})
    assert order([STEADY, stale, new, woken, *DAILY_NEWS])[:2] == ["woken", "new"]
    assert order([STEADY, stale, new, woken], datetime(2026, 3, 2, tzinfo=UTC))[0] == "stale"


def test_a_gap_in_the_feed_does_not_make_a_steady_name_a_burst():
    steady = record("steady", {1: 6, 2: 6, 3: 6, "2026-10-01": 6})
    assert order([steady, record("new", {"2026-10-01": 2})]) == ["new", "steady"]


def test_a_wrong_date_and_a_merged_cluster_change_nothing():
    wrong = record("wrong", {"2099-01-01": 9}, revision=99)
    merged = record("merged", {20: 9}, merged_into="new")
    found = order([wrong, merged, STEADY, record("new", {20: 3}), *DAILY_NEWS])
    assert found[0] == "new"
    assert "merged" not in found


def test_undated_clusters_go_by_size():
    undated = {"first_seen": None, "last_seen": None, "daily_articles": {}}
    assert order([record("few", {1: 2}, **undated), record("many", {1: 5}, **undated)])[0] == "many"
    assert order([]) == []


def test_a_name_in_common_words_needs_a_stronger_burst_unless_it_has_a_legal_form():
    phrase = record("phrase", {20: 4}) | {"name": "Opening Ceremony"}
    firm = phrase | {"id": "firm", "name": "Opening Ceremony Inc"}
    assert order([phrase, record("name", {20: 3}), firm])[:3] == ["firm", "name", "phrase"]


def named(name, kind, articles, *aliases):
    return record(name, {20: articles}) | {"name": name, "type": kind, "aliases": list(aliases)}


@pytest.mark.parametrize(
    "whole",
    [
        ("Ben van Brenko", "PER"),
        ("Ada J. Brenko Jr.", "PER"),
        ("Ada Maria Brenko", "PER", "Brenko"),
        ("Lagos Harbour Corp", "ORG"),
        ("Lagos Harbour Authority", "ORG"),
        ("Lagos Overnight Rate", "MISC", "LOR"),
        ("Quorbix", "ORG"),
    ],
    ids=lambda each: each[0],
)
def test_a_whole_name_comes_before_larger_bursts_of_cut_and_glued_ones(whole):
    known = [named("Chidi Okafor", "PER", 9, "Okafor"), named("Zentrovia Labs Inc", "ORG", 9)]
    broken = [
        named("Lagos Overnight", "ORG", 5),
        named("Paris NATO", "ORG", 5),
        named("Republican Senate", "ORG", 5),
        named("Nwosu", "PER", 5),
        named("Nwosu Jr.", "PER", 5),
        named("Ngozi N", "PER", 5),
        named("CEO Nwosu", "PER", 5),
        named("Ben Nwosu Okafor", "PER", 5, "Okafor"),
        named("Sons and Zentrovia Labs Inc", "ORG", 5),
    ]
    name, kind, *aliases = whole
    assert order([*broken, named(name, kind, 3, *aliases), *known])[2] == name
