"""The words around a name that tell what kind of thing it is."""

import re
from string import ascii_lowercase

# Words that no other language writes. An article with them needs no language detector.
PROSE = re.compile(" (?:the [a-z]|said[ .,]|that [a-z]|with [a-z]|from [a-z0-9]|and [a-z])")
# The same with rarer turns of phrase, which take longer to look for. Titles of works, which other
# languages borrow, have capitals where these have none.
MORE_PROSE = re.compile(
    PROSE.pattern + "| (?:(?:which|who|were|been|after|against|their|its|says) [a-z]"
    "|[a-z]++ (?:of|in|on|at|to|for|by|from|with|that|and) the "
    "|(?:is|are|was|has|have) [a-z]++(?:(?<=ed)|(?<=ing))|[a-z]++(?<=ed) (?:by|in|to) )"
)

# Classes of words that the ranker looks for beside a name.
WORD_CLASSES = {
    "place_preposition": "in at from near",
    "article": "the a an",
    "indefinite_article": "a an",
    "of": "of",
    "age": "aged age",
    "year": "year old",
    "speech": "said say says told tells added warned wants urged denied accused announced insisted",
    "contest": """beat beats beaten beating defeat defeated drew draw v vs versus against win won
        victory lost loss play played edged thrashed squad team coach manager striker captain""",
    "city": "city town capital village port downtown mayor suburb council",
    "region": "state province region county district governor oblast",
    "former": "former onetime ex erstwhile",
}
# A name and its description, in a form from which the tagger can tell the name's type.
APPOSITION = "{}, the {}"
TEAM_TITLE = re.compile(
    r"^\D.* (?:(?P<national>national .*team|(?:cricket|Cup) team)|A?\.?F\.?C\.?|Cricket Club)$"
    r"|^(?:FC|FK|SC|AC) "
)
# The words that tell each sport, in an article and in a team's title or page alike.
SPORTS = {
    "football": "soccer football footballer striker midfielder goalkeeper goals fifa uefa fc",
    "cricket": "cricket cricketer wicket batsman bowler overs",
    "rugby": "rugby scrum tries flyhalf lineout",
    "baseball": "baseball pitcher homer rbi mlb",
    "basketball": "basketball rebounds nba",
    "hockey": "hockey nhl puck",
    "tennis": "tennis davis fed seeded",
    "gridiron": "nfl quarterback touchdown yards",
    "indoor": "handball volleyball netball futsal",
    "individual": """athletics marathon triathlon sprinter swimmer cyclist cycling skier slalom golf
        golfer boxing judo rowing gymnast badminton""",
}
# A description's vector shows whether it is of a private person, or of one who may have a page.
PRIVATE_ROLES = """neighbour resident plumber nurse teacher student driver shopkeeper farmer
    waitress pensioner mother father witness cleaner builder mechanic customer tenant pupil clerk
    boyfriend"""
PUBLIC_ROLES = """president senator minister governor chairman singer actor champion striker author
    leader spokesman general judge director candidate billionaire economist adviser star"""
# A given name's vector shows whether it is more like the first words or the second.
FEMININE = "mary linda susan sarah emma anna maria elizabeth jennifer laura woman actress daughter"
MASCULINE = "john robert william david michael james peter thomas richard paul man actor son"

SENTENCE_END = re.compile(r'[.!?]["”]? +[A-Z"“]|\n')
# What stands before a name.
BEFORE_PLACE = (
    *(" in ", "In ", " to ", " from ", " near "),
    *(" into ", " across ", " through ", " outside "),
)
# These two also stand before a club or a government: "sold to Porto", "a warning from Tehran".
BEFORE_PARTY = (" to ", " from ")
BEFORE_WINNER = re.compile(r"(?:\d|\b(?:los[set]s?|losing|defeats?|fell|down|second)) to \Z")
# A journey ends at a place. But a side "travels to" or "returns to" a club, so the second kind
# of word rules out only a government.
JOURNEY = re.compile(
    r"\b(?:fl(?:y|ies|ying|ew|own|ights?|ee|ees|eeing|ed)|(?:plane|train|road|route|mile)s?|km"
    r"|kilomet(?:er|re)s|bus|ferry|drove|sailed|shipped|spread|evacuated)(?: back| home| out)?"
    r" (?:to|from|from [A-Z][\w ]+ to) \Z"
)
VISIT = re.compile(
    r"\b(?:(?:(?:visit|trip|travel|return|arriv|mov|head|go)(?:e?s?|l?ed|l?ing)|went|came|back"
    r"|way) (?:to|from)|from [A-Z]\w+ to) \Z"
)
GOVERNMENT, CLUB, OUTLET, MASTHEAD = "government", "club", "outlet", "masthead"
# The words around the source of a report. Without "the", which an agency's short name lacks.
BEFORE_SOURCE = (
    *("(", "( ", "ccording to ", " told ", " tells ", " via ", " agency "),
    *(f"{letter}/" for letter in ascii_lowercase),  # after a photographer's name
)
THEN_GLOSS_END = re.compile(r"\) [a-z]")  # "the federal police (AFP) charged him" cites nobody
AFTER_SOURCE = (
    "/Getty",
    " report",
    " news agency",
    " via ",
    " correspondent",
    " journalist",
    " photo",
)
DIPLOMACY = re.compile(
    r"\b(?:(?:pressure|criticism|retaliation|backing|approval|demands|rebuke|condemnation) from"
    r"|(?:warning|concession|ultimatum|overture|assurance)s? (?:to|from)) \Z"
)
# In "pressure from Berlin residents" or "from London's mayor", the name is still the city's.
THEN_PHRASE_END = re.compile(
    r" ?[.,;:)\"”\n]|\Z| (?:that|to|on|over|for|in|at|by|after|about|against|as|is|[hw]as|had)\b"
)
TRANSFERS = tuple(
    f" {word}{preposition}"
    for word in ("loan", "loaned", "loan move", "sold", "signed")
    for preposition in BEFORE_PARTY
)
# Money and paintings are loaned too, so a transfer needs one of these nearby.
PLAYER = re.compile(
    r"\b(?:striker|midfielder|defender|winger|goalkeeper|playmaker|footballer|the forward"
    r"|(?:full|centre|left|right)-back|season-long|transfer window)s?\b"
)
TITLE = re.compile(
    r"\b(?:(?P<female>Mrs|Ms|Miss|Lady|Dame)|(?P<male>Mr|Sir|Lord)"
    r"|Dr|Prof|Sen|Rep|Gov|Gen|Col|Capt|Sgt|Rev|Judge) ?\.? \Z"
)
# What joins an institution to its place: "Kenya's Senate", "the Senate of Kenya".
AFTER_OWNER, BEFORE_OWNER = (" ", "'s ", "’s ", " 's ", "' ", "’ "), (" of ", " of the ")
# What follows a name.
AFTER_REGION = (" Gov.", " Gov ", " Governor", " Sen.", " Sen ", " Senator", " state ")
# "Ohio's Senate race" is for a seat in the country's Senate.
AFTER_CHAMBER = re.compile(
    r" (?:race|seat|primar|candida|nomin|run-?off|campaign|contest|election|delegation)"
)
SPEAKS = (" said", " says", " added", " announced", " reported")
# What follows the city of a dateline: perhaps more cities, a region and the day, then an agency or
# a dash.
DATELINE_END = re.compile(
    r"(?:/[A-Z][A-Z ]{1,24}?){0,3}"
    r"(?: ?, [A-Z][\w. ]{1,28}?)?(?: ?,? [A-Z][a-z]{2,8} ?\.? \d\d?(?:, \d{4})?)?"
    r"(?: ?\([A-Za-z ./-]{2,24}\)| ?[–—]| --? |--| \d{4}-\d\d-|(?<=[A-Z]{2}): )"
)
# After "Paris, Texas", this shows that the two may be items of a list, unless a clause follows.
LIST_CONTINUATION = re.compile(
    r",? (?:and|or) (?!(?:[a-z]{2,}ed|is|are|was|were|has|have|had|will|would|went|grew|became"
    r"|took|left|said|he|she|it|they|we)\b)"
)
COMMAS = (", ", " , ")
LAST_JOINTS = (" and ", ", and ", " , and ")  # before the last item of a list
# The nouns that the items of a list may share, from the plural to the singular.
STATE = "state"
REGION_NOUNS = (
    *("province", STATE, "oblast", "region", "county", "district", "governorate", "canton"),
    *("prefecture", "department", "regency", "island"),
)
_OTHER_NOUNS = ("river", "sea", "ocean", "international airport", "stock exchange")
SHARED_NOUNS = {re.sub("y$", "ie", noun) + "s": noun for noun in REGION_NOUNS + _OTHER_NOUNS}
# With a capital, "States" and "Islands" belong to one name, as in "Peru and United States".
_SHARED_NOUN = rf"(?!States|Islands)(?P<noun>(?ai:{'|'.join(SHARED_NOUNS)}))\b"
# No owner and no participle, as in "Ukraine's regions" and "rebel-held regions".
_NAME_WORD = r"[^\W\d_a-z](?:\w|['’](?!s\b)|-(?![a-z]{3})){0,30}+"
LAST_ITEM = re.compile(
    rf"(?:{'|'.join(LAST_JOINTS)})(?P<name>{_NAME_WORD})"
    rf"(?:(?: {_NAME_WORD}){{0,3}}? {_SHARED_NOUN})?"
)
PLURAL_OF = "s of "
SHARED_NOUN_OF = re.compile(rf"\b{_SHARED_NOUN} of \Z")
# Bodies that a state or a territory has of its own, unlike an army or a party.
REGIONAL_BODY = re.compile(
    r"\b(?:senate|house|assembly|parliament|court|cabinet|government|department|ministry)\b"
)

# The mean vector of each theme's words is a direction in the lexicon's space.
THEMES = {
    "sport": "football cricket rugby league team match coach championship tennis baseball club",
    "business": "company bank shares market investor corporation profit industry firm",
    "politics": "government minister party election parliament president military war",
    "region": "country state province river county island region",
    "city": "city capital town",
    "works": "film album song band novel television series game",
    "culture": "language people ethnic religion culture history",
}
