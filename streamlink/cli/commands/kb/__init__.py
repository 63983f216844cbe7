"""`streamlink kb`: build, edit and inspect a knowledge base."""

import click

from streamlink.cli.commands.kb import build as kb_build
from streamlink.cli.commands.kb import edit as kb_edit
from streamlink.cli.commands.kb import ignore as kb_ignore
from streamlink.cli.commands.kb import inspect as kb_inspect

command = click.Group(
    "kb",
    [
        kb_build.build,
        kb_edit.add,
        kb_edit.remove,
        kb_edit.block,
        kb_ignore.ignore,
        kb_inspect.info,
        kb_inspect.lookup,
    ],
    help="Build, edit and inspect a knowledge base.",
)
