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
