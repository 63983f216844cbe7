"""Small KBs and dumps for tests. `python -m tests.support.kb FILE` writes a sample dump."""

import re
import sys
from html import escape
from pathlib import Path

import msgspec

from streamlink.kb.entries import Entry
from streamlink.kb.starter.build import build_from_entries

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en">
  <siteinfo>
    <dbname>enwiki</dbname>
    <base>https://en.wikipedia.org/wiki/Main_Page</base>
    <case>first-letter</case>
    <namespaces><namespace key="0" /><namespace key="100">Portal</namespace></namespaces>
  </siteinfo>
"""

PAGES = {
    "Paris": "{{Short description|Capital of France}}{{Infobox settlement\n"
    "| nickname = City of Light<ref>Someone</ref>\n}}\n"
    "'''Paris''' is the capital of [[France]], on the [[Seine]] and far from [[Texas]].",
    "Paris, Texas": "'''Paris''' is a city in [[Texas]], in the [[USA]].",
    "France": "'''France''', or the '''French Republic''', is a country. [[Paris]] is its capital "
    "and [[Paris|its largest city]].",
    "Texas": "'''Texas''' is a state of the [[United States]]. It has a [[Paris, Texas|Paris]].",
    "United States": "The '''United States''' is a country. [[Barack Obama|Obama]] led it.",
    "Barack Obama": "'''Barack Hussein Obama II''' is an [[USA|American]] politician who has been "
    "to [[Paris]] and to [[Mercury]].\n[[Category:Living people]]",
    "Mercury": "'''Mercury''' may be:\n* [[Mercury (planet)]]\n* [[Quicksilver]], a [[metal]]\n"
    "{{disambiguation}}",
    "Mercury (planet)": "'''Mercury''' is a planet.",
    "Quicksilver": "",
    "USA": "#REDIRECT United States",
    "Portal:Current events/2025 March 2": "{{Current events|content=\n"
    "<!-- All news items below this line -->\n*[[Texas]]\n"
    "**[[Barack Obama|Obama]] arrives for talks with officials in [[Paris]]. "
    "[https://example.org/a (Wire)]\n<!-- All news items above this line -->}}",
}


def make_kb(folder: Path, entities: list[dict], name: str = "test") -> Path:
    """A KB of entities written as for `kb add`. A second call makes a new generation."""
    build_from_entries(msgspec.convert(entities, list[Entry]), folder, name)
    return folder


def titles_of(kb, key: str) -> list[str]:
    """The titles of a name's candidates, in order."""
    return [kb.entity(number).title for number in kb.candidates(key)["entity"]]


def page_props_sql(rows: list[tuple[int, str, str]]) -> bytes:
    escapes = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r"})
    values = ",".join(
        f"({n},'{name}','{value.translate(escapes)}',NULL)" for n, name, value in rows
    )
    return f"INSERT INTO `page_props` VALUES {values};\n".encode()


def page_xml(page_id: int, title: str, text: str) -> str:
    """The text "#REDIRECT Title" or "#REDIRECT [[Title#Section]] {{Tags}}" makes a redirect."""
    target = re.match(r"#REDIRECT \[*([^#\]]*)", text)
    redirect = f'<redirect title="{escape(target[1])}" />' if target else ""
    return (
        f"<page><title>{escape(title)}</title><ns>{100 if title.startswith('Portal:') else 0}</ns>"
        f"<id>{page_id}</id>{redirect}<revision><id>9</id><model>wikitext</model>"
        f'<text xml:space="preserve">{escape(text)}</text></revision></page>\n'
    )


def dump_xml(pages: dict[str, str] = PAGES, first_id: int = 1) -> bytes:
    body = "".join(page_xml(n, *page) for n, page in enumerate(pages.items(), first_id))
    return f"{HEADER}{body}</mediawiki>\n".encode()


def write_dump(file: Path, pages: dict[str, str] = PAGES, first_id: int = 1) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(dump_xml(pages, first_id))
    return file


if __name__ == "__main__":
    write_dump(Path(sys.argv[1]))
