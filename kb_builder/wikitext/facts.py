"""What an article says of its subject: other names, a description and a type."""

import re

from kb_builder.wikitext.links import LINK, unlinked
from kb_builder.wikitext.targets import Targets
from streamlink.text.name_key import name_key
from streamlink.values.records import NameType

MAX_DESCRIPTION = 120
_MAX_NAMES = 8
_MAX_NAME_LENGTH = 100
_TOP_OF_PAGE = 8000  # infoboxes stand here

_SHORT_DESCRIPTION = re.compile(r"\{\{\s*[Ss]hort description\s*\|(?:1=)?([^{}|]*+)")
_SENTENCE_END = re.compile(r"(?<=[^\sA-Z.]{2})(?<!\bInc)(?<!\bLtd)[.!?](?=\s+[A-Z]|$)")
_COPULA = re.compile(r" (?:is|was|are|were) (?:an?|the) ")
_BOLD = re.compile(r"'''+([^'\n]++(?:'[^'\n]++)*+)'''")
_INFOBOX = re.compile(r"\{\{\s*[Ii]nfobox[ _]*+([^|{}\n<]*+)")
_NAME_FIELD = re.compile(
    r"\n ?\| *+(?:(?:full|birth|nick|official|short|common|conventional[ _]long"
    r"|trade|trading|other)[ _]?names?|abbreviation|abbr|acronym|alias|demonym) *+=([^\n]{1,400})"
)
_NOT_NAMES = re.compile(r"<ref\b.*|\{\{(?i:efn|sfn|refn|cite|cn|citation)\b.*|\([^()]*\)")
_NAME_SEPARATOR = re.compile(r"<br[^<>]*>|\{\{[^{}|]*\|?|\}\}|[|;*•]|, ")
_LIST_TEMPLATE = re.compile(
    r"\{\{\s*+(?i:(?!italic)(?:[a-z -]{0,30} )?disambiguation(?: cleanup)?|disambig|disamb|dab"
    r"|hndis|geodis|numberdis|surname|given name|set index(?: article)?|sia|ship ?index"
    r"|disambigua)\s*+[|}]"
)
_PERSON_CATEGORY = re.compile(r"Living people|\d+s?(?: BC)? (?:births|deaths)$")
_BIRTH_FIELD = re.compile(r"\| *birth[ _]date *=")
_INFOBOX_TYPES: dict[NameType, str] = {
    "PER": "person|officeholder|royalty|scientist|writer|cricketer|.* (biography|player|person)",
    "ORG": "company|organi[sz]ation|university|school|airline|political party|government agency"
    "|legislature|military unit|central bank|newspaper|.* (club|team)",
    "LOC": "settlement|country|former country|u\\.s\\. (state|county)|river|mountain|islands?"
    "|body of water|airport|venue|building|.* (place|commune|comune|location)",
    "MISC": "film|album|song|single|book|television|video game|software|language|election"
    "|military conflict|award",
}
_CATEGORY_TYPES: dict[NameType, re.Pattern[str]] = {
    "ORG": re.compile(r".*\b([Cc]ompanies|clubs|[Oo]rgani[sz]ations|parties) (established|based) "),
    "LOC": re.compile(
        r"(Populated places|Cities|Towns|Villages|Municipalities) (and \w+ )?(in|of) "
    ),
    "MISC": re.compile(r"\d{4} (films|albums|songs|singles|novels|video games)$"),
}


def is_list_of_meanings(text: str) -> bool:
    """Disambiguation, surname and set-index pages list entities and are none themselves."""
    return "__DISAMBIG__" in text or bool(_LIST_TEMPLATE.search(text))


def listed_meanings(text: str, key: str, targets: Targets) -> set[str]:
    """Of each bullet, the link that holds the name, else the one that opens the line."""
    titles = set()
    for line in text.split("\n"):
        if line.startswith(("*", "#")) and (links := LINK.findall(line)):
            named = [link for link in links if f" {key} " in f" {name_key(link[0])} "]
            if named or line.lstrip("*#: '\"").startswith("[["):
                titles.add(targets.article((named or links)[0][0]) or "")
    return titles - {""}


def short_description(text: str) -> str:
    found = _SHORT_DESCRIPTION.search(text, 0, _TOP_OF_PAGE)
    description = unlinked(found[1]).strip() if found else ""
    return "" if description.lower() == "none" else description


def describe(paragraph: str) -> str:
    """The first sentence from its "is a" on."""
    paragraph = paragraph[: 4 * MAX_DESCRIPTION]
    copula = _COPULA.search(paragraph)
    sentence = _SENTENCE_END.split(paragraph[copula.end() if copula else 0 :], maxsplit=1)[0]
    if len(sentence) > MAX_DESCRIPTION:
        sentence = sentence[:MAX_DESCRIPTION].rpartition(" ")[0].rstrip(",;:") + "…"
    return sentence


def bold_names(paragraph: str) -> list[str]:
    return _usable([unlinked(name) for name in _BOLD.findall(paragraph)])


def infobox_names(text: str) -> list[str]:
    names = []
    if infobox := _INFOBOX.search(text, 0, _TOP_OF_PAGE):
        for value in _NAME_FIELD.findall(text, infobox.end(), infobox.end() + _TOP_OF_PAGE):
            value = LINK.sub(lambda link: link[2] or link[1], _NOT_NAMES.sub("", value))
            names += [unlinked(name) for name in _NAME_SEPARATOR.split(value)]
    return _usable([name for name in names if "=" not in name and not name.islower()])


def _usable(names: list[str]) -> list[str]:
    return [name for name in map(str.strip, names) if 1 < len(name) <= _MAX_NAME_LENGTH][
        :_MAX_NAMES
    ]


def subject_type(text: str, categories: list[str]) -> NameType | None:
    """None unless the infobox or a category says it plainly."""
    if any(map(_PERSON_CATEGORY.match, categories)):
        return "PER"
    if infobox := _INFOBOX.search(text, 0, _TOP_OF_PAGE):
        name = infobox[1].strip().lower().replace("_", " ")
        for kind, names in _INFOBOX_TYPES.items():
            if re.fullmatch(names, name):
                return kind
        if _BIRTH_FIELD.search(text, infobox.end(), infobox.end() + _TOP_OF_PAGE):
            return "PER"
    kinds = [kind for kind, names in _CATEGORY_TYPES.items() if any(map(names.match, categories))]
    return kinds[0] if len(kinds) == 1 else None
