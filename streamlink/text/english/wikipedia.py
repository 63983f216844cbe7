"""The English Wikipedia's templates, categories, namespaces, lead sentences and news pages."""

import re

from streamlink.values.records import NameType

# Titles of pages about a topic. Their words are no short names of anything.
TOPIC_STARTS = ("List of ", "Lists of ", "History of ", "Timeline of ")
# Titles of pages that only list other things. No name in a text stands for such a page.
LIST_TITLE = re.compile(
    r"(?:Lists?|Outline|Glossary|Timeline|Bibliography|Comparison) of "
    r"|Index of .* articles|.* (?:disc|film|bibli|vide)ography$"
)
SHORT_DESCRIPTION = re.compile(r"\{\{\s*[Ss]hort description\s*\|(?:1=)?([^{}|]*+)")
NO_DESCRIPTION = "none"
SENTENCE_END = re.compile(r"(?<=[^\sA-Z.]{2})(?<!\bInc)(?<!\bLtd)[.!?](?=\s+[A-Z]|$)")
COPULA = re.compile(r" (?:is|was|are|were) (?:an?|the) ")
INFOBOX = re.compile(r"\{\{\s*[Ii]nfobox[ _]*+([^|{}\n<]*+)")
NAME_FIELD = re.compile(
    r"\n ?\| *+(?:(?:full|birth|nick|official|short|common|conventional[ _]long"
    r"|trade|trading|other)[ _]?names?|abbreviation|abbr|acronym|alias|demonym) *+=([^\n]{1,400})"
)
NOT_NAMES = re.compile(r"<ref\b.*|\{\{(?i:efn|sfn|refn|cite|cn|citation)\b.*|\([^()]*\)")
DISAMBIGUATION_SUFFIX = " (disambiguation)"
DISAMBIGUATION_TEMPLATE = re.compile(
    r"\{\{\s*+(?i:(?!italic)(?:[a-z -]{0,30} )?disambiguation(?: cleanup)?|disambig|disamb|dab"
    r"|hndis|geodis|numberdis|surname|given name|set index(?: article)?|sia|ship ?index"
    r"|disambigua)\s*+[|}]"
)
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

# Templates whose text is kept in prose.
STYLE_TEMPLATES = frozenset({"nowrap", "nobr", "small", "big", "lang", "noitalic", "sic"})
SPACE_TEMPLATES = frozenset({"nbsp", "spaces", "snd", "spnd", "ndash", "mdash"})
UNIT_TEMPLATES = ("convert", "cvt")
LANGUAGE_TEMPLATE = "lang"

CATEGORY, FILE, IMAGE = "category", "file", "image"
# Dumps list neither the English names that every wiki accepts nor the interwiki prefixes.
LINK_PREFIXES = frozenset(
    "media special talk user project wikipedia wp wt file image mediawiki template help category "  # noqa: SIM905
    "portal draft module mos b bugzilla c commons d doi foundation hdl incubator m meta mw n phab "
    "q s simple species v voy w wikibooks wikidata wikinews wikiquote wikisource wikispecies "
    "wikiversity wikivoyage wikt wiktionary wmf http https".split()
)
