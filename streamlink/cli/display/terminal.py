"""Linked articles for a person at a terminal."""

import re
from collections.abc import Iterable

import click

from streamlink.values.records import LinkedArticle, Mention, referent_id, status_remarks

_COLOURS = {"PER": "cyan", "ORG": "green", "LOC": "blue", "MISC": "magenta"}
_NIL_COLOUR = "yellow"
_NAMES_ON_ONE_LINE = 8
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: object, *, multiline: bool = False) -> str:
    """Text that cannot steer a terminal: control and direction characters are spelled out."""
    shown = _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], _LINE_BREAK.sub("\n", str(text)))
    return shown if multiline else shown.replace("\n", " ").replace("\t", " ")


def say(message: object) -> None:
    """Prints one safe line on stderr."""
    click.echo(safe(message), err=True)


def show_lines(lines: Iterable[str]) -> None:
    """Prints safe lines on stdout."""
    for line in lines:
        click.echo(safe(line))


def show_record(record: LinkedArticle, *, one_line: bool = False) -> None:
    """Prints a record. Its names are highlighted in place if it carries its title and text."""
    click.echo(_one_line(record) if one_line else _in_full(record))


def _one_line(record: LinkedArticle) -> str:
    names = [
        click.style(_label(mentions[0]), fg=_colour(mentions[0])) for mentions in _by_entity(record)
    ]
    if len(names) > _NAMES_ON_ONE_LINE:
        names[_NAMES_ON_ONE_LINE:] = [f"and {len(names) - _NAMES_ON_ONE_LINE} more"]
    title = click.style(safe(record["title"][:80]), bold=True) if record.get("title") else ""
    return "  ".join(filter(None, (_heading(record), title, *_remarks(record), ", ".join(names))))


def _in_full(record: LinkedArticle) -> str:
    lines = [_heading(record), *_remarks(record)]
    for field, text in (("title", record.get("title")), ("text", record.get("text"))):
        if text:
            mentions = [mention for mention in record["mentions"] if mention["field"] == field]
            lines.append(_highlighted(text, mentions, bold=field == "title"))
    for mentions in _by_entity(record):
        lines += _entity_lines(mentions)
    return "\n".join(lines) + "\n"


def _heading(record: LinkedArticle) -> str:
    return click.style(safe(f"{record.get('published') or ''} {record['id']}".strip()), dim=True)


def _remarks(record: LinkedArticle) -> list[str]:
    remarks = [*record.get("warnings", ()), *status_remarks(record)]
    return [click.style(f"({safe(remark)})", fg="red") for remark in remarks]


def _highlighted(text: str, mentions: list[Mention], *, bold: bool) -> str:
    pieces, shown = [], 0
    for mention in sorted(mentions, key=lambda mention: mention["start"]):
        start, end = max(shown, mention["start"]), max(shown, mention["end"])  # spans may overlap
        before, name = (safe(part, multiline=True) for part in (text[shown:start], text[start:end]))
        pieces.append(click.style(before, bold=bold))
        pieces.append(click.style(name, fg=_colour(mention), bold=bold, underline=True))
        shown = end
    pieces.append(click.style(safe(text[shown:].rstrip(), multiline=True), bold=bold))
    return "".join(pieces)


def _by_entity(record: LinkedArticle) -> list[list[Mention]]:
    groups: dict[str, list[Mention]] = {}
    for mention in record.get("mentions", ()):
        groups.setdefault(referent_id(mention), []).append(mention)
    return list(groups.values())


def _entity_lines(mentions: list[Mention]) -> list[str]:
    best = max(mentions, key=lambda mention: mention["confidence"])
    names = ", ".join(dict.fromkeys(safe(mention["text"]) for mention in mentions))
    details = f"{safe(referent_id(best))} {best['type']} {best['confidence']:.2f}"
    label = click.style(_label(best), fg=_colour(best))
    lines = [f"  {names} -> {label}  {click.style(details, dim=True)}"]
    if explanation := best.get("explanation"):
        for candidate in explanation["candidates"]:
            features = ", ".join(f"{k} {v:+.2f}" for k, v in candidate["features"].items())
            lines.append(safe(f"      {candidate['score']:.2f} {candidate['title']}: {features}"))
        lines.append(f"      {explanation['nil_score']:.2f} not in the KB")
        if earlier := explanation["earlier_articles"]:
            lines.append(safe(f"      earlier articles: {', '.join(earlier)}"))
    return lines


def _label(mention: Mention) -> str:
    entity, nil = mention["entity"], mention["nil"]
    return safe(entity["title"] if entity else f"{nil['name'] if nil else mention['text']} (NIL)")


def _colour(mention: Mention) -> str:
    return _COLOURS[mention["type"]] if mention["entity"] else _NIL_COLOUR
