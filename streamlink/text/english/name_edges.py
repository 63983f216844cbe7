"""Conventions of news writing that show where a name starts and ends.

THEN patterns match what follows a name, and BEFORE tuples hold what may stand just before one.
The other patterns match inside a name.
"""

import re

from streamlink.text.english.name_words import HONORIFICS, INSTITUTIONS, word_set
from streamlink.text.english.respellings import US_STATES


def _any(words: str) -> str:
    """A pattern for any of the words, in which "_" stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


def _spaced(words: str) -> tuple[str, ...]:
    return tuple(f"{word.replace('_', ' ')} " for word in words.split())


_WORD = r"[^\W\d_a-z][\w'’-]{0,40}"
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August September October November December"
_SHORT_STATES = _any(" ".join([*US_STATES, r"w\.va"]).title())
_STATES = f"{'|'.join(US_STATES.values()).title()}|Alaska|Hawaii|Idaho|Iowa|Maine|Ohio|Utah"
_SHORT_TITLES = _any("Sens? Reps? Govs? Gens? Lt Col Maj Brig Capt Sgt Adm Rev Amb Supt Insp")
_OFFICE = _any(
    """Ambassador Attorney Chairman Chief Councill?or Director Governor Judge Justice Mayor Minister
    Premier President Prosecutor Secretary Senator Sheriff"""
)
# The titles that the tagger's training text lacks.
_RARE_TITLES = _any(
    r"""Madame? Mme Justice Comandante Comrade Advocate Barrister Engr Alhaji Dato Datuk_Seri Datuk
    Tan_Sri Shri Smt HH HRH HE H_E H\.E MK MP MLA"""
)
_SHORT_LABEL = _any("shrs? qtr qtrly qtly revs oper avg mths dlrs mln")
_LABEL = _any("year net loss div [1-4](?:st|nd|rd|th)")
_LABELS = rf"(?i:(?:{_LABEL} ){{0,2}}{_SHORT_LABEL}(?: (?:{_LABEL}|{_SHORT_LABEL}))*)$"
_CURRENCY_SIGNS = _any("US HK NZ NT Rs Rp RM Dhs? SR QR KD BD Tk K[Ss]h Shs? NIS SFR DM")

# Capitalised words that name nothing.
NEVER_NAMES = HONORIFICS | word_set(
    f"{WEEKDAYS} {_MONTHS} colonel brigadier lieutenant admiral celsius fahrenheit".lower()
)
PARTY_TAG = re.compile(  # "D-Calif."
    rf"(?:[DRI]|Dem|Rep|DFL)[-–](?:[A-Z]\.?[A-Z]|W\. Va|{_SHORT_STATES}|{_STATES})\.?$"
)
PARTY_LETTER = re.compile(r"[DR][-–](?=[A-Z][a-z])")  # "D-San Francisco"
LONE_TITLE = re.compile(rf"(?:{_SHORT_TITLES}|HH|HRH)$")
THEN_NAME = re.compile(r"\.?(?:\s[A-Z]|-elect| the )")
LONE_LETTER = re.compile(r"[A-WYZ]$")
THEN_AND_LETTER = re.compile(r"\s(?:and|&)\s[A-Z]\b")
PAGE_LABEL = re.compile(rf"(?i:{_any('slideshow read read_more more pool watch related sign')})$")
TABLE_LABELS = re.compile(_LABELS)
ROW_LABEL = re.compile(rf"{_any('Pay Record Div Net Sales Loans Assets Deposits Year Note NOTE')}$")
THEN_FIGURE = re.compile(rf":| +(?:\d|loss|profit|{_any(_MONTHS)}|[A-Z][a-z]{{2,3}} \d)")
RATING_OR_SECTION = re.compile(  # "Baa-2", "Section 17"
    r"(?:(?:Provisional )?(?:A-|(?:[ABC]aa?|Prime)-?)[123]|[ABC]{1,3}-(?:plus|minus)"
    rf"|{_any('Section Article Phase Chapter Clause')} (?:\d+|[IVX]+))$"
)
AGENCY = re.compile(r"(?:Reuters?|REUTERS?|AFP|AP)$")
THEN_NOTHING = re.compile(r"[\s\x03]{0,9}\Z")
CURRENCY = re.compile(rf"(?:{_CURRENCY_SIGNS}|USD|EUR|GBP|JPY|CHF|CNY|RMB|INR|AED|SAR|AUD|CAD)$")
THEN_AMOUNT = re.compile(
    r"\$| \$ ?\d|\.? ?\d[\d,.]{0,15} ?(?:[mb]illion|trillion|[mb]n|mil|crore|lakh)\b"
)
BEFORE_PORTFOLIO = _spaced("Minister_of Minister_for minister_of minister_for")
THEN_MINISTER = re.compile(" Minister")
BEFORE_HANDLE = (" (@",)  # the author of an embedded post

# Words that the tagger takes into a name.
TRAILING_LABELS = re.compile(f" {_LABELS}")
LEADING_TITLES = re.compile(rf"(?:(?:{_SHORT_TITLES}|{_RARE_TITLES})\.? )+(?=[A-Z])")
TRAILING_TITLE = re.compile(rf" (?:Lt\.? )?(?:{_SHORT_TITLES}|Dr)$")  # "Vermont Sen."
TRAILING_DAY = re.compile(rf" {_any(WEEKDAYS)}$")
TRAILING_NUMBER = re.compile(r" \d+$")
THEN_MORE_FIGURES = re.compile(r" \d+ \.?\d|-(?:year|month|week|day)")  # a table, or "10-year"

# Two names that the tagger takes for one.
DATELINE_CITY = re.compile(r" (?<=[a-z] )(?=[A-Z]{3}[A-Z ]*$)")  # after a photographer's credit
THEN_AGENCY = re.compile(r"(?: ?, [A-Z][a-z]+\.? \d\d?)? \( ?[A-Z]\w+ ?\) ?[-–—]")
THEN_DATELINE_STATE = re.compile(  # as in "JACKSON, Miss. (AP) -"
    rf", (?<=[A-Z]{{2}}, ){_SHORT_STATES}\.(?= \(| ?[-–—]|, [A-Z][a-z]+\.? \d)"
)
PARTY_MEMBERS = re.compile(
    r" (?=(?:Democrats?|Republicans?|Dems?|Democratic|GOP)$)"
)  # "Texas Democrat"
CHAMBERS = ("House", "Senate")
OFFICE_OF_PLACE = re.compile(rf" {_OFFICE}$")  # "Leeds Mayor"
RUN_ON = re.compile(r" in (?=[A-Z])| of the (?=[A-Z][A-Z.]+$)|\n")
RUN_IN = re.compile(r"(?<=[a-z]{3})\. (?=[A-Z])")
LEADING_PRONOUN = re.compile(r"I['’](?:m|ve|d|ll) ")
JOINER = re.compile(r"[-–/](?=[A-Z])")
ONE_NAME = re.compile(  # "Franco-German", "Al-Jazeera", "T-Mobile", "Asian-American"
    rf"^(?:[a-z]+|[A-Z]|{_any('Al El Afro Anglo Austro Euro Franco Indo Russo Sino')})-"
    r"|-(?:[A-Z]|Americans?)$"
)

# One name that the tagger takes for two.
THEN_PARTICLE = re.compile(r" (?:(?:bin|binti?|ibn|ould|ka|wa) |d['’] ?)(?=[A-Z])")
THEN_NICKNAME = re.compile(rf" [\"“‘(] ?{_WORD}(?: \w+){{0,2}} ?[\"”’)] (?=[A-Z])")
PLACE_NOUN = re.compile(
    rf"{_any('Port City State Municipality Governorate Republic Kingdom Province County')}$"
)
THEN_OF = re.compile(r" of (?=[A-Z])")
BODY_WITH_CAUSE = re.compile(  # "Ohio Center for the Performing Arts"
    rf" {_any('Alliance Association Center Centre Coalition Foundation Institute Society')}$"
)
THEN_FOR = re.compile(r" for (?:the )?(?=[A-Z])")
THEN_NO_TITLE = re.compile(
    rf" (?=[A-Z][a-z])(?!(?:{_SHORT_TITLES}|President|Prime|Democrat\w*|Republicans?|GOP)\b)"
)
CONNECTORS = (" and ", " for ", " of ", " + ", " & ", " 's ", "’ s ")

# The rest of a name, which the tagger leaves out.
SPACED_INITIALS = re.compile(r"(?:[A-Z]\. )+[A-Z]$")
THEN_DOT = re.compile(r"\.")
SHORT_STATE = re.compile(f"{_SHORT_STATES}$")
THEN_SHORT_STATE = re.compile(rf" ?, (?:{_SHORT_STATES}|N\.[CDHJMY]|R\.I|S\.[CD])\.")
THEN_INNER_DOT = re.compile(r"\.(?=[,;)-]| [a-z(—–-])")  # one that does not end the sentence
THEN_GENERATION = re.compile(r",? (?:Jn?r|Sn?r)\b(?:\.(?=,| [a-z(]))?| (?:II|III|IV)\b")
THEN_WORD = re.compile(rf" (?![A-Z]{{4}}){_WORD}|(?:-[a-z]{{1,4}}){{1,2}}\b")
_LAST_WORDS = rf"(?: (?!{_OFFICE}\b)[A-Z][a-z]+\b){{1,2}}+(?! [A-Z])"  # an office is no name
THEN_LAST_WORDS = re.compile(_LAST_WORDS)
THEN_OF_WORDS = re.compile(rf"(?: [A-Z][a-z]+){{0,2}}+ (?:of|for)(?: the)?{_LAST_WORDS}")
THEN_SPACED_HYPHEN = re.compile(f" -{_LAST_WORDS}")
THEN_MARK = re.compile(r"!(?=[ .,])")
THEN_YEAR = re.compile(r" (?:19|20)\d\d\b(?![-–/,.]\d)")
THEN_HEAD_NOUN = re.compile(rf" {_any('province river pandemic vaccines?')}\b")
THEN_LEGAL_FORM = re.compile(r" (?:corp|inc|ltd|plc)\b")
THEN_ACRONYM = re.compile(r" \( ?[A-Z]{3,8} ?\)")
BEFORE_EDITION = tuple(f"{year} " for year in range(1900, 2050))
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}
BEFORE_NUMBERED = (  # "60 Minutes", "82nd Airborne Division"
    *(f"{n} " for n in range(10, 100)),
    *(f"{n}{'th' if n % 100 // 10 == 1 else _ORDINALS.get(n % 10, 'th')} " for n in range(1, 200)),
)
BEFORE_ARTICLE = _spaced("The THE")
INNER_ARTICLE = re.compile(r"(?:(?<=[a-z,] )|(?<=\())The ")  # a capital inside a sentence
BEFORE_PARTICLE = _spaced("bin von van")
BEFORE_FIRST_WORD = (
    *("Anti-", "Non-", "Sub-", "sub-", "Pan-", "Inter-", "Trans-"),
    *_spaced("Prince Princess Queen King Pope Cyclone Hurricane Typhoon Storm"),
)

# The noun that a body's name is built on, and by which an article may call it again.
_HEAD = _any(" ".join(sorted(INSTITUTIONS | {"church", "museum"})).title())
FIRST_HEAD_NOUN = re.compile(rf"{_HEAD}(?= (?:of|for|on) )")
LATER_HEAD_NOUN = re.compile(rf" {_HEAD}(?= (?:of|for|on) |$)")
BEFORE_HEAD = "he "  # the end of "the" and "The"
THEN_MORE_NAME = re.compile(r"\w|-| [A-Z]| of | for ")
