import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.values.revision import (
    Place,
    PublishedRecord,
    Revision,
    admit,
    in_arrival_order,
    replaces,
)

NOON = 1_772_452_800_000


def at(offset, version=None, status="usable", *, late_by=0, partition=0):
    return Revision(version, Place(NOON + 10 * offset - late_by, offset, partition), status)


def admitted(*arrivals):
    history, verdicts = (), []
    for revision in arrivals:
        verdicts.append(admit(history, revision) is not None)
        history = admit(history, revision) or history
    return verdicts


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("9", "10"),
        ("1.9", "1.10"),
        ("2", "2.1"),
        ("v9", "V10"),
        ("3", "3a"),
        ("20260302a", "20260302b"),
        ("a", "b"),
        ("2026-03-02T10:00:00+02:00", "2026-03-02T09:00:00Z"),
        ("2026-03-02T09:00:00Z", "2026-03-02T09:00:00.5Z"),
        ("2026-03-02", "2026-03-02T00:00:01Z"),
    ],
)
def test_versions_of_one_kind_outrank_the_order_of_arrival(older, newer):
    assert admitted(at(0, newer), at(1, older)) == [True, False]
    assert admitted(at(1, older), at(0, newer)) == [True, True]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("2", "2"),
        ("2", "2.0"),
        ("2026-03-02T11:00:00+02:00", "2026-03-02T09:00:00Z"),
        ("3", None),
        ("3", "2999-01-01T00:00:00Z"),
        ("9f3ac1", "0be27d"),
        ("9f31c07", "4e82b19"),
        ("1d77a20", "9931007"),
        (None, None),
    ],
)
def test_equal_or_unrelated_versions_leave_it_to_arrival(a, b):
    for first, second in [(a, b), (b, a)]:
        assert admitted(Revision(first), Revision(second)) == [True, True]
        assert admitted(at(0, first), at(1, second), at(0, first)) == [True, True, False]


def test_a_tombstone_outlasts_versions_that_are_sent_again_but_not_a_new_one():
    arrivals = [at(0, "3"), at(1, None, "withdrawn"), at(2, "3"), at(3, "2"), at(4, "4")]
    assert admitted(*arrivals) == [True, True, False, False, True]


def test_a_cancellation_by_update_time_outlasts_the_version_that_it_followed():
    cancel = at(1, "2026-03-02T12:00:00Z", "withdrawn")
    assert admitted(at(0, "1", "embargoed"), cancel, at(0, "1"), at(2, "1"))[2:] == [False] * 2


def test_an_embargo_does_not_shield_the_published_version_from_its_withdrawal():
    said = [at(0, "1"), at(1, "2", "embargoed"), at(2, "1", "withdrawn")]
    assert admitted(*said, at(3, "1"), at(1, "2")) == [True, True, True, False, True]


def test_what_stands_behind_an_embargo_is_answered_again_after_a_crash():
    for status in ("usable", "withdrawn"):
        batch = [at(0, "1", status), at(1, "2", "embargoed")]
        assert admitted(*batch, *batch) == [True] * 4
    assert admitted(at(0, "1", "embargoed"), at(1, "2", "embargoed"), at(0, "1"))[2] is False


def test_an_update_time_far_ahead_of_its_record_outranks_nothing():
    assert admitted(at(0, "2099-01-01"), at(1, "2026-03-02", "withdrawn")) == [True, True]
    assert admitted(at(0, "2099-01-02"), at(1, "2099-01-01")) == [True, False]


@pytest.mark.parametrize(
    ("label", "is_released"),
    [
        ("2026-03-02T12:00:00Z", False),
        ("2", False),
        (f"kafka:{NOON - 2000}:6", False),
        ("1", True),
        (f"kafka:{NOON}:4", True),
    ],
)
def test_a_label_of_release_01_holds_back_a_dead_letter_that_may_be_older(label, is_released):
    letter = Revision("2", at(5).place, resent=True)
    assert bool(admit((Revision.from_label(label),), letter)) == is_released


def test_a_withheld_version_may_return_and_a_withdrawn_one_may_not():
    assert admitted(at(0, "2", "withheld"), at(1, "2")) == [True, True]
    assert admitted(at(0, "2", "withdrawn"), at(1, "2")) == [True, False]


def test_redelivery_of_a_whole_history_admits_only_its_end():
    history = [at(0, "3"), at(1, None, "withdrawn"), at(2, "4")]
    assert admitted(*history, *history) == [True, True, True, False, False, True]


def test_an_unversioned_article_returns_after_a_tombstone():
    assert admitted(at(1), at(2, None, "withdrawn"), at(1), at(3)) == [True, True, False, True]


def test_in_a_partition_the_later_record_wins_although_it_is_stamped_earlier():
    article, tombstone = at(1), at(2, None, "withdrawn", late_by=2000)
    assert admitted(article, tombstone, article, tombstone) == [True, True, False, True]
    assert admit((article,), tombstone)[-1].label == f"kafka:{NOON + 10}:2"


def test_between_partitions_and_in_a_topic_made_anew_the_timestamp_decides():
    assert admitted(at(1), at(50, partition=1, late_by=2000)) == [True, False]
    assert admitted(at(50), at(1, late_by=-2000)) == [True, True]


WORDS = st.tuples(
    st.sampled_from([None, "1", "2", "3", "2026-03-02", "2026-03-03", "9f3ac1"]),
    st.sampled_from(["usable", "usable", "embargoed", "withheld", "withdrawn"]),
    st.sampled_from([0, 0, 2000]),
)


@given(st.lists(WORDS, min_size=1, max_size=8), st.integers(0, 8))
def test_a_history_rebuilt_from_its_end_and_its_notices_judges_alike(words, cut):
    history, notices = (), []
    for offset, (version, status, late_by) in enumerate(words):
        if longer := admit(history, at(offset, version, status, late_by=late_by)):
            history = longer
            notices.append(next(each for each in longer if each.place.offset == offset))
    rebuilt = in_arrival_order(notices[cut:])
    for notice in notices:
        rebuilt = in_arrival_order([*rebuilt, notice])
    for version in (None, "1", "2", "3", "2026-03-02"):
        for offset in (0, 3, 9):
            new = at(offset, version)
            assert bool(admit(rebuilt, new)) == bool(admit(history, new))


def test_the_same_revision_is_news_only_if_it_was_linked_later_with_another_outcome():
    held = PublishedRecord(at(0, "1"), digest=1, linked_at=100)
    assert replaces(PublishedRecord(at(1, "1"), 2, 50), held)
    assert replaces(PublishedRecord(at(0, "1"), 2, 200), held)
    assert not replaces(PublishedRecord(at(0, "1"), 2, 50), held)
    assert not replaces(PublishedRecord(at(1, "1"), 1, 200), held)
