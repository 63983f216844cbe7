"""Wiki titles, and the ids and URLs made from them."""

import re
from urllib.parse import quote

_QUALIFIER = re.compile(r" \(|, ")


def capitalise(title: str) -> str:
    """Upper-cases the first letter as MediaWiki does, which leaves "ß" alone."""
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def split_title(title: str) -> tuple[str, str]:
    """Turns "Paris, Texas" into "Paris" and ", Texas". Most titles have no second part."""
    if ("(" in title or "," in title) and (qualifier := _QUALIFIER.search(title, 1)):
        return title[: qualifier.start()], title[qualifier.start() :]
    return title, ""


def wiki_id(wiki: str, title: str) -> str:
    """The public id of an entity that has no QID."""
    return f"{wiki}:{title.replace(' ', '_')}"


def title_url(article_url: str, title: str) -> str:
    return article_url + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
