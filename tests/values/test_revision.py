import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.values.revision import WITHDRAWAL, is_older, kafka_revision, revision_to_hold


def place(offset):
    return kafka_revision(1_772_442_900 + offset, offset)


def applied(*arrivals):
    """Which of the (revision, withdrawn) arrivals a holder accepts."""
    held, accepted = None, []
    for revision, withdrawn in arrivals:
        accepted.append(held is None or not is_older(revision, held))
        if accepted[-1]:
            held = revision_to_hold(held, revision, withdrawn=withdrawn)
    return accepted


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("9", "10"),
        ("1.9", "1.10"),
        ("2", "2.1"),
        ("v9", "V10"),
        ("3", "3a"),
        ("a", "b"),
        ("2026-03-02T10:00:00+02:00", "2026-03-02T09:00:00Z"),
        ("2026-03-02T09:00:00Z", "2026-03-02T09:00:00.5Z"),
        ("2026-03-02", "2026-03-02T00:00:01Z"),
        (kafka_revision(1000, 9), kafka_revision(1000, 10)),
        (kafka_revision(999, 50), kafka_revision(1000, 10)),
    ],
)
def test_order(older, newer):
    assert is_older(older, newer)
    assert not is_older(newer, older)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("2", "2"),
        ("2", "2.0"),
        ("2026-03-02T11:00:00+02:00", "2026-03-02T09:00:00Z"),
        ("3", place(1)),
        ("2999-01-01T00:00:00Z", place(1)),
        ("3", WITHDRAWAL),
        ("9f3ac1", "0be27d"),
    ],
)
def test_equal_or_unrelated_revisions_leave_it_to_arrival(a, b):
    assert not is_older(a, b)
    assert not is_older(b, a)


@pytest.mark.parametrize("tombstone", [place(5), WITHDRAWAL])
def test_tombstone_outlasts_resent_versions_but_not_a_new_one(tombstone):
    arrivals = [("3", False), (tombstone, True), ("3", False), ("2", False), ("4", False)]
    assert applied(*arrivals) == [True, True, False, False, True]


def test_redelivery_of_a_whole_history_keeps_the_last_version():
    history = [("3", False), (place(5), True), ("4", False)]
    assert applied(*history, *history) == [True, True, True, False, False, True]


def test_repeated_tombstone_is_passed_on_again_and_a_later_one_applies():
    arrivals = [("3", False), (place(5), True), (place(5), True), ("4", False), (place(7), True)]
    assert applied(*arrivals, ("4", False)) == [True] * 5 + [False]


def test_unversioned_article_returns_after_a_tombstone():
    arrivals = [(place(1), False), (place(2), True), (place(1), False), (place(3), False)]
    assert applied(*arrivals) == [True, True, False, True]


@given(st.text("v019.-a :T", max_size=6), st.text("v019.-a :T", max_size=6))
def test_no_two_revisions_are_each_older(a, b):
    assert not (is_older(a, b) and is_older(b, a))
