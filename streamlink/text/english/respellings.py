"""Other keys under which the KB may hold a name."""

import re
from collections.abc import Iterable, Iterator

from streamlink.text.english.name_words import (
    COMPANY_SUFFIXES,
    HONORIFICS,
    PERSON_SUFFIXES,
    word_set,
)
from streamlink.text.short_forms import without_suffixes


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.strip().split("=") for pair in text.split(","))


_ABBREVIATIONS = _pairs(
    """us=united states, uk=united kingdom, un=united nations, eu=european union, st=saint,
    saint=st, mt=mount, ft=fort, intl=international, natl=national, dept=department, utd=united,
    univ=university, assn=association, bros=brothers, corp=corporation, co=company, rep=republic,
    defence=defense, defense=defence, labour=labor, labor=labour, centre=center, center=centre,
    organisation=organization, organization=organisation, programme=program, n=north, s=south"""
)

# As wire services abbreviate them.
US_STATES = _pairs(
    """ala=alabama, ariz=arizona, ark=arkansas, calif=california, colo=colorado, conn=connecticut,
    del=delaware, fla=florida, ga=georgia, ill=illinois, ind=indiana, kan=kansas,
    kans=kansas, ky=kentucky, la=louisiana, md=maryland, mass=massachusetts, mich=michigan,
    minn=minnesota, miss=mississippi, mo=missouri, mont=montana, neb=nebraska, nev=nevada,
    nh=new hampshire, nj=new jersey, nm=new mexico, ny=new york, nc=north carolina,
    nd=north dakota, okla=oklahoma, ore=oregon, pa=pennsylvania, ri=rhode island,
    sc=south carolina, sd=south dakota, tenn=tennessee, tex=texas, vt=vermont, va=virginia,
    wash=washington, wva=west virginia, wis=wisconsin, wisc=wisconsin, wyo=wyoming"""
)

IRREGULAR_DEMONYMS = _pairs(
    """american=united states, british=united kingdom, briton=united kingdom, english=england,
    french=france, dutch=netherlands, swiss=switzerland, spanish=spain, spaniard=spain,
    greek=greece, danish=denmark, dane=denmark, swedish=sweden, swede=sweden, finnish=finland,
    finn=finland, polish=poland, pole=poland, irish=ireland, scottish=scotland, scot=scotland,
    welsh=wales, norwegian=norway, portuguese=portugal, thai=thailand, czech=czech republic,
    filipino=philippines, peruvian=peru, saudi=saudi arabia, emirati=united arab emirates,
    soviet=soviet union, cypriot=cyprus, afghan=afghanistan, kazakh=kazakhstan, uzbek=uzbekistan,
    tajik=tajikistan, kyrgyz=kyrgyzstan, turkmen=turkmenistan, azeri=azerbaijan, burmese=myanmar,
    ivorian=ivory coast, malagasy=madagascar, burkinabe=burkina faso, panamanian=panama,
    congolese=democratic republic of the congo, dominican=dominican republic, chechen=chechnya,
    bosnian=bosnia and herzegovina, salvadoran=el salvador, montenegrin=montenegro, laotian=laos,
    kosovar=kosovo, mozambican=mozambique, togolese=togo, nigerien=niger, monegasque=monaco,
    flemish=flanders, catalan=catalonia, northern irish=northern ireland, slovene=slovenia"""
)

# Seats that news lets speak for a country's government.
GOVERNMENTS = _pairs(
    """washington=united states, moscow=russia, beijing=china, peking=china, tehran=iran,
    baghdad=iraq, damascus=syria, ankara=turkey, kyiv=ukraine, kiev=ukraine, pyongyang=north korea,
    seoul=south korea, tokyo=japan, taipei=taiwan, islamabad=pakistan, new delhi=india,
    riyadh=saudi arabia, cairo=egypt, berlin=germany, bonn=germany, paris=france, ottawa=canada,
    london=united kingdom, brussels=european union, canberra=australia, havana=cuba, minsk=belarus,
    caracas=venezuela, belgrade=serbia, khartoum=sudan, kabul=afghanistan, warsaw=poland"""
)
# Kinds of body and of office that most countries have, often under the same short name.
_BODIES = word_set(
    """agency army assembly authority bank cabinet commission congress corps council court
    department exchange force forces government guard minister ministry navy office organisation
    organization parliament party police president senate service treasury"""
)
_BODY = rf"(?:{'|'.join(sorted(_BODIES))})"
INSTITUTION = re.compile(rf"(?:\w+ ){{0,2}}{_BODY}|(?:{_BODY}|chamber|chief|house|leader) of .*")
# By itself, each of these is the thing, and not short for a party that is named after it.
NO_PARTIES = _BODIES - {"congress"} | {"constitution"}
# These are seldom called by a short name alone, but may follow their country's.
_RARER_BODY = "administration|board|bureau|committee|foundation|fund|institute"
_OWNED = re.compile(rf"(?:\w+ )?(?:{INSTITUTION.pattern})|(?:\w+ ){{1,4}}(?:{_RARER_BODY})")
_VOWELS = frozenset("aeiou")
_LONGEST_OWNER = 2  # words
_WITH_ARTICLE = ("united ", "netherlands", "philippines", "czech ", "european ", "soviet ")
_UMLAUT = re.compile(r"(?<=[^q][aou])e(?=[a-z]{2})")  # "Duesseldorf"

# An ending of a demonym, and what the place may have instead.
_DEMONYM_ENDINGS = {
    "ian": ("ia", "", "y", "a", "e", "ium", "os", "es"),
    "an": ("a", "o", "e", "", "any", "as", "us"),
    "ese": ("", "a", "on"),
    "ish": ("ey",),
    "ine": ("ina", "ines"),
    "ic": ("",),
    "er": ("",),
    "i": ("", "ia"),
    "ak": ("akia",),
    "at": ("atia",),
    "av": ("avia",),
    "b": ("bia",),
}
_MAY_END_DEMONYM = (*_DEMONYM_ENDINGS, "s", "men")


def equivalents(key: str) -> Iterator[str]:
    """Keys that name the same thing: without a suffix, or with abbreviations spelled out."""
    bare = without_suffixes(without_suffixes(key, COMPANY_SUFFIXES), PERSON_SUFFIXES)
    if bare != key:
        yield bare
    if len(key) > 4 and key[1] == " " == key[3]:
        yield key[0] + key[2:]  # "p w botha", "u s navy"
    elif len(key) > 5 and key[2] == " " and _VOWELS.isdisjoint(key[:2]):
        yield f"{key[0]} {key[1:]}"  # "pw botha"
    if key in US_STATES:
        yield US_STATES[key]
    words = bare.split()
    if not _ABBREVIATIONS.keys().isdisjoint(words):
        yield spelled_out(bare)
    if len(words) > 1 and words[-1] in ("ministry", "department", "university"):
        owner = [_ABBREVIATIONS[words.pop(0)]] if words[0] in ("us", "uk") and words[2:] else []
        yield " ".join([*owner, words[-1], "of", *words[:-1]])
    if (plain := _UMLAUT.sub("", key)) != key:
        yield plain


def spelled_out(key: str) -> str:
    return " ".join([_ABBREVIATIONS.get(word, word) for word in key.split()])


def places_of_demonym(key: str) -> Iterator[str]:
    """Places that `key` could be the adjective or the people of. Most will not exist."""
    if key not in IRREGULAR_DEMONYMS and not key.endswith(_MAY_END_DEMONYM):
        return
    for adjective in dict.fromkeys((key, key.removesuffix("s"), *_without_man(key))):
        if adjective in IRREGULAR_DEMONYMS:
            yield IRREGULAR_DEMONYMS[adjective]
            return
        for ending, replacements in _DEMONYM_ENDINGS.items():
            if adjective.endswith(ending) and len(stem := adjective.removesuffix(ending)) > 2:
                yield from (stem + replacement for replacement in replacements)
                break


def _without_man(key: str) -> list[str]:
    return [key.removesuffix(end) for end in ("man", "men", "woman") if key.endswith(end)]


def surname_after_initials(key: str) -> str | None:
    """The "smith" of "j smith", "jr smith" or "mr smith"."""
    first, _, rest = key.partition(" ")
    return rest if rest and (len(first) <= 2 or first in HONORIFICS) else None


def in_region(key: str, region: str) -> Iterator[str]:
    yield f"{key} {US_STATES.get(region, region)}"


def with_noun(key: str, noun: str) -> tuple[str, ...]:
    return f"{key} {noun}", f"{noun} of {key}"


def is_party_of(key: str, title: str) -> bool:
    return title.lower().startswith(f"{key} party")


def with_owner(key: str) -> Iterator[tuple[str, str]]:
    """The ways to read "saudi interior ministry" as a place and an institution."""
    words = key.split()
    for cut in range(1, min(len(words), _LONGEST_OWNER + 1)):
        if _OWNED.fullmatch(body := " ".join(words[cut:])):
            yield " ".join(words[:cut]), body


def home_names(home: str) -> Iterator[str]:
    """The keys that a place may have, given its name, its possessive or its adjective."""
    for name in dict.fromkeys((home, home.removesuffix("s"))):
        yield _ABBREVIATIONS.get(name, name)
    yield from places_of_demonym(home)


def at_home(key: str, places: Iterable[str]) -> Iterator[str]:
    """The forms that the titles of an institution take in each of the places."""
    bodies = (key, *equivalents(key))
    for place in places:
        for body in bodies:
            yield from (f"{body} {place}", f"{body} of {place}", f"{place} {body}")
            if place.startswith(_WITH_ARTICLE):
                yield f"{body} of the {place}"
