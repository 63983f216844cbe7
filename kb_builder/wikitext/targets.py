"""Turns what stands in a link into the title of an article, as MediaWiki does."""

import html
import re
import unicodedata
from urllib.parse import unquote

from kb_builder.dump.site import Site
from streamlink.kb.titles import capitalise
from streamlink.text.english import wikipedia as english

_FILE, _CATEGORY = 6, 14
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]+){0,2}")
_MEDIA = (".jpg", ".jpeg", ".png", ".svg", ".gif", ".tif", ".tiff", ".ogg", ".ogv", ".webm")
_PLAIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9 (),.'!–À-ÿ-]{0,80}")
_SPACES = re.compile("[ _\u00a0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_DIRECTION_MARKS = re.compile("[\u200e\u200f]")
_ILLEGAL = re.compile(r"[\x00-\x1f\x7f<>\[\]{|}\ufffd]|%[0-9A-Fa-f]{2}|~~~|(^|/)\.\.?(/|$)")


def can_name(name: str, title: str) -> bool:
    """Whether words that lead to a page, or stand out in it, may be a name of its subject.

    Nothing names a list, and "Jane Roe" does not name "Death of Jane Roe".
    """
    if english.LIST_TITLE.match(title):
        return False
    return not english.EVENT_OF_PERSON.match(title) or bool(english.EVENT_WORDS.search(name))


def link_names(target: str, shown: str, title: str) -> bool:
    """Whether a link's words name its article. Those of a link to a section name only that."""
    return ("#" not in target or "#" not in html.unescape(target)) and can_name(shown, title)


class Targets:
    def __init__(self, site: Site) -> None:
        names = {key: name.lower() for key, name in site.namespaces}
        self._capitalises = site.capitalises
        self._prefixes = english.LINK_PREFIXES | set(names.values())
        self.categories = {english.CATEGORY, names.get(_CATEGORY, english.CATEGORY)}
        self._embedded = {
            english.FILE,
            english.IMAGE,
            names.get(_FILE, english.FILE),
            *self.categories,
        }

    def article(self, target: str) -> str | None:
        """None for another namespace or wiki, a section of the same page, or an illegal title."""
        if _PLAIN.fullmatch(target) and "  " not in target:
            title = target.rstrip()
        elif self._is_elsewhere(target) or not (title := self._normalise(target)):
            return None
        return capitalise(title) if self._capitalises and title[0].islower() else title

    def _normalise(self, target: str) -> str:
        title = unicodedata.normalize("NFC", html.unescape(unquote(target)))
        title = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", title)).partition("#")[0]
        title = title.strip().removeprefix(":").strip()
        is_legal = not _ILLEGAL.search(title) and len(title.encode()) <= 255
        return title if is_legal and not self._is_elsewhere(title) else ""

    def own_title(self, title: str) -> str | None:
        """A title that the dump itself gives, which is normal already unless the dump is odd."""
        return title if title.isprintable() and 0 < len(title) <= 255 else self.article(title)

    def _is_elsewhere(self, title: str) -> bool:
        prefix, colon, _ = title.partition(":")
        return bool(colon) and (prefix.strip().lower() in self._prefixes or self.is_hidden(title))

    def is_hidden(self, target: str) -> bool:
        """Whether a link is an image, a category or a link to another language."""
        prefix, colon, rest = target.partition(":")
        prefix = prefix.strip()
        return bool(colon and prefix) and (
            prefix.lower() in self._embedded
            or bool(_LANGUAGE.fullmatch(prefix))
            or rest.rstrip().lower().endswith(_MEDIA)  # under an alias of "File"
        )
