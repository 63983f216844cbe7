"""The wording of a subject's years, gender, country, coordinates and ticker."""

import re

YEAR_CATEGORY = re.compile(r"(?P<year>\d{1,4})(?P<bc> BCE?)? (?P<event>births|deaths)$")
BIRTH_FIELDS = ("birth_date", "date_of_birth", "born")
DEATH_FIELDS = ("death_date", "date_of_death", "died")
YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
UNSURE_YEAR = re.compile(
    r"\b(?:c|ca|fl|r)\.|circa|\b(?:BCE?|or|before|after|about|reigned)\b|\d/\d"
)
BORN = re.compile(r"\b(?:born|b\.|née) [^()]{0,60}?\b((?:1\d|20)\d\d)\b")
DIED = re.compile(r"\b(?:died|d\.) [^();]{0,40}?\b((?:1\d|20)\d\d)\b")
LIFESPAN = re.compile(r"\b((?:1\d|20)\d\d)\b[^();–—-]{0,40}[–—-][^();]{0,30}?\b((?:1\d|20)\d\d)\b")

FEMALE_CATEGORY = re.compile(r"\b(?:[Ww]omen|[Ff]emale|[Aa]ctresses)\b(?!'s (?:rights|studies))")
MALE_CATEGORY = re.compile(r"\b(?:[Mm]en|[Mm]ale)\b(?!'s rights)")
# One who coaches or writes about women need not be one.
WORKS_WITH = re.compile(r"coach|manager|referee|[Hh]istorians of|[Ww]riters on|against")
NON_BINARY = re.compile(r"[Nn]on-?binary|[Gg]enderqueer|[Gg]enderfluid")
FEMALE_OCCUPATION = re.compile(
    r"\b(?:actress|[a-z]+woman|ballerina|princess|empress|duchess|nun)\b"
)
PERSONAL_SENTENCE = re.compile(r"\.\s(?:He|His|She|Her) ")
PRONOUN = re.compile(r" (?:(?P<female>[Ss]he|[Hh]er)|[Hh]e|[Hh]is|him)\b")

COUNTRY_FIELDS = (
    "country",
    "subdivision_name",
    "hq_location_country",
    "location_country",
    "nationality",
    "citizenship",
)
PROPER_NAME = re.compile(
    r"(?<![\w-])[A-Z][\w.]*+(?:(?:-| | and | of | of the )[A-Z][\w.]*+)*+"
    r"(?!-| language| reservation)"
)
COMPASS_POINTS = re.compile(
    r"^(?:(?:(?:North|South|East|West)(?:east|west)?(?:ern)?|Central)[ -])+"
)
# A place that holds the subject, unless a larger one follows: "in Athens, Georgia".
ADDRESS = re.compile(
    r"(?:\bin (?:the )?|, |\b(?:state|province|capital|city) of )(?:[a-z]+ern |central )?"
    rf"({PROPER_NAME.pattern})(?!, [A-Z])"
)
NATIONAL_TEAM = re.compile(r"(.+?)(?: (?:wo)?men's)? national ")
ORIGIN = re.compile(rf"\bfrom (?:the )?(?:[A-Z][^,]{{1,30}}, ){{0,2}}({PROPER_NAME.pattern})")
NAME_JOINER = re.compile(r" and | of (?:the )?")
# What a sentence says after these words is about other places than the subject's own.
OTHER_PLACES = re.compile(
    r"\b(?:border|near|off|between|from|named|that|which|formerly|with|to|for)\b"
)

COORDINATES_FIELDS = ("coordinates", "coords", "coord")
COORD_TEMPLATE = re.compile(r"\{\{\s*+[Cc]oord\s*+\|([^{}]*+)")
OWN_COORDINATES = re.compile(r"display\s*=[^|]*\b(?:title|it?|ti?)\b(?<!\bi)")
OTHER_GLOBE = re.compile(r"globe:(?![Ee]arth)")
# Older infoboxes have a field for each of degrees, minutes, seconds and hemisphere.
DEGREE_FIELDS = (("latd", "latm", "lats", "latns"), ("longd", "longm", "longs", "longew"))

TICKER_FIELDS = ("traded_as",)
EXCHANGES = (
    "nyse|nyse american|nyse arca|new york stock exchange|amex|nasdaq|lse|london stock exchange"
    "|tsx|tsxv|toronto stock exchange|asx|australian securities exchange|tyo|tse|fwb|six|swx|bse"
    "|nse|sehk|hkex|sse|szse|krx|kse|twse|sgx|jse|omx|ose|bit|bmad|bmv|b3|bm&f bovespa|mcx|moex"
    "|tadawul|tase|nzx|idx|myx|wse|euronext|euronext paris|euronext amsterdam|euronextparis"
    "|nasdaq stockholm|nasdaq helsinki|nasdaq copenhagen|otc pink|otcqx|otcqb"
)
# {{NYSE|BA}}, {{BSE|500325}}, {{OMX|SSE101|ERIC B}} or "NYSE: BA". An ISIN or a listing's number
# before the symbol is passed over.
TICKER = re.compile(
    rf"(?:\{{\{{\s*+(?i:{EXCHANGES})\s*+\|(?:[A-Z]{{2,3}}\w{{3,}}+\|(?=[A-Z]))?"
    rf"|\b(?i:{EXCHANGES})(?:\]\])?: ?)\s*+([A-Z0-9][A-Z0-9.-]{{0,9}})(?<![.-])(?!\w)"
)
