"""What the review page does to a state folder's database, on both databases."""

from functools import partial

from streamlink import Linker
from streamlink.articles.parse import to_article
from streamlink.editing import Desk
from streamlink.memory.memory import Memory
from streamlink.web.review.local_news import LocalNews
from tests.support.database import contents, rows
from tests.support.kb import make_kb

TEXT = "Talks at AT&amp;T in Paris failed, and union leader Chidi Okafor told dockers to strike."
NEWS = [
    {"id": "a/1", "text": TEXT, "published": "2026-03-02T09:15:00+01:00", "meta": {"desk": [1]}},
    {"id": "b", "revision": 7, "text": "Funds should buy bonds, economist Papa Wharf said."},
]


def test_decisions_change_the_mentions_and_nothing_else_of_an_article(sink, queries, tmp_path):
    def mentions():
        query = (
            "SELECT article_id, start_offset, name FROM mentions JOIN entities ON id = entity_id"
        )
        return rows(sink.database, query)

    kb = make_kb(tmp_path / "kb", [{"title": "Paris"}, {"title": "Lyon"}])
    Memory(state=tmp_path / "state").close()
    news = LocalNews(tmp_path / "state", sink, partial(Linker.open, kb))
    news.link(list(map(to_article, NEWS)))
    articles, before, desk = contents(sink.database)["articles"], mentions(), Desk(news, kb)
    okafor, wharf = (queries.search(name).entities[0].id for name in ("Okafor", "Wharf"))

    desk.correct("a/1", "Paris", "Lyon")
    desk.merge(wharf, okafor)
    news.store_clusters()
    assert ("a/1", TEXT.index("Paris"), "Lyon") in mentions()
    assert [each.id for each in queries.articles(okafor).articles] == ["a/1", "b"]

    for number in desk.decisions():
        desk.undo(number)
    assert mentions() == before
    assert contents(sink.database)["articles"] == articles
