"""What an article says of its subject: other names, a description and a type."""

import re

from kb_builder.wikitext.infobox import TOP_OF_PAGE, Infobox
from kb_builder.wikitext.links import LINK, unlinked
from kb_builder.wikitext.targets import Targets, can_name
from streamlink.kb.starter.places import place_names
from streamlink.text.english import wikipedia as english
from streamlink.text.english.name_words import COMPANY_SUFFIXES, PERSON_SUFFIXES
from streamlink.text.english.wikipedia import templates as wiki_templates
from streamlink.text.name_key import name_key
from streamlink.values.records import NameType

MAX_DESCRIPTION = 120
_MAX_NAMES = 8
_MAX_NAME_LENGTH = 100

_BOLD = re.compile(r"'''+([^'\n]++(?:'[^'\n]++)*+)'''")
_NAME_SEPARATOR = re.compile(r"<br[^<>]*>|\{\{[^{}|]*\|?|\}\}|[|;*•\n]")
_REDIRECT_TO_SECTION = re.compile(r"[^\[]*+\[\[[^\[\]|#]*+#[^\]|]")
_SUFFIXES = COMPANY_SUFFIXES | PERSON_SUFFIXES


def is_disambiguation(text: str) -> bool:
    """Disambiguation, surname and set-index pages list entities and are none themselves."""
    marks = (wiki_templates.DISAMBIGUATION, wiki_templates.SET_INDEX_CATEGORY)
    return "__DISAMBIG__" in text or any(mark.search(text) for mark in marks)


def redirects_to_other_subject(text: str) -> bool:
    """Whether a redirect leads to a page that only mentions what the redirect's title names."""
    is_tagged = "{{" in text and wiki_templates.OTHER_SUBJECT.search(text)
    return bool(is_tagged or _REDIRECT_TO_SECTION.match(text))


def listed_meanings(text: str, key: str, targets: Targets) -> set[str]:
    """A disambiguation page's targets: each bullet's link with the name, else its opening one."""
    titles = set()
    for line in text.split("\n"):
        if line.startswith(("*", "#")) and (links := LINK.findall(line)):
            named = [link for link in links if f" {key} " in f" {name_key(link[0])} "]
            if named or line.lstrip("*#: '\"").startswith("[["):
                target = (named or links)[0][0]
                if "#" not in target and (title := targets.article(target)):
                    titles.add(title)
    return {title for title in titles if can_name(key, title)}


def short_description(text: str) -> str:
    found = english.SHORT_DESCRIPTION.search(text, 0, TOP_OF_PAGE)
    description = unlinked(found[1]).strip() if found else ""
    return "" if description.lower() == english.NO_DESCRIPTION else description


def describe(paragraph: str) -> str:
    """The first sentence from its "is a" on."""
    paragraph = paragraph[: 4 * MAX_DESCRIPTION]
    copula = english.COPULA.search(paragraph)
    sentence = english.SENTENCE_END.split(paragraph[copula.end() if copula else 0 :], maxsplit=1)[0]
    if len(sentence) > MAX_DESCRIPTION:
        sentence = sentence[:MAX_DESCRIPTION].rpartition(" ")[0].rstrip(",;:") + "…"
    return sentence


def bold_names(paragraph: str) -> list[str]:
    return _usable([unlinked(name) for name in _BOLD.findall(paragraph)])


def infobox_names(infobox: Infobox) -> list[str]:
    names = []
    for field, value in infobox.fields.items():
        if is_name := english.NAME_FIELD.fullmatch(field):
            value = LINK.sub(lambda link: link[2] or link[1], english.NOT_NAMES.sub("", value))
            for item in map(unlinked, _NAME_SEPARATOR.split(value)):
                names += _split_at_commas(item) if is_name["several"] else [item]
    return _usable([name for name in names if "=" not in name and not name.islower()])


def _split_at_commas(names: str) -> list[str]:
    """What follows the comma in "Acme, Inc." or "Tinseltown, California" is no name of its own."""
    first, *others = names.split(", ")
    split = [first]
    for piece in others:
        if name_key(piece) in _SUFFIXES or piece.strip() in place_names():
            split[-1] += f", {piece}"
        else:
            split.append(piece)
    return split


def _usable(names: list[str]) -> list[str]:
    usable = [name for name in map(str.strip, names) if 1 < len(name) <= _MAX_NAME_LENGTH]
    return usable[:_MAX_NAMES]


def subject_type(text: str, categories: list[str]) -> NameType | None:
    """None unless the infobox or a category says it plainly."""
    if any(map(english.PERSON_CATEGORY.match, categories)):
        return "PER"
    if infobox := english.INFOBOX.search(text, 0, TOP_OF_PAGE):
        name = infobox[1].strip().lower().replace("_", " ")
        for kind, names in english.INFOBOX_TYPES.items():
            if re.fullmatch(names, name):
                return kind
        if english.BIRTH_FIELD.search(text, infobox.end(), infobox.end() + TOP_OF_PAGE):
            return "PER"
    kinds = [
        kind for kind, names in english.CATEGORY_TYPES.items() if any(map(names.match, categories))
    ]
    return kinds[0] if len(kinds) == 1 else None
