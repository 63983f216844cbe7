from datetime import timedelta

import pytest

from streamlink.database.queries import entities, trending
from streamlink.database.queries.scope import BadCursor, Period
from tests.database.news import START, article, at, merged
from tests.support.stream.outputs import cluster, linked, mention


def days(since=None, until=None):
    return Period(*(None if n is None else START + timedelta(days=n) for n in (since, until)))


def ids(items):
    return [each.id for each in items]


def counts(items):
    return [(each.id, each.articles) for each in items]


def all_pages(ask, field, **filters):
    found, cursor = [], None
    while True:
        page = ask(limit=2, cursor=cursor, **filters)
        found += ids(getattr(page, field))
        if (cursor := page.next) is None:
            return found


def named(name, identifier, articles):
    return [linked(f"{identifier}-{n}", mention(name, identifier)) for n in range(articles)]


def test_an_empty_database_has_empty_answers(queries):
    assert queries.search("a").entities == queries.trending().entities == []
    assert queries.articles().articles == queries.stories(sort="size").stories == []
    assert queries.entity("Q1") is queries.article("a") is queries.story("s") is None


def test_search_puts_whole_names_first_and_then_the_most_named(sink, queries):
    sink.load(named("Paris", "Q1", 1) + named("Parish Council", "Q2", 9))
    sink.load(named("Donald J. Trump", "Q3", 2) + named("Zoë Paris-Müller", "Q4", 3))
    sink.load([*named("Zentrovia", "NIL-1", 1), cluster("NIL-1", name="Zen Labs", aliases=["ZL"])])
    expected = {
        "paris": ["Q1", "Q2", "Q4"],
        "PAR": ["Q2", "Q4", "Q1"],
        "zoe paris": ["Q4"],
        "Trump": ["Q3"],
        "donald trump": ["Q3"],
        "zl": ["NIL-1"],
        "Q3": ["Q3"],
        **{text: [] for text in ("aris", "%", "_", "'; DROP TABLE entities", "\0", "x" * 9000)},
    }
    assert {text: ids(queries.search(text).entities) for text in expected} == expected


def test_search_finds_the_most_named_among_many_matches(sink, queries):
    rare = [linked(f"a{n}", mention(f"Aaron {n}", f"NIL-{n}")) for n in range(500)]
    sink.load(rare + named("Azerbaijan", "Q1", 5))
    assert ids(queries.search("a", limit=1).entities) == ["Q1"]


def test_an_entity_has_its_days_companions_and_stories(sink, queries):
    first = article("a", "Q1", "Q1", "Q2", story="s1", title="First")
    first["entities"][1] |= {"kind": "company", "ids": ["crm:7"], "attributes": {"ticker": "ACM"}}
    first["kb_edits"] = 1
    later = [article(each, "Q1", "Q3", day=2.5, story="s2") for each in "bc"]
    sink.load([first, *later, article("d", "Q2", "Q4"), article("e", "Q1", published=None)])
    found = queries.entity("crm:7")
    assert (found.id, found.kind, found.attributes) == ("Q1", "company", {"ticker": "ACM"})
    assert (found.articles, found.mentions, found.first, found.last) == (4, 5, at(0), at(2.5))
    timeline = [(each.day, each.articles, each.mentions) for each in found.timeline]
    assert timeline == [("2026-03-01", 1, 2), ("2026-03-03", 2, 2)]
    assert (counts(found.related), found.related_over) == ([("Q3", 2), ("Q2", 1)], 4)
    assert [(each.id, each.title) for each in found.stories] == [("s2", None), ("s1", "First")]
    early = queries.entity("Q1", days(until=2))
    assert (counts(early.related), len(early.timeline)) == ([("Q2", 1)], 1)
    assert ids(queries.search("acm").entities) == ["Q1"]


def test_the_stories_about_an_entity_come_before_those_that_only_mention_it(sink, queries):
    named = {"about": ["Q1"], "passing": ["Q1", "Q2", "Q3", "Q4"]}
    sink.load(
        article(f"{story}{n}", *names, day=day, story=story)
        for day, (story, names) in enumerate(named.items())
        for n in range(2)
    )
    sink.load([article("lone", "Q1", day=5, story="lone")])
    assert ids(queries.entity("Q1").stories) == ["about", "passing", "lone"]


def test_companions_are_counted_over_the_newest_articles(sink, queries, monkeypatch):
    monkeypatch.setattr(entities, "RELATED_OVER", 2)
    sink.load([article(f"a{n}", "Q1", f"Q{n + 2}", day=n) for n in range(3)])
    found = queries.entity("Q1")
    assert (ids(found.related), found.related_over) == (["Q3", "Q4"], 2)


def test_a_cluster_is_an_entity_with_sentences_and_its_old_ids_lead_to_it(sink, queries):
    text = "Talks failed. Dockers follow Okafor, he said. Ships wait."
    name = mention("Okafor", "NIL-1") | {"start": 29, "end": 35}
    sink.load([linked("a", name, text=text), merged("NIL-1", "NIL-2")])
    sink.load([cluster("NIL-2", name="Chidi Okafor", aliases=["Papa Wharf"])])
    found = queries.entity("NIL-1")
    assert (found.id, found.name, found.aliases) == ("NIL-2", "Chidi Okafor", ["Papa Wharf"])
    assert found.nil and found.clustered
    [sentence] = found.sentences
    assert sentence.text == "Dockers follow Okafor, he said."
    assert sentence.text[sentence.start : sentence.end] == "Okafor"
    assert ids(queries.articles("NIL-1").articles) == ["a"]


def test_articles_come_newest_first_and_each_on_one_page(sink, queries):
    sink.load([article(f"a{n}", f"Q{n % 2}", day=n // 2, story=f"s{n // 3}") for n in range(6)])
    sink.load([article("undated", "Q1", published=None)])

    def found(**filters):
        return " ".join(all_pages(queries.articles, "articles", **filters))

    assert found() == "a5 a4 a3 a2 a1 a0 undated"
    assert found(entity="Q1") == "a5 a3 a1 undated"
    assert found(entity="Q1", period=days(until=2)) == "a3 a1"
    assert found(period=days(1, 2)) == "a3 a2"
    assert found(story="s1") == "a5 a4 a3"
    assert found(story="s1", entity="Q1") == "a5 a3"
    assert found(entity="Q9") == ""
    with pytest.raises(BadCursor):
        queries.articles(cursor="nonsense")


def test_an_article_has_its_text_and_mentions(sink, queries):
    sink.load([article("a", "Q1", "NIL-1", text="é" * 400, meta={"desk": [1]}, url="http://x/")])
    found = queries.article("a")
    assert (found.text, found.lead, found.meta) == ("é" * 400, "é" * 300, {"desk": [1]})
    assert [(m.entity_id, m.end) for m in found.mentions] == [("Q1", 10), ("NIL-1", 13)]
    assert [(e.id, e.nil, e.salience) for e in found.entities] == [
        ("NIL-1", True, 0.5),
        ("Q1", False, 0.5),
    ]


def test_stories_are_listed_by_time_or_size(sink, queries):
    sizes = {"old": (0, 4), "big": (20, 3), "lone": (21, 1), "new": (22, 2)}
    sink.load(
        article(f"{story}{n}", "Q1", f"Q{n + 2}", day=day + n / 10, story=story, title=f"T{n}")
        for story, (day, size) in sizes.items()
        for n in range(size)
    )

    def found(**filters):
        return " ".join(all_pages(queries.stories, "stories", **filters))

    assert found() == "new lone big old"
    assert found(min_articles=2, period=days(until=22)) == "big old"
    assert found(sort="size") == "big new lone"
    assert found(sort="size", period=days(0)) == "old big new lone"
    big = queries.story("big")
    assert (big.title, big.first, big.last, big.article_count) == ("T0", at(20), at(20.2), 3)
    assert ids(big.articles) == ["big2", "big1", "big0"]
    assert counts(big.entities)[:2] == [("Q1", 3), ("Q2", 1)]


def steady_news(last_day=40):
    return [article(f"d{d}-{n}", "Q1", day=d) for d in range(last_day + 1) for n in range(6)]


def burst(entity, size, day=40):
    return [article(f"{entity}-{day}-{n}", entity, day=day) for n in range(size)]


def test_trending_is_a_burst_against_the_entitys_own_past(sink, queries):
    risen_a_month_ago = [each for day in range(11, 41) for each in burst("Q4", 2, day)]
    older_news = [article(f"old{n}", "Q1", day=-100) for n in range(600)]
    sink.load([*older_news, *steady_news(), *risen_a_month_ago])
    sink.load([*burst("Q2", 4), *burst("Q3", 2), *burst("Q5", 9, day=30)])
    sink.load([article("mistake", "Q1", published="2999-01-01T00:00:00Z")])
    found = queries.trending()
    assert (found.as_of, found.since) == (at(40), at(39)[:10])
    assert counts(found.entities) == [("Q2", 4), ("Q3", 2)]
    assert [each.day for each in found.entities[0].timeline] == [at(40)[:10]]
    assert ids(queries.trending(limit=1).entities) == ["Q2"]


def test_in_a_busy_feed_only_a_name_with_a_strong_day_trends(sink, queries, monkeypatch):
    monkeypatch.setattr(trending, "_ARTICLES_PER_STEP", 8)
    sink.load([*steady_news(), *burst("Q2", 3), *burst("Q2", 1, day=39), *burst("Q3", 2)])
    assert counts(queries.trending().entities) == [("Q2", 4)]


def test_boilerplate_does_not_trend(sink, queries):
    sink.load([*steady_news(), *(each for n in range(3) for each in burst(f"NIL-{n}", 5))])
    # NIL-1 has no record. A footer has the name of NIL-2, which counts only one real article.
    sink.load([cluster("NIL-0", articles=5), cluster("NIL-2", articles=1)])
    assert ids(queries.trending().entities) == ["NIL-0"]


def test_a_lone_change_of_id_does_not_stop_new_names_from_trending(sink, queries):
    sink.load([*steady_news(), *burst("NIL-1", 4), merged("NIL-2", "NIL-3")])
    assert ids(queries.trending().entities) == ["NIL-1"]


def test_on_its_first_day_a_feed_is_compared_with_its_earlier_hours(sink, queries):
    sink.load([article(f"a{n}", "Q1", day=n / 64) for n in range(54)])
    sink.load([article(f"b{n}", "Q1", "Q2", day=(54 + n) / 64) for n in range(6)])
    found = queries.trending()
    assert (found.since, counts(found.entities)) == (at(40 / 64), [("Q2", 6)])


@pytest.mark.parametrize("published", [at(0), None])
def test_articles_of_one_time_give_their_most_named(sink, queries, published):
    sink.load([article(f"a{n}", f"Q{n % 4 // 3}", published=published) for n in range(40)])
    assert counts(queries.trending().entities) == [("Q0", 30), ("Q1", 10)]
