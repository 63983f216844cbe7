"""The options of every command that reads articles."""

from typing import Any

import click

from streamlink.articles.formats.table import FORMATS
from streamlink.articles.options import ReadOptions
from streamlink.cli.options.common import option, option_group
from streamlink.text.decoding import known_encoding


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        return known_encoding(name) if name else None
    except LookupError:
        raise click.BadParameter(f"{name!r} is no encoding; try cp1252 or utf-16") from None


def _field_mapping(
    _: click.Context, __: click.Parameter, values: tuple[str, ...]
) -> tuple[tuple[str, str], ...]:
    from streamlink.articles.records.fields import FIELDS

    pairs = tuple(value.partition("=")[::2] for value in values)
    for (field, source), value in zip(pairs, values, strict=True):
        if field not in FIELDS or not source:
            raise click.BadParameter(
                f"{value!r} is not FIELD=NAME with FIELD one of {', '.join(FIELDS)}"
            )
    return pairs


def _language(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    from streamlink.articles.records.language import language_tag

    tag = name and language_tag(name)
    if name and not tag:
        raise click.BadParameter(f"{name!r} is no language tag; try en or pt-BR")
    return tag


def _read_options(
    input_format: Any,
    field_mapping: tuple[tuple[str, str], ...],
    keep: tuple[str, ...],
    **others: Any,
) -> ReadOptions:
    kept = tuple(name.strip() for names in keep for name in names.split(","))
    return ReadOptions(format=input_format, fields=field_mapping, keep=kept, **others)


encoding_option = option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The input's encoding. Default: UTF-8, or what a feed or page declares.",
)
input_options = option_group(
    "read_options",
    _read_options,
    option(
        "--format",
        "input_format",
        type=click.Choice(list(FORMATS)),
        help="The input's format. Default: told from its name and content.",
    ),
    encoding_option,
    option(
        "--field",
        "field_mapping",
        metavar="FIELD=NAME",
        multiple=True,
        callback=_field_mapping,
        help="Read FIELD from the input's NAME, as in text=fields.body. Repeatable.",
    ),
    option(
        "--keep",
        metavar="NAME",
        multiple=True,
        help="Pass this input field through to the output. Repeatable.",
    ),
    option(
        "--language",
        metavar="TAG",
        callback=_language,
        help="The language of articles that declare none. Default: detected.",
    ),
)
