"""How long each query route of `serve --db` takes over HTTP, on a large archive."""

import argparse
import random
import statistics
import time
from contextlib import nullcontext
from datetime import timedelta
from itertools import islice
from urllib.parse import quote

from sqlalchemy import func, select

from benchmarks.database.archive import DAYS, START, archive, linked_news
from benchmarks.database.servers import KINDS, a_database
from streamlink.cli.process import tune_process
from streamlink.database import tables
from streamlink.database.connection import Database
from streamlink.database.sink import Sink
from tests.support.programs import serving

REQUESTS = 60  # of each kind


def fill(sink, arguments):
    news = linked_news(arguments.data, arguments.kb, arguments.length, arguments.limit)
    records = archive(*news, arguments.articles)
    seconds = 0
    while batch := list(islice(records, 4000)):
        started = time.process_time()
        sink.load(batch)
        seconds += time.process_time() - started
    print(f"The sink took {1000 * seconds / arguments.articles:.2f} ms of CPU an article.")


def requests_for(connection):
    """Each kind of request, with a function that draws one."""
    rng, entity, story = random.Random(0), tables.entities.c, tables.stories.c

    def any_of(query):
        found = connection.scalars(query).all()
        return lambda: quote(rng.choice(found), safe="")

    def any_week():
        since = (START + timedelta(days=rng.randrange(DAYS - 7))).date()
        return f"since={since}&until={since + timedelta(days=7)}"

    # The articles' ids are hashes, so the first of them are a fair sample.
    naming = select(tables.article_entities).order_by("article_id").limit(5000).subquery()
    named, article = any_of(select(naming.c.entity_id)), any_of(select(naming.c.article_id))
    name = any_of(select(entity.name).where(entity.id.in_(select(naming.c.entity_id))))
    commonest = any_of(select(entity.id).order_by(entity.articles.desc()).limit(1))
    largest = any_of(select(story.id).order_by(story.articles.desc()).limit(REQUESTS))
    return {
        "search, a name": lambda: f"/entities?q={name()}",
        "search, one letter": lambda: f"/entities?q={rng.choice('abcdefghijklmnopqrstuvw')}",
        "an entity": lambda: f"/entities/{named()}",
        "the commonest entity": lambda: f"/entities/{commonest()}",
        "the commonest entity in a week": lambda: f"/entities/{commonest()}?{any_week()}",
        "an entity's articles": lambda: f"/articles?entity={named()}",
        "the commonest's articles in a week": lambda: (
            f"/articles?entity={commonest()}&{any_week()}"
        ),
        "an article": lambda: f"/articles/{article()}",
        "trending": lambda: "/trending",
        "trending over 7 days": lambda: "/trending?days=7",
        "stories": lambda: f"/stories?min_articles={rng.choice([1, 2, 5])}",
        "stories by size": lambda: f"/stories?sort=size&{any_week()}",
        "one of the largest stories": lambda: f"/stories/{largest()}",
    }


def milliseconds(client, request):
    started = time.perf_counter()
    client.get(request).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def measure(target, arguments):
    with Database(target) as database:
        sink, total = Sink(database), select(func.sum(tables.days.c.articles))
        with database.reading() as connection:
            is_empty = not connection.scalar(total)
        if is_empty:
            fill(sink, arguments)
        with database.reading() as connection:
            print(f"\n{database.dialect}, {connection.scalar(total):,} articles\n")
            requests = requests_for(connection)
    print("| request | median | p95 |\n|---|---|---|")
    with serving("serve", "--db", target) as client:
        for kind, draw in requests.items():
            times = [milliseconds(client, draw()) for _ in range(REQUESTS)]
            p95 = statistics.quantiles(times, n=20)[-1]
            print(f"| {kind} | {statistics.median(times):.0f} ms | {p95:.0f} ms |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True)
    parser.add_argument("--kb", required=True)
    parser.add_argument("--articles", type=int, default=1_000_000)
    parser.add_argument("--length", choices=["short", "long"], default="short")
    parser.add_argument("--limit", type=int, help="real articles to link")
    parser.add_argument("--db", help="a database to keep, which is filled only if it is empty")
    arguments = parser.parse_args()
    tune_process()
    for database in [nullcontext([arguments.db])] if arguments.db else map(a_database, KINDS):
        with database as (target, *_):
            measure(target, arguments)


if __name__ == "__main__":
    main()
