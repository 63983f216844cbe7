"""Each row's label, its usual size, and its command for a bench and a size."""

from functools import partial

from benchmarks.scaling.bench import read_lines
from benchmarks.support.commands import run
from tests.support.stream.kafka import unique_topics

ARTICLES = 2000  # of a state folder or a database


def one_article(bench, size):
    prose = " ".join(article["text"] for article in bench.news)
    return "link", bench.file([{"text": prose[:size]}])


def train(bench, documents, *options):
    return "train", bench.file(documents), "--out", bench.new("model"), *options


def train_on_linked(bench, size):
    return train(bench, read_lines(bench.linked(ARTICLES) / "linked.jsonl")[:size])


def link_with_ploch(bench, size):
    if not (model := bench.folder / "ploch").exists():
        run("train", bench.file(bench.gold[:900]), "--ranker", "ploch", "--out", model)
    return "link", bench.file(bench.news[:size]), "--model", model


def add(bench, size, *options):
    return "kb", "add", bench.watch_list(size), "--kb", bench.kb(), *options


def publish(bench, urls):
    to = "--broker", bench.broker, "--input-topic", unique_topics().input
    return "publish", *urls, *to, "--feed-state", bench.new("feeds")


def publish_again(bench, size):
    """One item of the feed is new."""
    command = publish(bench, bench.urls(1, size, without=1))
    run(*command)
    bench.urls(1, size)
    return command


def decide(action, bench, size):
    one, other, *_ = bench.clusters(size)
    more = {"merge": [other["id"]], "split": one["examples"][:1], "promote": ["--kb", bench.kb()]}
    return "clusters", action, one["id"], *more.get(action, ()), "--state", bench.state(size)


def undo_merge(bench, size):
    run(*(merge := decide("merge", bench, size)))
    return "decisions", "undo", merge[2], *merge[-2:]


def correct(*options):
    return "correct", "n7", "Tokyo", "Tokyo", *options


def decisions(bench, count, *words):
    return *words, *bench.decided(count, ARTICLES)


def export(bench, count, size):
    return "decisions", "export", bench.linked(size) / "articles.jsonl", *bench.decided(count, size)


def sink_one(bench, size, **changes):
    record = read_lines(bench.linked(ARTICLES) / "linked.jsonl")[7] | changes
    return "sink", bench.file([record]), "--db", bench.database(size)


def reject_in_group(bench, size):
    with (listed := bench.new("first.jsonl")).open("wb") as output:
        run("clusters", "list", "--json", "--limit", 1, *bench.group(size), stdout=output)
    return "clusters", "reject", read_lines(listed)[0]["id"], *bench.group(size)


ROWS = [
    ("`link`, articles", 500, lambda b, n: ("link", b.file(b.news[:n]))),
    ("`link --explain`, articles", 500, lambda b, n: ("link", b.file(b.news[:n]), "--explain")),
    ("`link`, characters of one article", 90_000, one_article),
    ("`link URL`, items of one feed", 200, lambda b, n: ("link", *b.urls(1, n))),
    ("`link URL`, feeds of 20 items", 10, lambda b, n: ("link", *b.urls(n, 20))),
    ("`publish URL`, items of one feed", 200, lambda b, n: publish(b, b.urls(1, n))),
    ("`publish URL`, feeds of 20 items", 10, lambda b, n: publish(b, b.urls(n, 20))),
    ("`publish URL` again for one new item, items of the feed", 200, publish_again),
    ("`evaluate`, documents", 90, lambda b, n: ("evaluate", b.file(b.gold[:n]))),
    ("`train`, documents", 90, lambda b, n: train(b, b.gold[:n])),
    ("`train`, linked articles", 50, train_on_linked),
    ("`train --ranker ploch`, documents", 90, lambda b, n: train(b, b.gold[:n], "--ranker=ploch")),
    ("`link` with a ploch model, articles", 200, link_with_ploch),
    ("`kb add`, rows", 2000, add),
    ("`kb add --dry-run`, rows", 2000, lambda b, n: add(b, n, "--dry-run")),
    (
        "`kb ignore`, rows of the watch list",
        2000,
        lambda b, n: ("kb", "ignore", "Xy", "--kb", b.kb(n)),
    ),
    ("`correct`, rows of the watch list", 2000, lambda b, n: correct("--kb", b.kb(n))),
    (
        "`clusters list`, articles",
        ARTICLES,
        lambda b, n: ("clusters", "list", "--state", b.state(n)),
    ),
    *(
        (f"`clusters {action}`, articles", ARTICLES, partial(decide, action))
        for action in ("merge", "split", "reject", "promote")
    ),
    ("`decisions undo` of a merge, articles", ARTICLES, undo_merge),
    ("`decisions export`, articles", ARTICLES, lambda b, n: export(b, 400, n)),
    ("`decisions export`, decisions", 400, lambda b, n: export(b, n, ARTICLES)),
    ("`decisions list`, decisions", 400, lambda b, n: decisions(b, n, "decisions", "list")),
    ("`decisions undo`, decisions", 400, lambda b, n: decisions(b, n, "decisions", "undo", 1)),
    ("`correct`, decisions", 400, lambda b, n: decisions(b, n, *correct())),
    ("`sink`, articles", ARTICLES, lambda b, n: ("sink", *b.output(n), "--db", b.new("news.db"))),
    ("`sink` of one article, articles stored", ARTICLES, partial(sink_one, id="new")),
    ("`sink` of a withdrawal, articles stored", ARTICLES, partial(sink_one, withdrawn=True)),
    ("`clusters list --broker`, articles", 1000, lambda b, n: ("clusters", "list", *b.group(n))),
    ("`clusters reject --broker`, articles", 1000, reject_in_group),
    ("`correct --broker`, articles", 1000, lambda b, n: correct("--kb", b.kb(), *b.group(n))),
    (
        "`relink --broker`, articles",
        1000,
        lambda b, n: ("relink", "--since=2000-01-01", *b.group(n)),
    ),
]
