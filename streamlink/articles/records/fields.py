"""Finds our fields under the names that sources give them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from streamlink.articles.options import KEEP_ALL
from streamlink.articles.records.status import is_flag
from streamlink.text.tables import Columns, field_key

# Our field -> its usual names, best first, as `field_key` spells them.
_USUAL_NAMES = {
    "id": "id guid uuid articleid storyid docid documentid uri",
    "title": "title headline heading",
    "text": "text body content maintext bodytext articlebody articletext fulltext contenttext "
    "article story",
    "html": "html bodyhtml bodyxhtml contenthtml contentencoded texthtml",
    "summary": "description summary abstract lead snippet",
    "content_type": "contenttype mimetype",
    "published": "published publishedat datepublished datepublish publishdate publisheddate "
    "publicationdate pubdate firstcreated date datetime timestamp created createdat time",
    "revision": "revision version",
    "updated": "updated updatedat versioncreated modified modifiedat datemodified datemodify "
    "lastmodified",
    "url": "url link weburl permalink",
    "language": "language lang",
    "pubstatus": "pubstatus",
    "embargoed": "embargoed embargoeduntil embargo embargountil",
    "withdrawn": "withdrawn",
    "spans": "spans",
    "meta": "meta",
}
FIELDS = tuple(_USUAL_NAMES)
_BODIES = ("text", "html", "summary")
_READ_ONCE = ("title", "text", "html")  # keeping these too would double every record
_FIELD_OF = {
    name: (field, rank)
    for field, names in _USUAL_NAMES.items()
    for rank, name in enumerate(names.split())
}
TEXT_ADVICE = "call it text, body or content, or name it with --field text=NAME"


class Layout(NamedTuple):
    """Where the records that have one set of names keep our fields."""

    sources: tuple[tuple[str, str], ...]  # (our field, the record's name), worst first
    keys: Mapping[str, str]  # `field_key` of each of the record's names -> the name
    is_ours: bool  # the record uses our names only, so there is nothing to look for


_MOST_LAYOUTS, _LARGEST_LAYOUT = 256, 4096
_layouts: dict[tuple[Any, ...], Layout] = {}


def layout_of(names: tuple[Any, ...]) -> Layout:
    """A feed's records share a few layouts. A huge one is not cached, to bound the memory."""
    if (layout := _layouts.get(names)) is None:
        if len(_layouts) >= _MOST_LAYOUTS:
            _layouts.clear()
        layout = _layout_of(names)
        if len(repr(names)) <= _LARGEST_LAYOUT:
            _layouts[names] = layout
    return layout


def _layout_of(names: tuple[Any, ...]) -> Layout:
    keys = {field_key(name): name for name in reversed(names) if isinstance(name, str)}
    known = [
        (_FIELD_OF[key], name)
        for name in names
        if isinstance(name, str) and (key := field_key(name)) in _FIELD_OF
    ]
    known.sort(key=lambda item: (item[1] != item[0][0], item[0][1]), reverse=True)
    sources = tuple((field, name) for (field, _), name in known)
    return Layout(sources, keys, all(field == name for field, name in sources))


def find_fields(record: Mapping[str, Any], layout: Layout) -> Mapping[str, Any]:
    """The record under our names. A name that has a value wins over a better one that has none."""
    if layout.is_ours:
        return record
    found: dict[str, Any] = {}
    for field, name in layout.sources:
        value = record[name]
        if field == "embargoed" and found.get(field) and is_flag(value):
            continue  # an embargo's end says more than a flag beside it
        if found.get(field) is None or value not in (None, ""):
            found[field] = value
    return found


def map_fields(
    found: Mapping[str, Any], record: Mapping[str, Any], mapping: tuple[tuple[str, str], ...]
) -> dict[str, Any]:
    """Applies the user's mapping. A mapped text or html replaces every body that was found."""
    mapped = {field: look_up(record, path) for field, path in mapping}
    mapped = {field: value for field, value in mapped.items() if value is not None}
    if "text" in mapped or "html" in mapped:
        return {**found, **dict.fromkeys(_BODIES), **mapped}
    return {**found, **mapped}


def kept_fields(record: Mapping[str, Any], keep: tuple[str, ...]) -> dict[str, Any]:
    kept = {path: value for path in keep if (value := look_up(record, path)) is not None}
    if KEEP_ALL in keep:
        read = {name for field, name in layout_of(tuple(record)).sources if field in _READ_ONCE}
        kept |= {name: value for name, value in record.items() if name not in read}
    return kept


def look_up(value: Any, path: str) -> Any:
    """The value under a name, or under a dotted path such as `fields.body` or `bodies.0.value`."""
    if isinstance(value, Mapping) and path in value:
        return value[path]
    step, _, rest = path.partition(".")
    if isinstance(value, Mapping):
        names = layout_of(tuple(value)).keys
        if field_key(path) in names:
            return value[names[field_key(path)]]
        value = value.get(names.get(field_key(step)))
    elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
        value = value[int(step)]
    else:
        return None
    return look_up(value, rest) if rest else value


@lru_cache(maxsize=8)
def article_columns(mapping: tuple[tuple[str, str], ...]) -> Columns:
    """What the header of a table of articles looks like."""
    names = {name: field for name, (field, _) in _FIELD_OF.items()}
    names |= {field_key(path): field for field, path in mapping}
    required = {name for name, field in names.items() if field in _BODIES}
    return Columns(required, names, f"one column must hold the text: {TEXT_ADVICE}")
