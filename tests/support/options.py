"""Checks a command line's options without running it."""

import functools
import re
import shlex
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import click

from streamlink.cli.main import streamlink

ROOT = Path(__file__).parents[2]


def commands_in(line: str) -> list[list[str]]:
    """The words of each command on a shell line, without assignments and redirections."""
    words = shlex.split(line, comments=True)
    commands: list[list[str]] = [[]]
    for word in words:
        if word in {"|", "&&", "||", ";"}:
            commands.append([])
        elif commands[-1] or not re.match(r"\w+=", word):
            commands[-1].append(word)
    return [list(takewhile(lambda w: not re.match(r"\d?[<>]", w), c)) for c in commands if c]


def check_options(words: list[str]) -> None:
    match words:
        case ["streamlink", *arguments]:
            _check_click(streamlink, arguments)
        case ["python", "-m", module, *arguments]:
            flags = {word.split("=")[0] for word in arguments if word.startswith("--")}
            assert flags <= _flags_of(module), f"{module} lacks {flags - _flags_of(module)}"
        case ["make", *arguments]:
            subprocess.run(["make", "-n", *arguments], cwd=ROOT, check=True, capture_output=True)
        case ["export" | "cd" | "mkdir", *_]:
            pass
        case _:
            raise AssertionError(f"cannot check the options of {words[0]}")


def _check_click(command: click.Command, arguments: list[str]) -> None:
    context = click.Context(command)
    values, rest, given = command.make_parser(context).parse_args(list(arguments))
    for parameter in given:
        if isinstance(parameter.type, click.Choice) and isinstance(values[parameter.name], str):
            parameter.type.convert(values[parameter.name], parameter, context)
    if isinstance(command, click.Group) and rest:
        _, subcommand, rest = command.resolve_command(context, rest)
        _check_click(subcommand, rest)
    else:
        assert not rest, f"unexpected arguments {rest}"


@functools.cache
def _flags_of(module: str) -> set[str]:
    usage = subprocess.run(
        [sys.executable, "-m", module, "--help"], cwd=ROOT, capture_output=True, text=True
    )
    assert usage.returncode == 0, usage.stderr
    return set(re.findall(r"--[\w-]+", usage.stdout))
