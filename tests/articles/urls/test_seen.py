import json
import sqlite3
from contextlib import closing

import pytest

from streamlink.articles.options import KEEP_ALL, ReadOptions
from streamlink.articles.urls import seen as seen_module
from streamlink.articles.urls.address import Address
from streamlink.articles.urls.polling import Schedule, fetch_in_order, poll
from streamlink.articles.urls.seen import SeenItems
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import NewerFormat
from streamlink.values.revision import Revision, admit
from tests.support.feed_server import rss


@pytest.fixture
def file(tmp_path):
    return tmp_path / "seen.sqlite"


@pytest.fixture
def news(server, file):
    """Serves a body, and polls it as a process that has just started."""

    def poll_once(body, path="/feed", options=None, **headers):
        address = Address(server.serve(path, body, **headers))
        with closing(SeenItems(file, options or ReadOptions(keep=(KEEP_ALL,)))) as seen:
            [(_, answer)] = poll([address], Schedule(None, 60), seen.conditions)
            return [] if answer is None else pass_on(seen, seen.read(address, answer))

    return poll_once


def pass_on(seen, snapshot):
    with seen.transaction():
        articles = seen.news(snapshot)
        seen.note(snapshot)
    return [f"-{each.id}" if each.withdrawn else each.id for each in articles]


def wire(*items):
    return "".join(json.dumps({"text": "Rain in Paris."} | item) + "\n" for item in items).encode()


def test_only_new_and_changed_items_are_news(news):
    assert news(rss("a", "b")) == ["a", "b"]
    assert news(rss("b", "c")) == ["c"]
    assert news(rss("a", "b", "c")) == []
    assert news(rss("a").replace(b"</item>", b"<comments>12</comments></item>")) == []
    assert news(rss("b", a="It was Lima.")) == ["a"]
    assert news(rss("a")) == ["a"]


@pytest.mark.parametrize("headers", [{}, {"etag": None, "last_modified": "2 Mar 2026 09:00 GMT"}])
def test_requests_are_conditional_until_the_options_change(news, server, headers):
    body = wire({"id": "a", "copy": "Snow in Oslo."})
    assert [news(body, **headers), news(body, **headers)] == [["a"], []]
    assert news(body, options=ReadOptions(fields=(("text", "copy"),)), **headers) == ["a"]
    assert server.statuses("/feed") == [200, 304, 200]


def test_an_item_in_two_feeds_does_not_flap(news):
    assert [news(rss("a"), "/one"), news(rss("a"), "/two")] == [["a"], []]
    assert [news(rss(a="Second."), "/one"), news(rss(a="Third."), "/one")] == [["a"], ["a"]]
    assert news(rss(a="Second."), "/two") == []
    assert news(rss(a="A teaser."), "/three") == ["a"]
    assert news(rss("b", a="Third."), "/one") == ["b"]
    assert news(rss("c", a="A teaser."), "/three") == ["c"]


def test_two_versions_in_one_feed_are_one_piece_of_news(news):
    versions = [{"id": "a", "version": 2}, {"id": "a", "version": 1}]
    assert [news(wire(*versions)), news(wire(*versions, {"id": "b"}))] == [["a"], ["b"]]
    assert news(wire(versions[0])) == []


def test_an_embargoed_item_is_news_once_due_though_the_feed_is_unchanged(news, server):
    body = wire({"id": "a", "embargoed": "2033-05-18T03:33:20Z"}, {"id": "b"})
    times = [2e9 - 2, 2e9 - 1, 2e9, 2e9 + 1]
    polls = [news(body, options=ReadOptions(clock=lambda now=now: now)) for now in times]
    assert polls == [["b"], [], ["a"], []]
    assert server.statuses("/feed") == [200, 304, 200, 304]


def test_holds_and_cancellations_are_news_once(news):
    statuses = ["usable", "withheld", "withheld", "usable", "canceled", "canceled"]
    polls = [news(wire({"id": "a", "pubstatus": each}), etag=None) for each in statuses]
    assert polls == [["a"], ["-a"], [], ["a"], ["-a"], []]


def test_an_error_page_or_a_broken_feed_is_no_news_and_is_fetched_again(news, server):
    news(rss("a"))
    page = b"<html><body><p>We are down for maintenance until noon today.</p></body></html>"
    assert [news(page), news(page), news(rss("a"))] == [[], [], []]
    assert news(rss("b", "c")[:-40]) == ["b"]
    assert news(rss("b", "c")[:-40]) == []
    assert news(wire(*({"id": n} for n in range(10_001)))) == []
    assert 304 not in server.statuses("/feed")


def test_an_answer_that_another_publisher_has_overtaken_is_dropped(news, server, file):
    address = Address(server.serve("/feed", rss(a="First.")))
    [stale] = fetch_in_order([address], 60)
    with closing(SeenItems(file, ReadOptions())) as seen:
        assert news(rss(a="Second.")) == ["a"]
        assert pass_on(seen, seen.read(address, stale)) == []


def test_the_state_is_bounded_and_holds_nothing_readable(news, file, monkeypatch):
    monkeypatch.setattr(seen_module, "ITEMS_PER_FEED", 3)
    for n in range(8):
        assert f"story-{n}" in news(rss("lasting", f"story-{n}"), "/hunter2")
    assert news(rss("lasting", "story-5", "story-0"), "/hunter2") == ["story-0"]
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("SELECT count(*) FROM items").fetchone() == (6,)
    assert not [word for word in (b"hunter2", b"story", b"Obama") if word in file.read_bytes()]
    monkeypatch.setattr(seen_module, "_FEED_EXPIRY", 0)
    assert news(rss("lasting"), "/other") == ["lasting"]


def test_a_newer_or_damaged_state_is_refused(file):
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(NewerFormat):
        SeenItems(file, ReadOptions())
    file.write_text("not a database, " * 100)
    with pytest.raises(StreamlinkError, match="delete it"):
        SeenItems(file, ReadOptions())


def test_digests_as_versions_have_no_order(server):
    address = Address(server.serve("/feed", rss(*map(str, range(300)))))
    [download] = fetch_in_order([address], 60)
    with closing(SeenItems(None, ReadOptions())) as seen:
        versions = [each.revision.version for each in seen.read(address, download).articles]
    assert len(set(versions)) == 300 and all(version.isalpha() for version in versions)
    first, second = map(Revision, versions[:2])
    assert admit((first,), second) and admit((second,), first)
