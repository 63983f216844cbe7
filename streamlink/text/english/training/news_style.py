"""How news writes names, and how a KB describes things. Training rewrites links with these."""

import re
from typing import Any

from streamlink.text.english.respellings import IRREGULAR_DEMONYMS, places_of_demonym
from streamlink.text.name_key import name_key

# Stop words that spaCy's list lacks: that of every news report, and the ends of contractions.
MORE_STOP_WORDS = ("said", "s", "t")

LEGAL_SUFFIXES = (" Corp", " Inc", " Co", " Ltd", " Plc", " Group", " AG", " SA", " Corp.", " Inc.")
DATELINE_ENDS = (
    *(" - ", " (Reuters) - ", " (AP) — ", ", March 3 (Reuters) - ", " — ", ": ", " 2003-04-05\n"),
)
CITY_SUFFIX = " City"  # a dateline leaves it out
# A body's name at home: "Senate" for "United States Senate", "Finance Ministry".
HOME_NAME = re.compile(
    r"(?:United States|U\.S\.|US|British|Indian) (.+)|(Ministry|Department) of (\w+)"
)
VOWELS = "aeiouy"
ARTICLE = re.compile(r"[Tt]he (?=[A-Z])")
# How the spelling of a name in news departs from its title.
ACCENT = re.compile("[\u0300-\u036f]")
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
RESPELLINGS: tuple[tuple[re.Pattern[str], Any], ...] = (
    (re.compile(r"(?<=[a-z])[-–](?=[A-Za-z])"), " "),
    (re.compile(r"\b[A-Z]{5,}\b|(?<=-)[a-z]"), lambda letters: letters[0].title()),
    (re.compile(r"(?<=\b[A-Z]\.) (?=[A-Z]\.)|(?<=[a-z])\.(?= )"), ""),
    (re.compile("&"), "and"),
    (re.compile(r"^(U)nited (?:(N)ations|(S)tates)(?= [A-Z])"), r"\1\2\3"),
    (re.compile("(?<=[a-z])(?='s )"), " "),
)
# An institution's title, with its country.
AT_HOME = (
    re.compile(r"(?P<body>.+) of (?:the )?(?P<home>.+)"),
    re.compile(r"(?P<body>.+) \((?P<home>.+)\)"),
    re.compile(r"(?P<home>\w+) (?P<body>.+)"),
    re.compile(r"(?P<home>\w+ \w+) (?P<body>.+)"),
)
# A title such as "Puno Region". News leaves out the last word, or writes it in lower case.
DIVISION = re.compile(
    r"(.+) (Province|County|Region|District|Department|Governorate|Oblast|Prefecture|Regency|State)"
)
DIVISION_FORMS = (("", " {}"), ("", " {}"), ("the {} of ", ""), ("", ""))  # before and after
MINISTRY = re.compile(r"(Ministry|Department|Minister) of (\w+)$")

LOCATES = (" in ", " of ", " from ", " near ", " across ", ", ")  # before a place that does not act

# What follows a name.
NOUN = re.compile(r" (?!(?:and|or|as|in|of|is|for|with|language)\b)[A-Za-z]")
ACTS = re.compile(r" (?:and|to|over|for|is|has|will|says|wants|[a-z]+ed)\b|'s ")
SPEECH_VERB = re.compile(r" (?:say|announce|accuse|den|warn|reject|condemn|confirm|impose|agree)")

# What an entity's description says that it is.
COUNTRY = re.compile(r"\b(?:country|state|republic|nation|continent)\b", re.IGNORECASE)
FIRM = re.compile(r"company|corporation|manufactur|airline|conglomerate|retailer|\bbank\b")
FIRM_ENDINGS = ("inc", "corporation", "company", "plc", "ltd", "limited", "group", "holdings")
CITY = re.compile(r"\b(?:city|capital|town)\b")
TEAM = re.compile(r"(?:ball|soccer|rugby|league|hockey|cricket|sports) (?:club|team|franchise)\b")
SPORT = re.compile(r"cricket|rugby|baseball|basketball|hockey|soccer|football", re.IGNORECASE)

OCCUPATION = re.compile(r"(?<=[a-z] )[a-z]{3,}(?:er|or|ist|ian|man|ess)\b(?<!former)")

# Teams' titles, and sports results.
NATIONAL_TEAM = re.compile(r"(\D+?) (?:men's |women's )?(?:national|cricket|Davis Cup) .*team")
CLUB_LETTERS = re.compile(
    r"^(?:\d\. )?[A-Z][A-Za-z]?[A-Z]+ | (?:[A-Z]\.?){2,}$| County Cricket Club$"
)
MINOR_TEAM = re.compile(r"[Uu]nder-|U-?\d|Olympic|youth|season| B\b|American football|league")
CLUB_ENDINGS = (" F.C.", " FC", " Cricket Club")
HEADINGS = ("{} results:\n", "{} standings (played, won, lost, points):\n", "{} scores on Sunday\n")
VERSUS = (" beat ", " v ", " lost to ", " drew with ", " at ")


def is_adjective(name: str, following: str) -> bool:
    """As "French" is in "French troops", and the plural "Germans" is not."""
    return bool(NOUN.match(following)) and (name[-1] != "s" or name.endswith("ss"))


def adjective_of(country: str) -> str:
    """A plausible one, or else the name itself."""
    irregular = (
        word.title() for word, place in IRREGULAR_DEMONYMS.items() if place == country.lower()
    )
    forms = (*irregular, country + "n", country + "ian", country + "ese", country[:-1] + "ian")
    return next((f for f in forms if name_key(country) in places_of_demonym(name_key(f))), country)


def indefinite_article(noun: str) -> str:
    return "an" if noun[0] in "aeiou" else "a"
