import pytest

from streamlink.memory.memory import Memory
from streamlink.memory.settings import DAY, HOUR, MemorySettings
from tests.support.engine.evidence import NOON, STRIKE, article, link, link_one, name, withdrawal

YEAR_2099 = 4_070_908_800.0
TEN_DAYS = MemorySettings(expiry=10 * DAY)
FIRM = name("Zentrovia Labs", "ORG")


def filler(count: int, time_of, partition: int = 0):
    return [
        article(f"f{partition}-{n}", "", time=time_of(n), partition=partition) for n in range(count)
    ]


def steady(days: float):
    return filler(4000, lambda n: NOON + n / 4000 * days * DAY)


def survives(memory: Memory, between, *, time=NOON) -> bool:
    first, *_, last = link(
        memory, [article("a", "", FIRM, time=time), *between, article("z", "", FIRM, time=None)]
    )
    return first.clusters == last.clusters


@pytest.mark.parametrize(("days", "kept"), [(9, True), (13, False)])
def test_a_cluster_expires_once_the_feed_has_passed_its_expiry(days, kept):
    assert survives(Memory(TEN_DAYS), steady(days)) == kept


def test_clusters_expire_in_a_feed_with_few_articles_a_day():
    assert not survives(Memory(TEN_DAYS), steady(400))


@pytest.mark.parametrize("wrong", [NOON + 365 * DAY, YEAR_2099, 0.0])
@pytest.mark.parametrize("sound_first", [10, 600])
def test_bursts_of_wrong_dates_expire_nothing(wrong, sound_first):
    def time_of(number):
        is_sound = number < sound_first or number % 3000 < 500
        return number * HOUR / 100 + (NOON if is_sound else wrong)

    assert survives(Memory(), filler(30_000, time_of))


@pytest.mark.parametrize("days", [30, 700])
def test_an_archive_in_the_middle_of_a_feed_expires_nothing(days):
    archive = filler(8000, lambda n: NOON - (800 - n / 8000 * days) * DAY, partition=1)
    assert survives(Memory(TEN_DAYS), [*filler(600, lambda n: NOON), *archive, *steady(5)])


@pytest.mark.parametrize("years", [-1, 1])
def test_expiry_goes_on_after_a_burst_of_wrong_dates(years):
    burst = filler(2500, lambda n: NOON + years * 365 * DAY, partition=1)
    assert not survives(Memory(TEN_DAYS), [*filler(600, lambda n: NOON), *burst, *steady(14)])


def test_expiry_goes_on_after_a_feed_began_with_wrong_dates():
    memory = Memory(TEN_DAYS)
    link(memory, filler(600, lambda n: YEAR_2099))
    assert not survives(memory, steady(14))


@pytest.mark.parametrize("time", [YEAR_2099, None])
@pytest.mark.parametrize("before", [0, 600])
def test_an_articles_own_date_keeps_no_cluster_alive(time, before):
    memory = Memory(TEN_DAYS)
    link(memory, filler(before, lambda n: NOON))
    assert not survives(memory, steady(13), time=time)


def test_a_withdrawn_articles_date_leaves_its_cluster():
    memory = Memory()
    link(memory, [article("a", STRIKE[0], FIRM), article("b", STRIKE[1], FIRM, time=YEAR_2099)])
    link_one(memory, withdrawal("b", "2"))
    assert [record["last_seen"] for record in memory.clusters()] == ["2026-03-02T12:00:00Z"]


def test_expiry_waits_for_the_slowest_partition():
    fast = filler(3000, lambda n: NOON + n * DAY)
    slow = filler(3000, lambda n: NOON + n, partition=1)
    feed = [each for pair in zip(fast, slow, strict=True) for each in pair]
    assert survives(Memory(TEN_DAYS), feed)


def test_a_cluster_in_use_never_expires():
    feed = filler(4000, lambda n: NOON + n / 100 * DAY)
    for each in feed[::500]:
        each.names.append(FIRM)
    assert len({tuple(result.clusters) for result in link(Memory(TEN_DAYS), feed)[::500]}) == 1


def test_a_withdrawal_is_remembered_longer_than_a_short_expiry():
    feed = [withdrawal("a", "2"), *steady(30), article("a", STRIKE[0])]
    assert link(Memory(TEN_DAYS), feed)[-1].outdated
