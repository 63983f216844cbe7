"""The English Wikipedia's titles, categories, namespaces, lead sentences and news pages."""

import re

from streamlink.values.records import NameType

# Titles of pages about a topic. Their words are no short names of anything.
TOPIC_STARTS = ("List of ", "Lists of ", "History of ", "Timeline of ")
# Titles of pages that only list other things. No name in a text stands for such a page.
LIST_TITLE = re.compile(
    r"(?:Lists?|Outline|Glossary|Timeline|Bibliography|Comparison) of "
    r"|Index of .* articles|.* (?:disc|film|bibli|vide)ography$"
)
# Titles of pages about what befell a person who may have no page. Only a name that has one of the
# EVENT_WORDS stands for such a page.
_EVENTS = (
    "Death|Murder|Killing|Shooting|Disappearance|Kidnapping|Abduction|Assassination|Suicide"
    "|Execution|Lynching|Poisoning|Arrest|Trial|Detention"
)
EVENT_OF_PERSON = re.compile(rf"(?:{_EVENTS})s?(?: and [a-z]+)? of [^\Wa-z\d][^(]*(?:\(\d+\))?$")
EVENT_WORDS = re.compile(rf"\b(?:{_EVENTS}|case|affair|incident)s?\b", re.IGNORECASE)
SHORT_DESCRIPTION = re.compile(r"\{\{\s*[Ss]hort description\s*\|(?:1=)?([^{}|]*+)")
NO_DESCRIPTION = "none"
SENTENCE_END = re.compile(r"(?<=[^\sA-Z.]{2})(?<!\bInc)(?<!\bLtd)[.!?](?=\s+[A-Z]|$)")
COPULA = re.compile(r" (?:is|was|are|were) (?:an?|the) ")
INFOBOX = re.compile(r"\{\{\s*[Ii]nfobox[ _]*+([^|{}\n<]*+)")
# Infobox fields with one name, which may hold a comma, and those that may list several.
NAME_FIELD = re.compile(
    r"(?:full|birth|official|short|common|conventional_long|trade|trading|other)_?name"
    r"|(?P<several>(?:nick|short|trade|trading|other)_?names|nick_?name"
    r"|abbreviation|abbr|acronym|alias|demonym)"
)
NOT_NAMES = re.compile(r"<ref\b.*|\{\{(?i:efn|sfn|refn|cite|cn|citation)\b.*|\([^()]*\)")
DISAMBIGUATION_SUFFIX = " (disambiguation)"
PERSON_CATEGORY = re.compile(r"Living people|\d+s?(?: BC)? (?:births|deaths)$")
BIRTH_FIELD = re.compile(r"\| *birth[ _]date *=")
INFOBOX_TYPES: dict[NameType, str] = {
    "PER": "person|officeholder|royalty|scientist|writer|cricketer|.* (biography|player|person)",
    "ORG": "company|organi[sz]ation|university|school|airline|political party|government agency"
    "|legislature|military unit|central bank|newspaper|.* (club|team)",
    "LOC": "settlement|country|former country|u\\.s\\. (state|county)|river|mountain|islands?"
    "|body of water|airport|venue|building|.* (place|commune|comune|location)",
    "MISC": "film|album|song|single|book|television|video game|software|language|election"
    "|military conflict|award",
}
CATEGORY_TYPES: dict[NameType, re.Pattern[str]] = {
    "ORG": re.compile(r".*\b([Cc]ompanies|clubs|[Oo]rgani[sz]ations|parties) (established|based) "),
    "LOC": re.compile(
        r"(Populated places|Cities|Towns|Villages|Municipalities) (and \w+ )?(in|of) "
    ),
    "MISC": re.compile(r"\d{4} (films|albums|songs|singles|novels|video games)$"),
}


# The daily pages of news items.
NEWS_PORTAL = "Portal:Current events/"
NEWS_DAY = NEWS_PORTAL + "%Y %B %d"
NEWS_ITEMS_START = re.compile(r"<!--\s*All news items below this line\s*-->")
NEWS_ITEMS_END = re.compile(r"<!--\s*All news items above this line")

CATEGORY, FILE, IMAGE = "category", "file", "image"
# Dumps list neither the English names that every wiki accepts nor the interwiki prefixes.
LINK_PREFIXES = frozenset(
    "media special talk user project wikipedia wp wt file image mediawiki template help category "  # noqa: SIM905
    "portal draft module mos b bugzilla c commons d doi foundation hdl incubator m meta mw n phab "
    "q s simple species v voy w wikibooks wikidata wikinews wikiquote wikisource wikispecies "
    "wikiversity wikivoyage wikt wiktionary wmf http https".split()
)
