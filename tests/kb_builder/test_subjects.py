"""Kinds and attributes of model-written pages."""

import pytest

from kb_builder.dump.site import Site
from kb_builder.subject.describe import subject_facts
from kb_builder.wikitext.reader import WikitextReader, prepared
from streamlink import Linker
from streamlink.text.english.subjects import nouns, phrasing
from streamlink.values.kinds import KINDS


def facts_of(title, text):
    text = prepared(text.replace("@", f"'''{title}'''"))
    return subject_facts(title, text, WikitextReader(Site()).article(text))


def test_the_word_lists_name_all_kinds_and_no_others():
    assert {*nouns.OCCUPATIONS.values(), *nouns.THINGS.values()} - {""} == set(KINDS)
    boxed = {kind for kinds in phrasing.INFOBOX_KINDS for kind in kinds.split("|")}
    assert boxed | set(phrasing.TITLE_KINDS) <= set(KINDS)


@pytest.mark.parametrize(
    ("title", "text", "kind"),
    [
        ("Ada Quill", "@ (born 1950) is a Welsh lawyer and politician.", "politician"),
        ("Ada Quill", "@ (born 1950) is a poet and actress.", "writer"),
        ("Ada Quill", "@ is a music producer. She has won prizes.", "artist"),
        ("Ada Quill", "@ (1901–1980) kept bees.[[Category:1901 births]]", "person"),
        ("Ada Quill", "{{Infobox officeholder}}@ (born 1950) leads Brenton.", "politician"),
        ("Ada Quill", "@ is a fictional astronaut.", "character"),
        ("Death of Ada Quill", "Ada Quill was a poet.[[Category:1980 births]]", "event"),
        ("Acme", "@ is a film and television company based in Peru.", "company"),
        ("Acme", "{{Short description|Peruvian airline}}@ flies.", "company"),
        ("Acme Pvt. Ltd.", "@ (AP) is an airline.", "company"),
        ("Brenton", "A view from the hill\n\n@ is the capital and most populous city.", "city"),
        ("Brenton", "@ is a village and electoral ward in Wales.", "city"),
        ("Brenton", "{{Infobox settlement}}@ is a county in Ohio.", "region"),
        ("Brenton", "@ flows east.[[Category:Rivers of Peru]]", "natural feature"),
        ("Brenton", "@ lies east.[[Category:Amazon River]]", None),
        ("Brenton Airport", "@ serves the coast.", "structure"),
        ("Brenton House of Delegates", "@ meets in May.", None),
        ("Anvil War", "@ (1 May 1914 – 2 June 1918) was a conflict fought at sea.", "event"),
        ("2011 Brenton Cup", "Eight teams played.", "sports event"),
        ("Lighthouse", "A '''lighthouse''' is a tower.", "concept"),
        ("Quillia", "@ is a wader in the family Quillidae.", "species"),
        ("Anvil", "@ is a song co-written by a singer.", "creative work"),
    ],
)
def test_kind(title, text, kind):
    assert facts_of(title, text).get("kind") == kind


@pytest.mark.parametrize(
    ("text", "born", "died"),
    [
        ("@ (3 May 1901 – 4 June 1980) was a poet.", 1901, 1980),
        ("@ (born Ada Plume; May 3, 1950) is a poet.", 1950, None),
        ("@ (died 1980) was a poet.", None, 1980),
        ("@ (c. 1400 – 1460) was a poet.", None, None),
        ("@ was a poet.[[Category:70 BC births]][[Category:19 deaths]]", -70, 19),
        ("{{Infobox person\n| birth_date = {{birth date|1950|5|3}}\n}}@ is a poet.", 1950, None),
    ],
)
def test_years(text, born, died):
    facts = facts_of("Ada Quill", text)
    assert (facts.get("birth_year"), facts.get("death_year")) == (born, died)


@pytest.mark.parametrize(
    ("text", "gender"),
    [
        ("is a poet.", None),
        ("is an actress.", "female"),
        ("is a poet. He won, and his book sold.", "male"),
        ("is a poet. She met Tom, and he left.", None),
        ("is a poet.[[Category:Welsh women poets]]", "female"),
        ("is a coach. He won.[[Category:Women's national team coaches]]", "male"),
        ("is a non-binary poet. His father sang.", None),
    ],
)
def test_gender(text, gender):
    assert facts_of("Ada Quill", f"@ (born 1950) {text}").get("gender") == gender


@pytest.mark.parametrize(
    ("title", "text", "country"),
    [
        ("Ada Quill", "@ (born 1950) is a Welsh poet.", "United Kingdom"),
        ("Ada Quill", "@ (born 1950) is a British Labour politician.", "United Kingdom"),
        ("Ada Quill", "@ (born 1950) is a skier from Norway.", "Norway"),
        ("Ada Quill", "@ (born 1950) is a French-Canadian poet.", None),
        ("Brenton", "{{Infobox settlement\n| subdivision_name = {{flag|Peru}}\n}}", "Peru"),
        ("Brenton", "@ is a town in Ohio near the border with Canada.", "United States"),
        ("Brenton", "@ is a town in South West England.", "United Kingdom"),
        ("Brenton", "@ is a town in South America.", None),
        ("Brenton", "@ is a river in Spain and Portugal.", None),
        ("Acme", "@ is a company. It is based in Glasgow.", "United Kingdom"),
        ("Acme", "@ is a company. It is based in Athens, Georgia.", None),
        ("Peru national chess team", "@ plays chess.", "Peru"),
    ],
)
def test_country(title, text, country):
    assert facts_of(title, text).get("country") == country


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("{{coord|12|30|S|77|15|W|display=title}}", (-12.5, -77.25)),
        ("{{Infobox city\n| coordinates = {{Coord|-0.5|30.25|type:city}}\n}}", (-0.5, 30.25)),
        ("{{Infobox city\n|latd=1|latm=30|latNS=N\n|longd=2|longEW=E\n}}", (1.5, 2.0)),
        ("Its quarry lies at {{coord|1|2}}.", None),
        ("{{coord|1|2|globe:Mars|display=title}}", None),
        ("{{coord|91|2|display=title}}", None),
        ("{{coord|nan|2|display=title}}", None),
    ],
)
def test_coordinates(text, point):
    assert facts_of("Brenton", f"{text}\n@ is a town.").get("coordinates") == point


@pytest.mark.parametrize(
    ("text", "ticker"),
    [
        ("{{Infobox company\n| traded_as = {{ubl|{{NYSE|AC.B}}|{{LSE|ACM}}}}\n}}", "AC.B"),
        ("@ (NASDAQ: ACME) is a company.", "ACME"),
        ("@ is a subsidiary of Anvil (NYSE: ANV).", None),
    ],
)
def test_ticker(text, ticker):
    assert facts_of("Acme", text).get("ticker") == ticker


def test_a_linked_article_shows_what_the_build_found(build, tmp_path):
    infobox = "{{Infobox company\n| traded_as = {{NYSE|ACM}}\n}}"
    build({"Acme Anvils": f"{infobox}'''Acme Anvils''' is a Peruvian maker of anvils."}).close()
    with Linker.open(tmp_path / "kb") as linker:
        [entity] = linker.link("Shares of Acme Anvils rose.")["entities"]
    assert entity["kind"] == "company"
    assert entity["attributes"] == {"ticker": "ACM", "country": "Peru"}
