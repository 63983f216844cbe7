"""Turns what a user asks for into edits, checked against the KB as it stands."""

import re
import time
from typing import Any, Literal

import msgspec

from streamlink.kb.edits.log import ANY_ENTITY, Action, Edit
from streamlink.kb.entries import QID_PATTERN, Entry
from streamlink.kb.store import KnowledgeBase
from streamlink.kb.titles import wiki_id
from streamlink.text.name_key import name_key
from streamlink.values.errors import StreamlinkError

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_NAMING_FIELDS = {"id", "qid", "title", "aliases"}


class BadEdit(StreamlinkError):
    pass


class Editor:
    """Gathers `edits`. It changes nothing until the caller saves or publishes them."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.edits: list[Edit] = []
        self._kb = kb
        self._version = max(time.time_ns() // 1000, kb.edits + 1)
        self._entries = {edit.id: edit.entry for edit in kb.standing_edits if edit.entry}
        self._put: dict[str, Entry] = {}

    def add(self, fields: dict[str, Any]) -> Literal["added", "updated"]:
        """A row with only names adds aliases to an existing entity. Any other sets its fields."""
        public_id, title = self._identify(fields)
        old = self._entries.get(public_id)
        own_fields = msgspec.to_builtins(old) if old else {}
        entry = _validate({"title": title, **own_fields, **fields, "id": public_id})
        is_known = old is not None or self._kb.base.number_of(public_id) is not None
        if not old and re.fullmatch(QID_PATTERN, public_id):
            entry = msgspec.structs.replace(entry, qid=public_id)
        is_live = old is not None or self._kb.number_of(public_id) is not None
        is_renamed = old is not None and (old.title, old.qid) != (entry.title, entry.qid)
        if is_live and fields.keys() <= _NAMING_FIELDS and not is_renamed:
            names = [fields["title"]] if fields.get("title", title) != title else []
            for alias in (*names, *fields.get("aliases", ())):
                self._edit("alias", public_id, name=alias)
        else:
            if self._put.setdefault(public_id, entry) != entry:
                raise BadEdit(f"an earlier row describes {public_id} too; give each its own id")
            self._entries[public_id] = entry
            self._edit("put", public_id, entry=entry)
        return "updated" if is_known else "added"

    def _identify(self, fields: dict[str, Any]) -> tuple[str, str | None]:
        """The id that a row is about, and the title that this id has so far."""
        given = _validate({"title": "any", **fields})
        public_id = given.id or given.qid
        if not public_id:
            if "title" not in fields:
                raise BadEdit("it has no title")
            public_id = wiki_id("user", given.title)
            # A row that has an article's title but describes its own entity is a new entity.
            number = self._kb.number_of_title(given.title)
            if number and public_id not in self._entries:
                is_own = (found := self._kb.entity(number).id) in self._entries
                public_id = found if is_own or fields.keys() <= _NAMING_FIELDS else public_id
        if entry := self._entries.get(public_id):
            return public_id, entry.title
        if number := self._kb.number_of(public_id) or self._kb.base.number_of(public_id):
            entity = self._kb.entity(number)
            return entity.id, entity.title
        if "title" not in fields:
            raise BadEdit(f"the KB has no {public_id}, and a new entity needs a title")
        return public_id, None

    def unknown_related(self) -> list[str]:
        """The `related` values of the added rows that match no entity, old or added."""
        entries = self._put.values()
        added = {name for entry in entries for name in (entry.id, entry.qid, entry.title)}
        related = {name for entry in entries for name in entry.related}
        return sorted(name for name in related - added if not self._kb.find(name))

    def find(self, id_or_title: str) -> str:
        number = self._kb.find(id_or_title)
        if number is None:
            raise BadEdit(
                f"The KB has no entity with the id or title {id_or_title!r}. "
                "`streamlink kb lookup NAME` shows ids."
            )
        return self._kb.entity(number).id

    def remove(self, public_id: str) -> None:
        self._edit("remove", public_id)

    def block(self, name: str, public_id: str = ANY_ENTITY, *, undo: bool = False) -> None:
        _require_words(name)
        self._edit("unblock" if undo else "block", public_id, name=name)

    def _edit(self, action: Action, public_id: str, **content: Any) -> None:
        edit = Edit(version=self._version + len(self.edits), action=action, id=public_id, **content)
        try:  # what cannot be read back must never be stored
            self.edits.append(msgspec.json.decode(msgspec.json.encode(edit), type=Edit))
        except (msgspec.ValidationError, UnicodeError) as error:
            raise BadEdit(str(error)) from None


def _validate(fields: dict[str, Any]) -> Entry:
    try:
        entry = msgspec.convert(fields, Entry)
        msgspec.json.encode(entry)
    except (msgspec.ValidationError, UnicodeError) as error:
        hint = "; use PER, ORG, LOC or MISC" if "$.type" in str(error) else ""
        raise BadEdit(str(error).replace("`$.", "`") + hint) from None
    if entry.id == ANY_ENTITY:
        raise BadEdit(f"{ANY_ENTITY!r} cannot be an id")
    for name in (entry.title, *entry.aliases):
        _require_words(name)
    if _CONTROL.search(text := " ".join((entry.id or "", entry.title, *entry.aliases))):
        raise BadEdit(f"an id or a name holds a control character: {text.strip()[:80]!r}")
    return entry


def _require_words(name: str) -> None:
    if not name_key(name):
        raise BadEdit(f"the name {name!r} has no letter or digit, so no text could match it")
