"""`streamlink kb add`, `remove` and `block`."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from streamlink.cli.display.row_outcomes import show_outcomes
from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import EXISTING_FILE, kb_option, option
from streamlink.cli.options.inputs import encoding_option
from streamlink.cli.options.kafka import edits_topic_option, kafka_options

if TYPE_CHECKING:
    from streamlink.kb.edits.editor import Editor, RowOutcome
    from streamlink.stream.connection import Connection


def _destination_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return kb_option(kafka_options(required=False)(edits_topic_option(command)))


@click.command()
@click.argument("file", type=EXISTING_FILE)
@option("--dry-run", is_flag=True, help="Show what each row would do, and change nothing.")
@encoding_option
@_destination_options
def add(file: Path, dry_run: bool, encoding: str | None, **destination: Any) -> None:
    """Add a watch list, entities or aliases from CSV or JSON Lines.

    Each row is matched to the KB. Its id is attached to the entity if the match is sure, and it is
    added if the KB has no such name. A doubtful row is listed, and waits for a `match`.

    The main fields are title, id, aliases, type, description and ticker. Other columns become
    attributes.
    """
    from streamlink.kb.edits.editor import BadEdit
    from streamlink.kb.edits.entry_files import EntryFile
    from streamlink.text.json_records import BadLine

    outcomes: list[tuple[int, RowOutcome]] = []
    rejected = 0
    rows = EntryFile(file, encoding)
    with _editing(**destination, dry_run=dry_run) as editor:
        for row in rows:
            try:
                if isinstance(row, BadLine):
                    raise BadEdit(row.reason)
                outcomes.append((row[0], editor.add(row[1])))
            except BadEdit as error:
                rejected += 1
                say(f"{file}, line {row[0]}: {error}")
        if not outcomes and not rejected:
            raise click.ClickException(f"{file} holds no entities.")
        if rows.attributes:
            say(f"Kept as attributes: {', '.join(sorted(rows.attributes))}")
        if rows.ignored:
            say(f"Ignored fields: {', '.join(sorted(rows.ignored))}")
        if unknown := editor.unknown_related():
            say(f"Related, but not in the KB ({len(unknown)}): {'; '.join(unknown[:10])}")
    show_outcomes(outcomes, rejected)
    if dry_run:
        say("This was a dry run: nothing has changed.")
    sys.exit(1 if rejected else 0)


@click.command()
@click.argument("entities", nargs=-1, required=True)
@_destination_options
def remove(entities: tuple[str, ...], **destination: Any) -> None:
    """Remove entities, each given by id or title. `kb add` brings one back.

    An id that was attached to an entity is taken off it, and the entity stays.
    """
    with _editing(**destination) as editor:
        ids = [
            entity
            if editor.is_attached(entity)
            else _find(editor, entity, destination["connection"])
            for entity in entities
        ]
        for public_id in ids:
            editor.remove(public_id)
    say(f"Removed {', '.join(ids)}")


@click.command()
@click.argument("name")
@click.argument("entity", required=False)
@click.option("--undo", is_flag=True, help="Lift this block.")
@_destination_options
def block(name: str, entity: str | None, undo: bool, **destination: Any) -> None:
    """Never link NAME to ENTITY (an id or title), or to anything if none is given."""
    from streamlink.kb.edits.log import ANY_ENTITY

    with _editing(**destination) as editor:
        public_id = _find(editor, entity, destination["connection"]) if entity else ANY_ENTITY
        editor.block(name, public_id, undo=undo)
    say(f"{'Unblocked' if undo else 'Blocked'} {name!r} for {public_id if entity else 'all'}")


def _find(editor: "Editor", entity: str, connection: "Connection | None") -> str:
    """Workers may know an id that this copy of the KB does not."""
    from streamlink.kb.edits.editor import BadEdit

    try:
        return editor.find(entity)
    except BadEdit:
        if connection is None:
            raise
        say(f"This copy of the KB has no {entity!r}, so it goes to the workers as an id.")
        return entity


@contextlib.contextmanager
def _editing(
    kb: str, connection: "Connection | None", edits_topic: str, dry_run: bool = False
) -> Iterator["Editor"]:
    """Publishes and saves the edits that the `with` block collects."""
    from streamlink.kb.edits.editor import Editor
    from streamlink.kb.starter.build import STARTER, UNCHANGEABLE
    from streamlink.kb.store import KnowledgeBase

    if kb == STARTER and not connection and not dry_run:
        raise click.UsageError(UNCHANGEABLE)
    with KnowledgeBase.open(kb) as opened:
        editor = Editor(opened, resend=connection is not None)
        yield editor
    if dry_run:
        return
    from streamlink.stream.kafka.topics import Topics
    from streamlink.stream.kb_edits import store_edits

    group = (connection, Topics(kb_edits=edits_topic)) if connection else None
    if not store_edits(kb, editor.edits, group):
        say(f"{kb} is read-only, so only the workers have this change.")
