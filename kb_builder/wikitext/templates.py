"""What the few templates that only style words or make a link would show."""

import re

from streamlink.text.english.wikipedia import templates as english

_NESTING = re.compile(r"\{\{|\}\}|\[\[|\]\]|\||<ref\b[^<>]*+(?<!/)>|</ref>")
_ARGUMENT_NAME = re.compile(r"\s*+([\w -]{1,30}+)=")
_NAME = re.compile(r"\{\{([^{}|]*+)")
_LINKING = (
    *english.PLAIN_LINKS,
    *english.FLAGS,
    *english.SHIP_PREFIXES,
    english.SHIP,
    english.SORTNAME,
)
# Most templates are citations, which the look-ahead rules out before the names are tried.
_LINK_TEMPLATE = re.compile(
    rf"\{{\{{(?![Cc]it)(?:([A-Z]{{2,4}})|\s*+((?i:{'|'.join(_LINKING)}))\s*+\|[^{{}}\[\]]*+)\}}\}}"
)

Arguments = dict[int | str, str]


def arguments_of(template: str) -> Arguments:
    """A whole template's arguments, by name or by position. Number 0 is the template's name."""
    inside = template[2:-2]
    pieces, start, depth = [], 0, 0
    for mark in _NESTING.finditer(inside):
        if mark[0] != "|":
            depth += -1 if mark[0] in ("}}", "]]", "</ref>") else 1
        elif depth <= 0:
            pieces.append(inside[start : mark.start()])
            start = mark.end()
    arguments: Arguments = {}
    position = 0
    for piece in (*pieces, inside[start:]):
        if named := _ARGUMENT_NAME.match(piece):
            name = named[1].strip()
            arguments[int(name) if name.isdecimal() else name] = piece[named.end() :].strip()
        else:
            arguments[position] = piece.strip()
            position += 1
    return arguments


def shown_words(template: str) -> str:
    """The wikitext that a whole template shows in prose. Most show nothing worth keeping."""
    name = _NAME.match(template)[1].strip().lower()  # type: ignore[index]
    if positions := english.SHOWN_ARGUMENT.get(name):
        return next(filter(None, map(arguments_of(template).get, positions)), "")
    if name in english.UNITS:
        return " ".join(filter(None, map(arguments_of(template).get, (1, 2))))
    if name in english.DASHES:
        return " – "
    return " " if name in english.SPACES else ""


def with_template_links(text: str) -> str:
    """Writes each template that makes a link as that link."""
    return _LINK_TEMPLATE.sub(_as_link, text)


def _as_link(template: re.Match[str]) -> str:
    if code := template[1]:
        return _flag("{}", {1: code}) if code in english.COUNTRY_CODES else template[0]
    name, arguments = template[2].lower(), arguments_of(template[0])
    if not arguments.get(1):
        return ""
    if name in english.FLAGS:
        return _flag(english.FLAGS[name], arguments)
    if name == english.SORTNAME:
        return _person(arguments)
    if name in english.PLAIN_LINKS:
        # An older form starts with the other wiki's language code.
        title = arguments.get(2, "") if re.fullmatch("[a-z]{2}", arguments[1]) else arguments[1]
        return _link(title, arguments.get(english.LINK_LABEL) or title)
    words = [arguments.get(position, "") for position in (1, 2, 3)]
    prefix, ship, number = words if name == english.SHIP else (name.upper(), *words[:2])
    return _link(_qualified(f"{prefix} {ship}", number), f"{prefix} {ship}")


def _flag(title_form: str, arguments: Arguments) -> str:
    country = english.COUNTRY_CODES.get(arguments[1], arguments[1])
    if country.isupper():  # an unknown code is no title
        return country
    title = title_form.format(country)
    return _link(
        english.FLAG_TITLES.get(title, title), arguments.get(english.FLAG_LABEL) or country
    )


def _person(arguments: Arguments) -> str:
    name = f"{arguments[1]} {arguments.get(2, '')}".strip()
    if arguments.get(english.SORTNAME_UNLINKED):
        return name
    qualifier = arguments.get(english.SORTNAME_QUALIFIER, "")
    return _link(arguments.get(3) or _qualified(name, qualifier), name)


def _qualified(title: str, qualifier: str) -> str:
    return f"{title} ({qualifier})" if qualifier else title


def _link(title: str, label: str) -> str:
    return f"[[{title}|{label}]]" if title else ""
