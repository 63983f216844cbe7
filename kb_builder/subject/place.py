"""A subject's country and coordinates."""

from collections.abc import Iterator, Sequence

from kb_builder.subject.definition import noun_phrase
from kb_builder.wikitext.infobox import Infobox
from kb_builder.wikitext.links import unlinked
from kb_builder.wikitext.reader import ArticleContent
from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.starter.places import countries_by_city, countries_by_name, place_names
from streamlink.text.english.subjects import attributes as english
from streamlink.values.kinds import KINDS

_HEMISPHERES = {"N": 1, "S": -1, "E": 1, "W": -1}
_OPENING = 350  # characters of the lead that may say where the subject lies
_DECIMALS = 4  # about ten metres


def country(kind: str, title: str, page: ArticleContent, predicate: str) -> str | None:
    """The first piece of evidence that names any country decides, unless it names several."""
    countries = next(filter(None, _countries_named(kind, title, page, predicate)), set())
    return countries.pop() if len(countries) == 1 else None


def _countries_named(
    kind: str, title: str, page: ArticleContent, predicate: str
) -> Iterator[set[str]]:
    yield _countries_in(unlinked(page.infobox.first(english.COUNTRY_FIELDS).partition("<ref")[0]))
    definitions = (page.short_description, predicate)
    if KINDS[kind] != "LOC":  # a "French restaurant" may stand anywhere
        yield from (_countries_in(noun_phrase(text), as_adjectives=True) for text in definitions)
    if KINDS[kind] in ("PER", "ORG"):
        yield _countries_in(", ".join(english.ORIGIN.findall(predicate)))
    if KINDS[kind] in ("LOC", "ORG"):
        yield from (_countries_in(english.OTHER_PLACES.split(text, 1)[0]) for text in definitions)
        if kind != "natural feature":  # a river's first country is seldom its only one
            yield _countries_in(title.removeprefix(without_qualifier(title).partition(",")[0]))
            places = english.ADDRESS.findall(page.lead, 0, _OPENING)
            named = _countries_in(", ".join(name for name in places if _is_place(name)))
            yield named or {
                c for name in places if (c := countries_by_city().get(name.rstrip(".")))
            }
        if kind == "sports team" and (nation := english.NATIONAL_TEAM.match(title)):
            yield _countries_in(nation[1])


def _is_place(name: str) -> bool:
    return english.COMPASS_POINTS.sub("", name).rstrip(".") in place_names()


def _countries_in(text: str, *, as_adjectives: bool = False) -> set[str]:
    """`as_adjectives` also reads the words that start a longer name: "British Labour"."""
    known = countries_by_name()
    countries = set()
    for name in english.PROPER_NAME.findall(text):
        whole = name if name in known else name.rstrip(".")
        parts = [whole] if whole in known else english.NAME_JOINER.split(whole)
        if whole not in known and _is_place(whole):
            parts = [english.COMPASS_POINTS.sub("", whole)]
        elif whole not in known and as_adjectives and " " in whole:
            words = whole.split()
            parts += words if words[0] in known else [" ".join(words[:2])]
        countries |= {known[part] for part in parts if part in known}
    return countries


def coordinates(text: str, infobox: Infobox) -> tuple[float, float] | None:
    """Those of the infobox or of the page's title. Others in the text are of other places."""
    in_infobox = english.COORD_TEMPLATE.findall(infobox.first(english.COORDINATES_FIELDS))
    own = in_infobox or filter(english.OWN_COORDINATES.search, english.COORD_TEMPLATE.findall(text))
    if arguments := next(iter(own), None):
        if english.OTHER_GLOBE.search(arguments):
            return None
        parts = [part.strip() for part in arguments.split("|") if not {"=", ":"} & set(part)]
        cut = next((place + 1 for place, part in enumerate(parts) if part in ("N", "S")), 1)
        return _point(parts[:cut], parts[cut : 2 * cut])
    fields = infobox.fields
    for names in english.DEGREE_FIELDS:
        fields = fields | infobox.packed_fields(names[0]) if names[0] in fields else fields
    return _point(*([fields.get(name, "") for name in names] for names in english.DEGREE_FIELDS))


def _point(latitude: Sequence[str], longitude: Sequence[str]) -> tuple[float, float] | None:
    try:
        north, east = _degrees(latitude), _degrees(longitude)
    except (ValueError, IndexError):
        return None
    return (north, east) if abs(north) <= 90 and abs(east) <= 180 else None


def _degrees(parts: Sequence[str]) -> float:
    """From degrees, then optional minutes, seconds and hemisphere."""
    sign = _HEMISPHERES.get(parts[-1])
    degrees, *fractions = parts[:-1] if sign else parts
    value = float(degrees.replace("−", "-"))
    size = abs(value) + sum(float(part or 0) / 60**n for n, part in enumerate(fractions, 1))
    return round(size * (sign or 1) * (-1 if degrees.startswith(("-", "−")) else 1), _DECIMALS)
