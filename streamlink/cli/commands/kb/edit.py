"""`streamlink kb add`, `remove` and `block`."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import EXISTING_FILE, kb_option
from streamlink.cli.options.inputs import encoding_option
from streamlink.cli.options.kafka import edits_topic_option, kafka_options

if TYPE_CHECKING:
    from streamlink.kb.edits.editor import Editor
    from streamlink.stream.connection import Connection


def _destination_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return kb_option(kafka_options(required=False)(edits_topic_option(command)))


@click.command()
@click.argument("file", type=EXISTING_FILE)
@encoding_option
@_destination_options
def add(file: Path, encoding: str | None, **destination: Any) -> None:
    """Add entities and aliases from JSON Lines or CSV.

    The fields are title, id, aliases, type, description, related, qid, url and popularity.
    A row that only names an entity of the KB adds its aliases to that entity.
    """
    from streamlink.kb.edits.editor import BadEdit
    from streamlink.kb.edits.entry_files import EntryFile
    from streamlink.text.json_records import BadLine

    outcomes: Counter[str] = Counter()
    rows = EntryFile(file, encoding)
    with _editing(**destination) as editor:
        for row in rows:
            try:
                if isinstance(row, BadLine):
                    raise BadEdit(row.reason)
                outcomes[editor.add(row[1])] += 1
            except BadEdit as error:
                outcomes["rejected"] += 1
                say(f"{file}, line {row[0]}: {error}")
        if not outcomes:
            raise click.ClickException(f"{file} holds no entities.")
        if rows.ignored:
            say(f"Ignored fields: {', '.join(sorted(rows.ignored))}")
        if unknown := list(editor.unknown_related()):
            say(f"Related, but not in the KB ({len(unknown)}): {'; '.join(unknown[:10])}")
    say(", ".join(f"{outcomes[kind]:,} {kind}" for kind in ("added", "updated", "rejected")))
    sys.exit(1 if outcomes["rejected"] else 0)


@click.command()
@click.argument("entities", nargs=-1, required=True)
@_destination_options
def remove(entities: tuple[str, ...], **destination: Any) -> None:
    """Remove entities, each given by id or title. `kb add` brings one back."""
    with _editing(**destination) as editor:
        ids = [_find(editor, entity, destination["connection"]) for entity in entities]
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
def _editing(kb: str, connection: "Connection | None", edits_topic: str) -> Iterator["Editor"]:
    """Publishes and saves the edits that the `with` block collects."""
    from streamlink.kb.edits.editor import Editor
    from streamlink.kb.edits.log import save_edits
    from streamlink.kb.starter.build import STARTER
    from streamlink.kb.storage.folder import KbFolder
    from streamlink.kb.store import KnowledgeBase

    if kb == STARTER and not connection:
        raise click.UsageError(
            "The bundled KB cannot be changed. Make your own from it with "
            "`streamlink kb build starter --out DIR`, then pass `--kb DIR`."
        )
    with KnowledgeBase.open(kb) as opened:
        editor = Editor(opened)
        yield editor
    if connection:
        from streamlink.stream.kafka.topics import Topics
        from streamlink.stream.kb_edits import publish_edits

        publish_edits(connection, Topics(kb_edits=edits_topic), editor.edits)
    if connection and (kb == STARTER or not os.access(kb, os.W_OK)):
        say(f"{kb} is read-only, so only the workers have this change.")
    else:
        save_edits(KbFolder(Path(kb)).edits, editor.edits)
