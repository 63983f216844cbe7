"""The articles of files and URLs together, for a reader that keeps nothing between runs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import takewhile

from streamlink.articles.errors import Rejected
from streamlink.articles.files import items_at, read_articles
from streamlink.articles.options import ReadOptions
from streamlink.articles.reader import ReadItem, articles_of
from streamlink.articles.spreading import spread
from streamlink.articles.urls.address import Address
from streamlink.articles.urls.fetch import Failure
from streamlink.articles.urls.polling import Schedule, fetch_in_order, poll
from streamlink.articles.urls.reading import items_in
from streamlink.articles.urls.seen import SeenItems
from streamlink.values.article import Article


def read_sources(
    sources: Sequence[str | Address], options: ReadOptions, schedule: Schedule, jobs: int = 1
) -> Iterator[Article | Rejected]:
    """In order. If the schedule repeats, the files come first, and then what is new at the URLs."""
    addresses = [source for source in sources if isinstance(source, Address)]
    if schedule.every is None:
        items = _items_in_order(sources, addresses, options, schedule.deadline)
        yield from articles_of(spread(items, jobs), options)
    else:
        in_files = read_articles([s for s in sources if isinstance(s, str)], options, jobs)
        yield from takewhile(lambda _: not schedule.is_stopped(), in_files)
        yield from _news(addresses, options, schedule)


def _items_in_order(
    sources: Sequence[str | Address],
    addresses: list[Address],
    options: ReadOptions,
    deadline: float,
) -> Iterator[ReadItem]:
    answers = fetch_in_order(addresses, deadline)
    for source in sources:
        if isinstance(source, str):
            yield from items_at(source, options)
        elif (answer := next(answers)) is not None:
            yield from items_in(source, answer, options)


def _news(
    addresses: list[Address], options: ReadOptions, schedule: Schedule
) -> Iterator[Article | Rejected]:
    with closing(SeenItems(None, options)) as seen:
        for address, answer in poll(addresses, schedule, seen.conditions):
            if isinstance(answer, Failure):
                yield Rejected(address.name, answer.reason)
            elif answer is not None:
                snapshot = seen.read(address, answer)
                with seen.transaction():
                    news = seen.news(snapshot)
                    seen.note(snapshot)
                # A withheld item's notice is among the news, and only the first time.
                yield from (each._replace(notice=None) for each in snapshot.rejected)
                yield from news
