import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.dump.site import Site
from kb_builder.subject.describe import subject_facts
from kb_builder.wikitext import current_events, facts
from kb_builder.wikitext.links import render
from kb_builder.wikitext.reader import WikitextReader, prepared
from kb_builder.wikitext.rows import row_chunks
from streamlink.text.name_key import name_key

READER = WikitextReader(Site(namespaces=((6, "Datei"), (14, "Kategorie"), (100, "Portal"))))


def read(text):
    return READER.article(prepared(text))


@pytest.mark.parametrize(
    ("target", "title"),
    [
        ("paris", "Paris"),
        (" New_York\u00a0 City ", "New York City"),
        ("AT&amp;T", "AT&T"),
        ("Caf%C3%A9", "Café"),
        ("Cafe\u0301", "Café"),
        ("France#History", "France"),
        (":France", "France"),
        ("ß", "ß"),
        ("Star Trek: Voyager", "Star Trek: Voyager"),
        ("#History", None),
        ("portal:Sport", None),
        (":Category:Cities", None),
        ("Datei:A.pdf", None),
        ("Bild:A.jpg", None),
        ("fr:Paris", None),
        ("wikt:word", None),
        ("../Up", None),
        ("A&#91;B", None),
        ("é" * 200, None),
    ],
)
def test_titles_are_normalised_as_mediawiki_does(target, title):
    assert READER.targets.article(target) == title


def test_a_case_sensitive_wiki_keeps_the_first_letter():
    assert WikitextReader(Site(capitalises=False)).targets.article("iPod") == "iPod"


@pytest.mark.parametrize(
    ("text", "titles", "prose"),
    [
        ("A {{x|{{y|[[B]]}}|z}}c.", ["B"], "A c."),
        ("A<ref name=x>[[B]] {{cite}}</ref><ref name=y/> c.", ["B"], "A c."),
        ("{|\n| [[B]] || {{x|\n|}}\n|}\nC.", ["B"], "C."),
        ("[[Datei:x.png|thumb|In [[B]], [http://x y]]]C.", ["B"], "C."),
        ("A<!-- [[B]] --><nowiki>[[C]]</nowiki><math>[[0]]</math>.", [], "A."),
        ("[[bus]]es and [[B|''b'']]s[[Kategorie:X]][[de:Bus]]", ["Bus", "B"], "buses and bs"),
        ("A {{open [[B]] <ref>note</ref>c.", ["B"], "A {{open B c."),
        ("A [[open {{x}}[[B]].", ["B"], "A [[open B."),
        ("A <nowiki>[[B]] <!-- [[C]]", ["B"], "A B"),
        ("A ({{IPA|x}}; born 1961) ran {{convert|5|km|mi}}.", [], "A (born 1961) ran 5 km."),
        ("== H ==\n* [[B]]\nSee [https://x.org the site]&nbsp;now", ["B"], "See the site now"),
    ],
)
def test_links_and_prose(text, titles, prose):
    content = read(text)
    assert [title for title, _, _ in content.links] == titles
    assert content.lead == prose


def test_a_link_is_counted_under_its_visible_text():
    assert read("[[United States|The U.S.]] [[bus]]es").links == [
        ("United States", "us", False),
        ("Bus", "buses", True),
    ]


def test_facts_of_a_real_looking_article():
    content = read(
        "{{Short description|American wrestler (born 1972)}}{{Infobox person\n"
        "| birth_name = Dwayne Douglas Johnson<ref>{{cite|a}}</ref>\n"
        "| other_names = {{hlist|The Rock|[[Rocky Maivia]]}} (1996)\n| spouse = Dany\n}}\n"
        "'''Dwayne Johnson''' is an actor. He acts.\n\nHe played '''Hobbs'''.[[Category:Actors]]"
    )
    assert content.short_description == "American wrestler (born 1972)"
    assert content.bold_names == ["Dwayne Johnson"]
    assert content.infobox_names == ["Dwayne Douglas Johnson", "The Rock", "Rocky Maivia"]
    assert (content.type, content.categories) == ("PER", ["Actors"])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("{{Infobox football club\n}}", "ORG"),
        ("{{Infobox U.S. state\n}}", "LOC"),
        ("{{Infobox film}}", "MISC"),
        ("[[Category:1961 births]]", "PER"),
        ("{{Infobox mineral}}[[Category:Minerals]]", None),
    ],
)
def test_type(text, kind):
    assert read(text).type == kind


def test_a_description_is_the_first_sentence_from_its_verb():
    assert facts.describe("Acme Inc. is a U.S. maker of anvils. It fell.") == "U.S. maker of anvils"


def test_a_note_on_a_link_does_not_make_a_disambiguation_page():
    assert facts.is_disambiguation("{{Place name disambiguation}}")
    assert not facts.is_disambiguation("[[A]]{{disambiguation needed|date=May}}")
    assert not facts.is_disambiguation("{{Italic disambiguation}}")


def test_news_items_are_the_leaves_without_their_sources():
    day = (
        "* menu\n<!-- All news items below this line -->\n*[[Topic]]\n**[[A]] wins. "
        "[https://x.org (X)]\n*[[B]] loses.\n<!-- All news items above this line -->\n* foot"
    )
    assert READER.news_items(day) == ["[[A]] wins.", "[[B]] loses."]
    assert current_events.day_of("Portal:Current events/2025 October 28") == "2025-10-28"
    assert current_events.day_of("Portal:Current events/October 2025") is None


def test_table_rows_become_lines():
    rows = "".join(f"|-\n| {n} || align=left | [[A{n}|a]]\n| [[B]]\n" for n in range(3))
    [(heading, lines)] = row_chunks(f"== Results ==\n{{| class=x\n! No. !! Team\n{rows}|}}\n")
    assert heading == "Results"
    assert [READER.row(line) for line in lines] == [f"{n} [[A{n}|a]] [[B]]" for n in range(3)]


MARKS = (
    "[[", "]]", "[", "]", "{{", "}}", "{|", "\n|}", "\n|-", "\n", "\n*", "|", ":", "'''", "''", " ",
    "<ref>", "</ref>", "<ref/>", "<REF a", "<!--", "-->", "<nowiki>", "</nowiki>", "<table>", ">",
    "</table >", "<ſource>", "File:", "&amp;", "&#0;", "%ff", "=", "#", "(", ")", "Ab", "é", "\t",
    "{{Infobox ", "\n| alias =", "{{nowrap|", "[http://a", "[[Ab]]", "[[c|D]]",
    "{{flag|", "{{sortname|", "{{ill|", "{{Nihongo|", "{{USA}}",
)  # fmt: skip
soup = st.lists(st.sampled_from(MARKS) | st.text(max_size=2), max_size=40).map("".join)


@given(st.lists(soup, min_size=5, max_size=10))
def test_any_markup_gives_storable_links_and_right_offsets(texts):
    for text in texts:
        content = read(text)
        subject_facts("Ab", text, content)
        for title, key, _ in content.links:
            assert title and not set(title + key) & set("\t\n\r|")
        for paragraph in content.paragraphs:
            plain, links = render(paragraph, READER.targets)
            counted = [(title, key) for title, key, _ in READER.links(paragraph)]
            assert all((title, name_key(plain[a:b])) in counted for a, b, title in links)


words = st.sampled_from(["Ab", "c d", "É"])
well_formed = st.recursive(
    words | words.map("[[{}]]".format) | st.builds("[[{}|{}]]s".format, words, words),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["{} {}", "{{{{t|{}|k={}}}}}", "[[File:a.png|thumb|{} x]]{}", "<!--[[X]]-->{}{}"]
        ),
        inner,
        inner,
    ),
)


@given(well_formed)
def test_links_agree_with_mwparserfromhell(text):
    theirs = (str(link.title) for link in mwparserfromhell.parse(text).filter_wikilinks())
    assert [link[0] for link in read(text).links] == list(
        filter(None, map(READER.targets.article, theirs))
    )


@pytest.mark.parametrize("mark", [*MARKS, "[[a|", "[[a:", "{{a|", "<math>", "[//", "( ", "'''a"])
def test_a_page_of_one_unclosed_mark_is_read_to_its_end(mark):
    """At this size, time that grew with the square of the page would stall the suite."""
    text = mark * (100_000 // len(mark)) + "-->\n[[End]]"
    assert read(text).links[-1][0] == "End"
    subject_facts("End", text, read(text))
    assert all(len(rows) <= 8 for _, rows in row_chunks(text))
