"""How the English Wikipedia says what a page is about: templates, categories and the lead."""

import re

from streamlink.values.records import NameType

# Titles of pages about a topic. Their words are no short names of anything.
TOPIC_STARTS = ("List of ", "Lists of ", "History of ", "Timeline of ")
SHORT_DESCRIPTION = re.compile(r"\{\{\s*[Ss]hort description\s*\|(?:1=)?([^{}|]*+)")
SENTENCE_END = re.compile(r"(?<=[^\sA-Z.]{2})(?<!\bInc)(?<!\bLtd)[.!?](?=\s+[A-Z]|$)")
COPULA = re.compile(r" (?:is|was|are|were) (?:an?|the) ")
INFOBOX = re.compile(r"\{\{\s*[Ii]nfobox[ _]*+([^|{}\n<]*+)")
NAME_FIELD = re.compile(
    r"\n ?\| *+(?:(?:full|birth|nick|official|short|common|conventional[ _]long"
    r"|trade|trading|other)[ _]?names?|abbreviation|abbr|acronym|alias|demonym) *+=([^\n]{1,400})"
)
NOT_NAMES = re.compile(r"<ref\b.*|\{\{(?i:efn|sfn|refn|cite|cn|citation)\b.*|\([^()]*\)")
LIST_TEMPLATE = re.compile(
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
