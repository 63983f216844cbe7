"""A subject's country and coordinates."""

from collections.abc import Sequence

from kb_builder.subject.definition import noun_phrase
from kb_builder.wikitext.infobox import Infobox
from kb_builder.wikitext.links import unlinked
from kb_builder.wikitext.reader import ArticleContent
from streamlink.kb.starter.places import countries_by_name
from streamlink.text.english.subjects import attributes as english
from streamlink.values.kinds import KINDS

_HEMISPHERES = {"N": 1, "S": -1, "E": 1, "W": -1}
_DECIMALS = 4  # about ten metres


def country(kind: str, page: ArticleContent, predicate: str) -> str | None:
    """The first of these to name any country decides, and gives none if it names several.

    They are the infobox, the adjectives that define the subject, and where it is said to lie.
    """
    texts = [unlinked(page.infobox.first(english.COUNTRY_FIELDS).partition("<ref")[0])]
    if KINDS[kind] != "LOC":  # a "French restaurant" may stand anywhere
        texts += map(noun_phrase, (page.short_description, predicate))
    if KINDS[kind] in ("LOC", "ORG"):
        texts += (english.OTHER_PLACES.split(t, 1)[0] for t in (page.short_description, predicate))
    countries = next(filter(None, map(_countries_in, texts)), set())
    return countries.pop() if len(countries) == 1 else None


def _countries_in(text: str) -> set[str]:
    known = countries_by_name()
    countries = set()
    for name in english.PROPER_NAME.findall(text):
        whole = name if name in known else name.rstrip(".")
        parts = [whole] if whole in known else english.NAME_JOINER.split(whole)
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
