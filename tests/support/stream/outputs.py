"""Output topics written directly, for tests of what reads them."""

import asyncio

import orjson

from streamlink.stream.connection import Connection
from streamlink.stream.kafka.headers import output_headers
from streamlink.stream.kafka.topics import Topics, create_missing
from streamlink.values.revision import Revision


def create_topics(broker: str, topics: Topics) -> None:
    asyncio.run(create_missing(Connection(broker), topics, topics.all()))


def mention(name: str, identity: str, kind: str = "PER", confidence: float = 0.9) -> dict:
    is_nil = identity.startswith("NIL")
    entity = {"id": identity, "qid": None, "title": name, "url": None}
    return {
        **{"field": "text", "start": 0, "end": len(name), "text": name, "type": kind},
        "confidence": confidence,
        "entity": None if is_nil else entity,
        "nil": {"cluster": identity, "name": name} if is_nil else None,
    }


def linked(article: str, *mentions: dict, revision: str = "1", **fields: object) -> dict:
    entities = [
        {
            "id": each["nil"]["cluster"] if each["nil"] else each["entity"]["id"],
            **{"name": each["text"], "type": each["type"], "nil": bool(each["nil"])},
            **{"count": 1, "salience": 1 / len(mentions)},
        }
        for each in mentions
    ]
    return {
        **{"schema": 1, "id": article, "revision": revision, "published": None},
        **{"kb": "test", "kb_generation": "1", "kb_edits": 0},
        **{"mentions": list(mentions), "entities": entities, **fields},
    }


def cluster(identity: str, **fields: object) -> dict:
    return {
        **{"schema": 1, "id": identity, "revision": 1, "name": identity, "aliases": []},
        **{"type": "PER", "first_seen": None, "last_seen": None, "articles": 1},
        **{"related": [], "examples": [], "merged_into": None, **fields},
    }


def sent(record: dict) -> dict:
    """For `produce`. One partition keeps the order across articles."""
    return {"key": record["id"].encode(), "value": orjson.dumps(record), "partition": 0}


def tombstone(article: str, revision: str) -> dict:
    headers = list(output_headers(Revision(revision, None, "withdrawn"), None))
    return {"key": article.encode(), "value": None, "headers": headers, "partition": 0}
