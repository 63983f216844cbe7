"""Prints an alert when an article is about an entity on a watch list.

python examples/watch_list.py localhost:9092 Q76 crm:8 "European Union"
"""

import asyncio
import sys
from contextlib import suppress

from streamlink import subscribe
from streamlink.stream.subscribe import Linked, Withdrawn

MIN_SALIENCE = 0.3  # the probability that the article is about it: a passing mention is no news


async def alert(broker: str, watched: set[str]) -> None:
    alerted: set[str] = set()
    # The group keeps its place in Kafka, so nothing is missed while this program is down.
    async for event in subscribe(broker, group="watch-list", start="earliest"):
        match event:
            case Linked(record):
                names = [
                    entity["name"]
                    for entity in record["entities"]
                    if watched & {entity["id"], entity["name"], *entity.get("ids", ())}
                    and entity["salience"] >= MIN_SALIENCE
                ]
                if record["id"] in alerted:
                    print(f"CORRECTED {record['id']!r}: now about {names}", flush=True)
                elif names:
                    alerted.add(record["id"])
                    print(f"ALERT {record['id']!r}: about {names}", flush=True)
            case Withdrawn(article) if article in alerted:
                alerted.remove(article)
                print(f"WITHDRAWN {article!r}", flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(alert(sys.argv[1], set(sys.argv[2:])))
