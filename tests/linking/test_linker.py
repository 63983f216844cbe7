import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink import Linker, StreamlinkError
from streamlink.articles.limits import MAX_MENTIONS
from streamlink.articles.parse import to_article
from streamlink.linking.candidates import entity_table
from streamlink.linking.engine import Engine
from streamlink.linking.ranking import default_ranker
from tests.support.engine.linking import answers, demo_lines, marked
from tests.support.kb import make_kb

PIECES = [
    "Barack Obama",
    "PARIS",
    "O’Brien's",
    "(",
    "UN)",
    ", ",
    " ",
    "\r\n",
    "🙂",
    "e\u0301",
    "\xad",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=25).map("".join)


@pytest.fixture(scope="module")
def stream():
    return [orjson.loads(line) for line in demo_lines()]


@pytest.fixture(scope="module")
def in_one_batch(stream):
    with Linker.open("starter") as linker:
        return linker.link_many(stream)


def test_a_record_has_links_nils_and_what_passes_through(linker):
    article = {"id": 7, "text": "Barack Obama toured Zentrovia Labs.", "meta": {"source": "wire"}}
    record = linker.link(article, remember=False)
    obama, labs = record["mentions"]
    assert (record["id"], record["meta"], record["kb"]) == ("7", {"source": "wire"}, "starter")
    assert (obama["start"], obama["end"], obama["type"], obama["nil"]) == (0, 12, "PER", None)
    assert obama["entity"]["url"] == "https://en.wikipedia.org/wiki/Barack_Obama"
    assert (labs["entity"], labs["nil"]["name"]) == (None, "Zentrovia Labs")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("[Georgia] held talks with [Russia] in [Tbilisi].", "Georgia (country)"),
        ("[Georgia] voters in [Atlanta] chose a governor.", "Georgia (U.S. state)"),
        ("[French] troops left [Mali].", "France"),
        ("[John Miller], a plumber, won the raffle.", None),
    ],
)
def test_the_rest_of_the_article_decides(linker, text, title):
    assert answers(linker.link(marked(text), remember=False))[0] == title


def test_a_lone_candidate_is_still_scored_against_nil(tmp_path):
    kb = make_kb(tmp_path / "kb", [{"title": "John Miller (cricketer)", "type": "PER"}])
    with Linker.open(kb, explain=True) as linker:
        explanations = [
            linker.link(marked(text), remember=False)["mentions"][0]["explanation"]
            for text in (
                "[John Miller] owns a bakery.",
                "The cricketer [John Miller] took a wicket.",
            )
        ]
    assert [len(explanation["candidates"]) for explanation in explanations] == [1, 1]
    assert explanations[0]["nil_score"] > explanations[1]["nil_score"]


@given(title=TEXTS, text=TEXTS)
def test_offsets_slice_to_the_text_and_every_mention_is_decided(linker, title, text):
    article = {"title": title, "text": text, "language": "en"}
    record = linker.link(article, remember=False)
    for mention in record["mentions"]:
        assert article[mention["field"]][mention["start"] : mention["end"]] == mention["text"]
        assert (mention["entity"] is None) != (mention["nil"] is None)
        assert 0 <= mention["confidence"] <= 1
    assert sum(entity["count"] for entity in record["entities"]) == len(record["mentions"])


@given(text=TEXTS.filter(bool), data=st.data())
def test_exactly_the_given_spans_come_back(linker, text, data):
    ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = data.draw(st.lists(ends, max_size=5))
    record = linker.link({"text": text, "spans": spans, "language": "en"}, remember=False)
    assert [[m["start"], m["end"]] for m in record["mentions"]] == spans


@pytest.mark.parametrize("size", [1, 3])
def test_the_batch_size_changes_nothing(stream, in_one_batch, size):
    with Linker.open("starter") as linker:
        batches = [linker.link_many(stream[i : i + size]) for i in range(0, len(stream), size)]
    assert [record for batch in batches for record in batch] == in_one_batch


def test_tiny_caches_change_nothing(stream, in_one_batch, monkeypatch):
    monkeypatch.setattr(entity_table, "_SLOTS", 4)
    monkeypatch.setattr(entity_table, "_POOL_SIZE", 64)
    monkeypatch.setattr(default_ranker, "_CACHED_NAMES", 2)
    with Linker.open("starter") as linker:
        assert [linker.link(article) for article in stream] == in_one_batch


def test_a_surname_takes_its_meaning_from_an_earlier_article_and_says_so():
    story = "at the Zentrovia battery plant in Lyon, where workers are on strike over night shifts"
    first = {"id": "a", "text": f"The organiser Tamsin Orvelle spoke {story}."}
    second = {"id": "b", "text": f"Talks failed on Monday {story}, Orvelle said."}
    with Linker.open("starter", explain=True) as linker:
        earlier, later = linker.link_many([first, second])
    assert later["mentions"][-1]["nil"] == earlier["mentions"][0]["nil"]
    assert later["mentions"][-1]["explanation"]["earlier_articles"] == ["a"]


def test_the_second_pass_leaves_the_first_as_it_was(stream, monkeypatch):
    second_pass, changed = Engine.second_pass, []

    def checked(engine, firsts, *arguments):
        before = repr(firsts)
        final = second_pass(engine, firsts, *arguments)
        assert repr(firsts) == before
        changed.extend(f for f, new in zip(firsts, final, strict=True) if f.decisions != new)
        return final

    monkeypatch.setattr(Engine, "second_pass", checked)
    with Linker.open("starter", explain=True) as linker:
        linker.link_many(stream)
    assert changed


def test_an_article_that_fails_late_costs_the_others_nothing(stream, in_one_batch, monkeypatch):
    second_pass = Engine.second_pass

    def failing(engine, firsts, *arguments):
        final = second_pass(engine, firsts, *arguments)
        if any(first.evidence.article == "bad" for first in firsts):
            raise ZeroDivisionError
        return final

    monkeypatch.setattr(Engine, "second_pass", failing)
    articles = [*stream[:9], {"id": "bad", "text": "Tamsin Orvelle spoke."}, *stream[9:]]
    with Linker.open("starter") as linker:
        outcomes = linker.link_batch(list(map(to_article, articles)))
    assert isinstance(outcomes.pop(9).error, ZeroDivisionError)
    assert [outcome.record for outcome in outcomes] == in_one_batch


def test_changing_a_record_does_not_change_the_next(linker):
    linker.link("Barack Obama spoke.", remember=False)["mentions"][0]["entity"]["title"] = "x"
    assert answers(linker.link("Barack Obama spoke.", remember=False)) == ["Barack Obama"]


def test_another_language_is_skipped_and_empty_text_has_no_mentions(linker):
    german = {"text": "Barack Obama besucht Paris.", "language": "de"}
    skipped, empty = linker.link_many([german, ""], remember=False)
    assert skipped["mentions"] == empty["mentions"] == []
    assert "de" in skipped["skipped"]
    assert "skipped" not in empty


def test_too_many_mentions_are_refused_before_the_memory_sees_the_batch():
    crowded = {"id": "crowded", "text": "They saw Paris. " * (MAX_MENTIONS + 1)}
    articles = ["Tamsin Orvelle spoke.", crowded]
    refused = []
    with Linker.open("starter") as linker:
        with pytest.raises(StreamlinkError, match="more than 20,000 mentions"):
            linker.link_many(articles)
        assert not list(linker.memory.clusters())
        batches = linker.link_stream(articles, on_refused=lambda a, _: refused.append(a.id))
        assert sum(map(len, batches)) == 1
    assert refused == ["crowded"]


@pytest.mark.parametrize("method", ["link_many", "link_stream"])
@pytest.mark.parametrize("article", ["Paris won", {"id": "a", "text": "Paris won"}])
def test_one_article_is_not_taken_for_a_list(linker, method, article):
    with pytest.raises(TypeError, match=f"{method} takes a list"):
        getattr(linker, method)(article)


def test_a_closed_linker_says_so(tmp_path):
    with Linker.open("starter", state=tmp_path) as closed:
        closed.close()
    articles = [to_article("Paris won.")]
    for call in closed.link_many, closed.link_stream, closed.link_batch:
        with pytest.raises(StreamlinkError, match="Linker is closed"):
            call(articles)
    with pytest.raises(StreamlinkError, match="Linker is closed"):
        closed.refresh()


def test_refresh_leaves_a_stream_its_kb(tmp_path):
    kb = make_kb(tmp_path / "kb", [{"title": "Paris"}])
    with Linker.open(kb) as linker:
        stream = linker.link_stream(["Paris won."])
        next(stream)
        make_kb(kb, [{"title": "Berlin"}])
        with pytest.raises(StreamlinkError, match="A stream is using the KB"):
            linker.refresh()
        stream.close()
        assert linker.refresh()


def test_refresh_switches_to_a_rebuilt_kb(tmp_path):
    kb = make_kb(tmp_path / "kb", [{"title": "Paris"}])
    article = marked("Shares in [Zentrovia Labs] rose.")
    with Linker.open(kb) as linker:
        before = linker.link(article)
        assert not linker.refresh()
        make_kb(kb, [{"title": "Zentrovia Labs", "type": "ORG"}])
        assert linker.refresh()
        after = linker.link(article)
    assert (answers(before), answers(after)) == ([None], ["Zentrovia Labs"])
    assert before["kb_generation"] != after["kb_generation"]
