"""Wikipedia's habits that would give an entity another's name, or lose one of its own."""

import pytest

from kb_builder.build import build_kb
from kb_builder.dump.site import Site
from kb_builder.wikitext import facts
from kb_builder.wikitext.reader import WikitextReader, prepared
from streamlink import Linker
from streamlink.kb.store import KnowledgeBase
from tests.support.kb import titles_of, write_dump

PAGES = {
    "Death of Ada Quill": "'''Ada Quill''' (1980–2010) was a baker who died in [[Brenton]].",
    "Ada Quill": "#REDIRECT [[Death of Ada Quill]]",
    "Ada Quill case": "#REDIRECT [[Death of Ada Quill]]",
    "The Anvils": "'''The Anvils''' are a band from [[Brenton]].",
    "Anvils (band)": "#REDIRECT [[The Anvils]] {{R from move}}",
    "Tom Reed": "#REDIRECT [[The Anvils]]\n{{Redirect category shell|\n{{R from member}}\n}}",
    "Lea Marsh": "#REDIRECT [[The Anvils]] {{R from person}}",
    "Ivo Stone": "#REDIRECT [[The Anvils]] {{Redr|from birth name|to list entry}}",
    "Iron Tour": "#REDIRECT [[The Anvils#Tours]]",
    "List of mayors of Brenton": "The '''Brenton Mayors''' have led [[Brenton]].",
    "Omar Vance": "#REDIRECT [[List of mayors of Brenton]]",
    "Brenton": "{{Infobox settlement\n| official_name = Brenton, California\n"
    "| nickname = Anvil Town, Old Smoky, California\n}}'''Brenton''' is a village. Its people are "
    "[[Tom Reed]], [[Ada Quill]], [[Death of Ada Quill|Quill]], [[The Anvils#Members|Uma Fox]] and "
    "[[List of mayors of Brenton|Pia Holt]].",
    "Storm Edna": "* [[Storm Edna (1953)]]\n* [[Brenton#Floods|Edna]]\n{{Storm index}}",
    "Storm Edna (1953)": "'''Edna''' was a hurricane.",
}


def read(text):
    return WikitextReader(Site()).article(prepared(text))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("traps")
    build_kb([write_dump(folder / "dump.xml", PAGES)], folder / "kb")
    return folder / "kb"


@pytest.fixture(scope="module")
def kb(folder):
    with KnowledgeBase.open(folder) as opened:
        yield opened


@pytest.mark.parametrize(
    "key",
    [
        *("ada quill", "tom reed", "lea marsh", "ivo stone", "iron tour", "uma fox"),
        *("omar vance", "pia holt", "brenton mayors", "california"),
    ],
)
def test_a_page_is_not_named_by_what_it_only_mentions(kb, key):
    assert titles_of(kb, key) == []


@pytest.mark.parametrize(
    ("key", "title"),
    [
        ("ada quill case", "Death of Ada Quill"),
        ("anvils", "The Anvils"),
        ("anvil town", "Brenton"),
        ("storm edna", "Storm Edna (1953)"),
    ],
)
def test_true_names_are_kept(kb, key, title):
    assert titles_of(kb, key) == [title]


def test_a_person_with_no_article_is_nil(folder):
    with Linker.open(folder) as linker:
        record = linker.link("Ada Quill met Omar Vance in Brenton.")
    linked = [(m["text"], m["entity"] and m["entity"]["title"]) for m in record["mentions"]]
    assert linked == [("Ada Quill", None), ("Omar Vance", None), ("Brenton", "Brenton")]


@pytest.mark.parametrize(
    "mark",
    [
        *("{{Storm index}}", "{{Mountain index}}", "{{Nickname}}", "{{shipindex|name=A}}"),
        *("{{Plant common name}}", "{{Molecular formula index}}", "{{Given name|type=both}}"),
        "[[Category:Set index articles on lakes]]",
    ],
)
def test_a_set_index_is_no_entity(mark):
    assert facts.is_disambiguation(f"* [[A]]\n{mark}")


@pytest.mark.parametrize("text", ["{{Stock market index}}", "{{Infobox person|nickname=Al}}"])
def test_other_templates_mark_no_set_index(text):
    assert not facts.is_disambiguation(text)


@pytest.mark.parametrize(
    "opening",
    [
        "{{Nihongo|'''Kita Motors'''|北自動車|Kita Jidōsha|lead=yes}}",
        "{{nihongo|'''Kita Motors'''<ref>{{cite|a|b}}</ref>|{{lang|ja|北}}}}",
        "{{Nihongo||北自動車|'''Kita Motors'''}}",
        "'''{{Nihongo|Kita Motors|北自動車}}'''",
    ],
)
def test_a_name_inside_nihongo_is_read(opening):
    content = read(f"{opening} is a carmaker.")
    assert (content.bold_names, content.lead) == (["Kita Motors"], "Kita Motors is a carmaker.")


@pytest.mark.parametrize(
    ("field", "names"),
    [
        ("official_name = Brenton, Otago", ["Brenton, Otago"]),
        ("trade_name = Acme, Inc.", ["Acme, Inc."]),
        ("birth_name = Tom Reed, Jr.", ["Tom Reed, Jr."]),
        ("other_names = Big Tom, The Anvil", ["Big Tom", "The Anvil"]),
        ("nickname = Tinseltown, California", ["Tinseltown, California"]),
    ],
)
def test_an_infobox_name_is_cut_only_where_a_comma_parts_names(field, names):
    assert read(f"{{{{Infobox thing\n| {field}\n}}}}").infobox_names == names


@pytest.mark.parametrize(
    ("template", "links", "prose"),
    [
        ("{{flag|Peru}}", [("Peru", "peru")], "Peru"),
        ("{{flag|GEO|1990}}", [("Georgia (country)", "georgia")], "Georgia"),
        ("{{FRA}}", [("France", "france")], "France"),
        ("{{fb|BRA}}", [("Brazil national football team", "brazil")], "Brazil"),
        ("{{flagicon|Peru}}", [], ""),
        ("{{sortname|Tom|Reed}}", [("Tom Reed", "tom reed")], "Tom Reed"),
        ("{{Sortname|Tom|Reed|dab=poet}}", [("Tom Reed (poet)", "tom reed")], "Tom Reed"),
        ("{{sortname|Tom|Reed|Thomas Reed}}", [("Thomas Reed", "tom reed")], "Tom Reed"),
        ("{{sortname|Tom|Reed|nolink=1}}", [], "Tom Reed"),
        ("{{ill|Ada Quill|fr|Ada Plume|lt=Quill}}", [("Ada Quill", "quill")], "Quill"),
        ("{{ill|fr|Ada Quill}}", [("Ada Quill", "ada quill")], "Ada Quill"),
        ("{{USS|Anvil|DD-1}}", [("USS Anvil (DD-1)", "uss anvil")], "USS Anvil"),
    ],
)
def test_templates_that_make_links(template, links, prose):
    content = read(f"See {template}")
    assert [link[:2] for link in content.links] == links
    assert content.lead == f"See {prose}".strip()
