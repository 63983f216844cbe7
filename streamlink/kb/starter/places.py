"""The starter's countries, regions and cities as a gazetteer."""

from collections import defaultdict
from functools import cache

from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.starter.build import starter_entries


@cache
def countries_by_name() -> dict[str, str]:
    """Maps each name or demonym of a country or region to its country, unless it has several."""
    countries: dict[str, set[str | None]] = defaultdict(set)
    for entry in starter_entries():
        if entry.kind in ("country", "region"):
            title = without_qualifier(entry.title)
            for name in (title, *entry.aliases):
                countries[name].add(title if entry.kind == "country" else entry.country)
    alone = {name: found.pop() for name, found in countries.items() if len(found) == 1}
    return {name: country for name, country in alone.items() if country}


@cache
def countries_by_city() -> dict[str, str]:
    return {e.title: e.country for e in starter_entries() if e.kind == "city" and e.country}


@cache
def place_names() -> frozenset[str]:
    """The names of countries and regions, without their demonyms."""
    places = (entry for entry in starter_entries() if entry.kind in ("country", "region"))
    return frozenset(without_qualifier(entry.title) for entry in places)


@cache
def cities_by_initials() -> dict[str, str]:
    """Maps such a name as "L.A.", with its dots and without, to the city's title."""
    cities = (entry for entry in starter_entries() if entry.kind == "city")
    dotted = {name: city.title for city in cities for name in city.aliases if name.isupper()}
    return dotted | {name.replace(".", ""): title for name, title in dotted.items()}


@cache
def city_names() -> frozenset[str]:
    cities = (entry for entry in starter_entries() if entry.kind == "city")
    return frozenset(name for city in cities for name in (city.title, *city.aliases))
