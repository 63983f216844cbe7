"""`GET /kb`: entities of the KB, for the explain box and for an editor to choose from."""

import msgspec
from aiohttp import web

from streamlink.kb.store import KnowledgeBase
from streamlink.text.name_key import name_key
from streamlink.text.name_variants import LONGEST_NAME

_MOST = 8


class KbEntity(msgspec.Struct):
    """An entity of the KB."""

    id: str
    title: str
    description: str
    kind: str | None
    url: str | None


class KbEntities(msgspec.Struct):
    """Those asked for by id, then those that the name may stand for, best known first."""

    entities: list[KbEntity]


def look_up(kb: KnowledgeBase, request: web.Request) -> KbEntities:
    ids, name = request.query.getall("id", []), request.query.get("q", "").strip()
    if not (ids or name):
        raise web.HTTPBadRequest(text="Give a name as q, or one or more ids as id.")
    numbers = [*map(kb.number_of, ids), *(_named(kb, name) if name else ())]
    entities = [kb.entity(number) for number in dict.fromkeys(numbers) if number]
    return KbEntities([KbEntity(e.id, e.title, e.description, e.kind, kb.url(e)) for e in entities])


def usual_meaning(kb: KnowledgeBase, name: str) -> str | None:
    """The id of the entity that the name most often stands for."""
    numbers = kb.candidates(name_key(name[:LONGEST_NAME]))["entity"]
    return kb.entity(int(numbers[0])).id if len(numbers) else None


def _named(kb: KnowledgeBase, name: str) -> list[int | None]:
    if len(name) > LONGEST_NAME:
        raise web.HTTPBadRequest(text=f"A name has at most {LONGEST_NAME} characters.")
    key = name_key(name)
    keys = [key] if len(kb.candidates(key)) else [other for other, _ in kb.similar_names(key, 3)]
    numbers = [number for each in keys for number in kb.candidates(each)["entity"].tolist()]
    return [kb.find(name), *numbers[:_MOST]]
