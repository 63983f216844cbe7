"""Prints each name that the KB lacks once three independent articles have used it.

python examples/emerging_entities.py localhost:9092
"""

import asyncio
import sys
from collections import OrderedDict
from contextlib import suppress

from streamlink import subscribe
from streamlink.stream.subscribe import Linked, Merged

ENOUGH_ARTICLES = 3
MOST_CLUSTERS = 100_000


async def report(broker: str) -> None:
    articles: OrderedDict[str, set[str]] = OrderedDict()  # of each cluster, latest cluster last
    async for event in subscribe(broker, start="earliest"):
        match event:
            case Linked(record) if "duplicate_of" not in record:
                for entity in (entity for entity in record["entities"] if entity["nil"]):
                    known = articles[entity["id"]] = articles.pop(entity["id"], set())
                    if len(known) < ENOUGH_ARTICLES:
                        known.add(record["id"])
                        if len(known) == ENOUGH_ARTICLES:
                            print(f"{entity['name']!r} emerges in {sorted(known)}", flush=True)
            case Merged(cluster, into):
                articles.setdefault(into, set()).update(articles.pop(cluster, ()))
        while len(articles) > MOST_CLUSTERS:
            articles.popitem(last=False)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(report(sys.argv[1]))
