"""Reads the entity that a Wikipedia, DBpedia or Wikidata URL stands for."""

import re
import unicodedata
from urllib.parse import unquote

_URL = re.compile(
    r"<?(?:https?:)?(?://)?(?:[\w-]+\.)*(?:wikipedia|dbpedia|wikidata)\.org/"
    r"(?:(?:wiki|resource|page|entity)/(?:Special:EntityPage/)?(?P<path>[^#]+?)(?:\?\w+=[^#]*)?"
    r"|w/index\.php\?(?:[^#]*&)?title=(?P<query>[^#&]+)[^#]*?)(?:#.*?)?>?",
    re.IGNORECASE,
)


def page_of(url: str) -> str | None:
    """The title, or for Wikidata the QID. None if `url` is not the URL of such a page."""
    found = _URL.fullmatch(url.strip())
    if found is None:
        return None
    page = unquote(found["path"] or found["query"].replace("+", " "))
    return unicodedata.normalize("NFC", page).replace("_", " ")


def without_url(entity: str) -> str:
    """A title or an id as it is, and a URL as its page."""
    return page_of(entity) or entity
