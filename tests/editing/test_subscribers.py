"""Changes of id, as a subscriber applies them to records."""

import orjson

from streamlink.stream.subscription.decoding import OutputRecord
from streamlink.stream.subscription.merges import Merges
from tests.support.stream.outputs import linked, mention


def entity(identifier):
    return {"id": identifier, "qid": None, "title": "Chidi Okafor", "url": None}


def renamed(merges, *ids):
    record = linked("a", *[mention("Okafor", each) for each in ids])
    output = OutputRecord("a", None, orjson.dumps(record), list(ids))
    merges.apply(output)
    return orjson.loads(output.json)


def test_a_cluster_that_became_an_entity_is_a_link_in_older_records():
    merges = Merges(10)
    merges.add("NIL-1", "NIL-2")
    merges.add("NIL-2", "Q1", entity("Q1"))
    record = renamed(merges, "NIL-1", "Q1")
    assert [(each["entity"]["id"], each["nil"]) for each in record["mentions"]] == [
        ("Q1", None)
    ] * 2
    assert [(e["id"], e["nil"], e["count"]) for e in record["entities"]] == [("Q1", False, 2)]


def test_an_entity_can_take_its_old_id_back():
    merges = Merges(10)
    assert merges.add("Q1", "crm:1", entity("crm:1"))
    assert merges.add("crm:1", "Q1", entity("Q1"))
    assert not merges.add("crm:1", "Q1", entity("Q1"))
    assert [each["id"] for each in renamed(merges, "crm:1", "Q1")["entities"]] == ["Q1"]
