import pytest

from streamlink.text.english.acronyms import bracketed_full_form, spelled_out_forms
from streamlink.text.short_forms import in_article, in_kb, in_story, is_short_for


@pytest.mark.parametrize(
    ("text", "acronym", "full_form"),
    [
        (
            "On Monday The Mexican Football Federation (FMF) met.",
            "FMF",
            "Mexican Football Federation",
        ),
        ("From the PRC (People's Republic of China) we get", "PRC", "People's Republic of China"),
        ("said Standard Oil Co <SOC> today", "SOC", "Standard Oil Co"),
        ("NEW YORK (AP) - Shares fell.", "AP", None),
        ("Pete Sampras (U.S.) won.", "U.S.", None),
    ],
)
def test_an_acronym_beside_a_bracket(text, acronym, full_form):
    start = text.index(acronym)
    assert bracketed_full_form(text, start, start + len(acronym)) == full_form


@pytest.mark.parametrize(
    "rest",
    [
        ".",
        " in Alice Springs",
        " on Monday. Later ABC",
        ". Later",
        " Monday",
        "'s Ann Lee",
        ", Fox",
    ],
)
def test_an_acronym_spelled_out_anywhere(rest):
    forms = spelled_out_forms(
        f"ABC aired it, he told the Australian Broadcasting Corporation{rest}"
    )
    assert forms["abc"] == "Australian Broadcasting Corporation"
    assert "bbc" not in forms


@pytest.mark.parametrize(
    "text", ["ABC BUYS CABLE", "the ABC Breakfast Club", "said Anna Barton. Critics agree"]
)
def test_initials_that_spell_out_nothing(text):
    assert "abc" not in spelled_out_forms(text)


def test_short_forms_follow_the_type():
    assert {"king", "martin king"} <= set(in_article("martin luther king jr", "PER"))
    assert {"bank of japan", "BOJ"} <= set(in_article("bank of japan ltd", "ORG"))
    assert in_article("new york", "LOC") == ()


def test_outside_its_article_china_is_not_the_bank_of_china():
    key = "bank of china"
    assert "china" not in {*in_story(key, "ORG"), *in_kb(key, False)}
    assert not is_short_for(["china"], key.split())
    assert is_short_for(["saints"], ["new", "orleans", "saints"])


def test_a_surname_keeps_its_particles_in_an_article_and_across_a_story():
    for forms in (in_article, in_story):
        assert {"leyen", "von der leyen"} <= set(forms("ursula von der leyen", "PER"))
