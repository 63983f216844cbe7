"""Helpers for defining options, and the options that choose a KB, a model and a database."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
INPUT_PATH = click.Path(exists=True, allow_dash=True)  # a file, a folder, or - for stdin
ANY_FOLDER = click.Path(file_okay=False, path_type=Path)


def option(flag: str, *names: str, **settings: Any) -> Callable[[Command], Command]:
    """A click option that can also be set as STREAMLINK_<OPTION>."""
    variable = "STREAMLINK_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(flag, *names, **{"envvar": variable, "show_default": True, **settings})


def option_group(
    keyword: str,
    build: Callable[..., Any],
    *options: Callable[[Any], Any],
    takes: tuple[str, ...] = (),
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Adds `options` to a command, which gets `build(**their_values)` as the argument `keyword`.

    `build` also `takes` these arguments, which other groups made.
    """

    def with_options(function: Callable[..., Any]) -> Callable[..., Any]:
        for add_option in reversed(options):
            function = add_option(function)
        return function

    names = [each.name for each in click.command(keyword)(with_options(lambda: None)).params]

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def with_group(*args: Any, **values: Any) -> Any:
            built = build(**{name: values.pop(name) for name in (*names, *takes) if name})
            return command(*args, **values, **{keyword: built})

        return with_options(with_group)

    return decorate


def read_password(file: Path | None, variable: str) -> str | None:
    return file.read_text("utf-8-sig").rstrip("\r\n") if file else os.environ.get(variable)


def epoch_ms(_: click.Context, __: click.Parameter, written: str | None) -> int | None:
    from streamlink.articles.records.dates import read_date

    try:
        return None if written is None else max(0, round(read_date(written).timestamp() * 1000))
    except ValueError as error:
        raise click.BadParameter(f"{written!r} {error}") from None


def _require_kb(ctx: click.Context, _: click.Parameter, kb: str | None) -> str:
    if kb is None and isinstance(ctx.params.get("db"), str):  # the database's routes need no KB
        return "starter"
    if kb is None:
        raise click.UsageError(
            "No KB is set. Try the small bundled one with `--kb starter`, or run "
            "`streamlink kb build enwiki --out DIR` and pass `--kb DIR`.",
            ctx,
        )
    return kb


def db_option(*, required: bool) -> Callable[[Command], Command]:
    meaning = "A SQLite file, or a postgresql:// URL."
    return option("--db", metavar="TARGET", required=required, is_eager=True, help=meaning)


json_option = option("--json", "as_json", is_flag=True, help="JSON Lines on a terminal too.")
kb_option = option("--kb", metavar="DIR", callback=_require_kb, help="A KB folder, or `starter`.")
model_option = option(
    "--model",
    type=EXISTING_FOLDER,
    help="A ranker made by `train`. Default: the KB's own, else the shipped one.",
)
ner_option = option(
    "--ner", metavar="NAME", help="A spaCy pipeline in place of the built-in tagger."
)
