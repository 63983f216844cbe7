"""The demos' endless feed."""

from itertools import islice

from streamlink import Linker
from streamlink.web.demo import fiction


def test_it_goes_on_with_new_articles_and_new_names():
    with Linker.open("starter") as linker:
        records = linker.link_many(islice(fiction.articles(), 600))
    assert sum("duplicate_of" in record for record in records) <= 6
    early, late = (
        {each["name"] for record in part for each in record["entities"] if each["nil"]}
        for part in (records[:500], records[500:])
    )
    assert len(late - early) > 20


def test_its_places_are_linked_to_nothing_else():
    titles = {"Britain": "United Kingdom", "Ireland": "Republic of Ireland"}
    with Linker.open("starter") as linker:
        records = linker.link_many(islice(fiction.articles(), 600))
    mentions = [mention for record in records for mention in record["mentions"]]
    links = {(m["text"], m["entity"]["title"]) for m in mentions if m["entity"]}
    places = {place for pair in fiction.PLACES for place in pair}
    assert {link for link in links if link[0] in places} == {(p, titles.get(p, p)) for p in places}
