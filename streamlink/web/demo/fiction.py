"""An endless feed of model-written fiction, in which stories start, develop and end.

Each story fills a plot with real places, and with invented people and firms.
"""

import itertools
import json
import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

Fields = dict[str, Any]

PAST_ARTICLES = 240
_PAST = timedelta(days=14)
_STORIES_AT_ONCE = 5
_PAUSE_SECONDS = 2
_PARTS = json.loads(Path(__file__).with_name("fiction.json").read_bytes())
PLACES = _PARTS["places"]  # a city and its country


def articles() -> Iterator[Fields]:
    """The same ones each time, without dates."""
    chance = random.Random(0)
    plots = itertools.cycle(_PARTS["plots"])
    running = [_story(next(plots), chance) for _ in range(_STORIES_AT_ONCE)]
    for number in itertools.count(1):
        place = chance.randrange(_STORIES_AT_ONCE)
        while (article := next(running[place], None)) is None:
            running[place] = _story(next(plots), chance)
        yield {"id": f"wire-{number}", **article, "meta": {"source": "model-written fiction"}}


def past(feed: Iterator[Fields], end: datetime) -> list[Fields]:
    """Takes the feed's next articles, and spreads them over the two weeks before `end`."""
    times = [end - _PAST * (left / PAST_ARTICLES) for left in range(PAST_ARTICLES, 0, -1)]
    return [_dated(next(feed), moment) for moment in times]


def live() -> Iterator[Fields]:
    """The last two weeks at once, and then one article after another, for ever."""
    feed = articles()
    yield from past(feed, datetime.now(UTC))
    for article in feed:
        time.sleep(_PAUSE_SECONDS)
        yield _dated(article, datetime.now(UTC))


def _dated(article: Fields, moment: datetime) -> Fields:
    return article | {"published": moment.strftime("%Y-%m-%dT%H:%M:%SZ")}


def _story(plot: Fields, chance: random.Random) -> Iterator[Fields]:
    def word() -> str:
        return chance.choice(_PARTS["starts"]) + chance.choice(_PARTS["endings"])

    (city, country), (other_city, other_country) = chance.sample(PLACES, 2)
    surname, brand = word(), word()
    cast = {
        "city": city,
        "country": country,
        "other_city": other_city,
        "other_country": other_country,
        "person": f"{chance.choice(_PARTS['first_names'])} {surname}",
        "surname": surname,
        "firm": f"{brand} {plot['trade']}",
        "thing": chance.choice(plot["things"]),
    }
    for title, lead in plot["turns"][: chance.randint(3, len(plot["turns"]))]:
        text = " ".join([lead, *chance.sample(plot["details"], 2)])
        facts = cast | {"number": chance.randint(12, 90)}
        yield {"title": title.format_map(facts), "text": text.format_map(facts)}
