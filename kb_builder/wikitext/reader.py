"""Reads all that a KB takes from one page."""

from functools import lru_cache
from typing import NamedTuple

from kb_builder.dump.site import Site
from kb_builder.wikitext import current_events, facts
from kb_builder.wikitext.infobox import TOP_OF_PAGE, Infobox, read_infobox
from kb_builder.wikitext.links import LINK, unlinked, visible_text
from kb_builder.wikitext.markup import without_blocks, without_verbatim
from kb_builder.wikitext.targets import Targets, link_names
from kb_builder.wikitext.templates import with_template_links
from streamlink.kb.derived_names import MAX_KEY_LENGTH
from streamlink.text.english.subjects.phrasing import TAXOBOX
from streamlink.text.name_key import name_key
from streamlink.values.records import NameType

LEAD_SIZE = 4000  # characters of a page's prose that give its terms
_CACHED_LINKS = 200_000
_NOT_PROSE = tuple("=*#:;|!{}")


# The target's title, the visible text's key (empty if no name), and whether it is lower case.
Link = tuple[str, str, bool]


class ArticleContent(NamedTuple):
    links: list[Link]
    paragraphs: list[str]  # from the top of the page, with their links still in
    lead: str  # the same as plain text
    categories: list[str]
    short_description: str
    bold_names: list[str]
    infobox_names: list[str]
    type: NameType | None
    infobox: Infobox
    has_taxobox: bool


def prepared(text: str) -> str:
    """A page's text as `WikitextReader` takes it."""
    return with_template_links(without_verbatim(text))


class WikitextReader:
    """Its methods take `prepared` text, except `news_items`."""

    def __init__(self, site: Site) -> None:
        self.targets = Targets(site)
        self._link = lru_cache(_CACHED_LINKS)(self._read_link)

    def article(self, text: str) -> ArticleContent:
        found = LINK.findall(text)
        categories = self._categories(found)
        paragraphs = self.paragraphs(text, LEAD_SIZE)
        opening = next((line for line in paragraphs[:3] if "'''" in line), None)
        if opening:  # a stray caption or note may stand above it
            paragraphs = paragraphs[paragraphs.index(opening) :]
        infobox = read_infobox(text)
        return ArticleContent(
            links=list(filter(None, map(self._link, found))),
            paragraphs=paragraphs,
            lead=unlinked("\n".join(paragraphs)),
            categories=categories,
            short_description=facts.short_description(text),
            bold_names=facts.bold_names(opening) if opening else [],
            infobox_names=facts.infobox_names(infobox),
            type=facts.subject_type(text, categories),
            infobox=infobox,
            has_taxobox=bool(TAXOBOX.search(text, 0, TOP_OF_PAGE)),
        )

    def links(self, text: str) -> list[Link]:
        """Every link to an article, those in templates, tables, captions and references too."""
        return list(filter(None, map(self._link, LINK.findall(text))))

    def paragraphs(self, text: str, limit: int) -> list[str]:
        prose = without_blocks(text, self.targets.is_hidden, limit)
        if len(prose) == limit:  # cut short, perhaps inside a link
            prose = prose[: prose.rfind(". ") + 1] or prose
        lines = map(str.strip, prose.split("\n"))
        return [line for line in lines if line and not line.startswith(_NOT_PROSE)]

    def row(self, row: str) -> str:
        """A table row or a bullet as a line like a paragraph's."""
        return " ".join(without_blocks(row, self.targets.is_hidden, len(row)).split())

    def news_items(self, day: str) -> list[str]:
        section = prepared(current_events.items_section(day))
        return [self.row(item) for item in current_events.leaf_items(section)]

    def _read_link(self, found: tuple[str, str, str]) -> Link | None:
        if not (title := self.targets.article(found[0])):
            return None
        shown = visible_text(*found)
        is_name = len(shown) <= MAX_KEY_LENGTH and link_names(found[0], shown, title)
        return title, name_key(shown) if is_name else "", shown.islower()

    def _categories(self, found: list[tuple[str, str, str]]) -> list[str]:
        prefixed = (link[0].partition(":") for link in found if ":" in link[0])
        return [
            name.strip()
            for prefix, _, name in prefixed
            if prefix.strip().lower() in self.targets.categories
        ]
