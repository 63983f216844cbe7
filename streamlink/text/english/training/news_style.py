"""How news writes names, and how a KB describes things. Training rewrites links with these."""

import re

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


def indefinite_article(noun: str) -> str:
    return "an" if noun[0] in "aeiou" else "a"
