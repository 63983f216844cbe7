"""Turns what a user asks for into edits, checked against the KB as it stands."""

import re
import time
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from streamlink.kb.edits.log import ANY_ENTITY, DECISION_FORMAT, Action, Edit
from streamlink.kb.entries import NEW, QID_PATTERN, USER_WIKI, Entry
from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.kb.titles import wiki_id
from streamlink.text.name_key import name_key
from streamlink.values.errors import StreamlinkError

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_NAMING_FIELDS = {"id", "qid", "title", "aliases"}
_EXPORT_FIELDS = {"id", "qid", "ticker", "attributes"}


class BadEdit(StreamlinkError):
    pass


class RowOutcome(NamedTuple):
    """What `Editor.add` made of a row."""

    result: Literal["added", "attached", "updated", "unchanged", "doubtful"]
    id: str
    title: str
    # The id and title of the entity that it is attached to, or of those that it may be.
    # For an added row, they are its namesakes.
    entities: tuple[tuple[str, str], ...] = ()


class Editor:
    """Gathers `edits`. It changes nothing until the caller saves or publishes them.

    With `resend`, a row that this KB already has is an edit too, since workers may lack it.
    """

    def __init__(self, kb: KnowledgeBase, *, resend: bool = False) -> None:
        self.edits: list[Edit] = []
        self._kb = kb
        self._resend = resend
        self._version = max(time.time_ns() // 1000, kb.edits + 1)
        self._entries = {edit.id: edit.entry for edit in kb.standing_edits if edit.entry}
        self._aliases = {(e.id, e.name) for e in kb.standing_edits if e.action == "alias"}
        self._qid_owners = {
            entry.qid: public_id
            for public_id, entry in self._entries.items()
            if entry.qid and not entry.match
        }
        self._put: dict[str, Entry] = {}
        self._new_by_name: dict[tuple[object, ...], Entry] = {}

    def add(self, fields: dict[str, Any]) -> RowOutcome:
        """A row with only names adds aliases to an existing entity. Any other sets its fields."""
        public_id, title = self._identify(fields)
        old = self._entries.get(public_id)
        own_fields = msgspec.to_builtins(old) if old else {}
        attributes = {**own_fields.get("attributes", {}), **fields.get("attributes", {})}
        entry = _validate(
            {"title": title, **own_fields, **fields, "id": public_id, "attributes": attributes}
        )
        if not old and re.fullmatch(QID_PATTERN, public_id):
            entry = replace(entry, qid=public_id)
        is_known = old is not None or self._kb.base.number_of(public_id) is not None
        is_live = public_id in self._put or self._kb.number_of(public_id) is not None
        is_renamed = old is not None and (old.title, old.qid) != (entry.title, entry.qid)
        if is_live and fields.keys() <= _NAMING_FIELDS and not is_renamed:
            names = [fields["title"]] if fields.get("title", title) != title else []
            changed = self._add_aliases(public_id, [*names, *fields.get("aliases", ())])
            return RowOutcome("updated" if changed else "unchanged", public_id, entry.title)

        target = None
        doubtful: tuple[tuple[str, str], ...] = ()
        if "match" in fields:
            target = self._chosen_match(public_id, fields["match"])
            entry = replace(entry, match=target and target[0])
        elif not is_known or (old and old.match and is_renamed):
            target, doubtful = self._find_match(entry)
            # A row with an article's exact title and a description of its own adds a namesake,
            # unless its other fields show that it was exported from a list.
            is_described = "description" in fields and fields.keys().isdisjoint(_EXPORT_FIELDS)
            if doubtful and not (is_described and self._kb.find(entry.title)):
                return RowOutcome("doubtful", public_id, entry.title, doubtful)
            # The first id that comes with an entity's QID becomes that entity's id.
            takes_over = (
                entry.qid
                and self._kb.base.number_of(entry.qid)
                and self._qid_owners.setdefault(entry.qid, public_id) == public_id
            )
            entry = replace(entry, match=target[0] if target and not takes_over else None)

        if self._put.setdefault(public_id, entry) != entry:
            raise BadEdit(f"an earlier row describes {public_id} too; give each its own id")
        self._entries[public_id] = entry
        is_unchanged = is_live and entry == old
        if self._resend or not is_unchanged:
            self._edit("put", public_id, entry=entry)
        if is_unchanged:
            return RowOutcome("unchanged", public_id, entry.title)
        if target:
            return RowOutcome("attached", public_id, entry.title, (target,))
        return RowOutcome("updated" if is_known else "added", public_id, entry.title, doubtful)

    def _add_aliases(self, public_id: str, aliases: list[str]) -> bool:
        """Returns whether any was new."""
        listed = entry.aliases if (entry := self._entries.get(public_id)) else ()
        new = [a for a in aliases if a not in listed and (public_id, a) not in self._aliases]
        for alias in aliases if self._resend else new:
            self._edit("alias", public_id, name=alias)
        if self._resend and entry and public_id not in self._put:
            self._edit("put", public_id, entry=entry)
        return bool(new)

    def _chosen_match(self, public_id: str, chosen: str) -> tuple[str, str] | None:
        """The id and title of the entity that a row's `match` names."""
        if chosen.casefold() == NEW:
            return None
        if earlier := self._put.get(chosen):
            target = earlier.match or chosen, earlier.title
        elif number := self._kb.find(chosen):
            target = self._reference(self._kb.entity(number))
        else:
            raise BadEdit(
                f"match {chosen!r} is no id or title in the KB; "
                f"`streamlink kb lookup NAME` shows ids, and `{NEW}` adds an entity"
            )
        if self._kb.base.number_of(public_id):
            raise BadEdit(
                f"{public_id} is an entity of the KB; give `match` a row with your own id"
            )
        return None if target[0] == public_id else target

    def _find_match(
        self, entry: Entry
    ) -> tuple[tuple[str, str] | None, tuple[tuple[str, str], ...]]:
        """The entity that a row surely is, or else those that it may be."""
        from streamlink.kb.edits.matching import core_name, match  # numba loads slowly

        if entry.qid and (number := self._kb.number_of(entry.qid)):
            return self._reference(self._kb.entity(number)), ()
        # The KB lacks this file's earlier rows, so duplicates within the file are found here.
        about = entry.description.casefold() or (entry.id if entry.stated_type != "ORG" else "")
        sameness = (core_name(entry), entry.stated_type, about, entry.ticker)
        if twin := self._new_by_name.get(key := (entry.qid,) if entry.qid else sameness):
            return (twin.id or "", twin.title), ()
        found = match(self._kb, entry)
        if found.entity:
            return self._reference(found.entity), ()
        if not found.doubtful:
            self._new_by_name[key] = entry
        return None, tuple(map(self._reference, found.doubtful))

    def _reference(self, entity: Entity) -> tuple[str, str]:
        """A QID is preferred, since it outlasts a user's id for the entity."""
        has_qid = entity.qid and self._kb.base.number_of(entity.qid)
        return entity.qid if entity.qid and has_qid else entity.id, entity.title

    def _identify(self, fields: dict[str, Any]) -> tuple[str, str | None]:
        """The id that a row is about, and the title that this id has so far."""
        given = _validate({"title": "any", **fields})
        public_id = given.id or given.qid
        if not public_id:
            if "title" not in fields:
                raise BadEdit("it has no title")
            public_id = wiki_id(USER_WIKI, given.title)
            number = self._kb.number_of_title(given.title)
            if number and public_id not in self._entries and not given.match:
                is_own = (found := self._kb.entity(number).id) in self._entries
                public_id = found if is_own or fields.keys() <= _NAMING_FIELDS else public_id
        if entry := self._entries.get(public_id):
            return public_id, entry.title
        if number := self._kb.number_of(public_id) or self._kb.base.number_of(public_id):
            entity = self._kb.entity(number)
            return entity.id, entity.title
        if (named := given.match or given.qid) and (number := self._kb.find(named)):
            return public_id, self._kb.entity(number).title
        if "title" not in fields:
            raise BadEdit(f"the KB has no {named or public_id}, and a new entity needs a title")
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

    def is_attached(self, public_id: str) -> bool:
        """Removing such an id takes it off its entity, and leaves the entity."""
        return (entry := self._entries.get(public_id)) is not None and entry.match is not None

    def remove(self, public_id: str) -> None:
        if self.is_attached(public_id) and (number := self._kb.number_of(public_id)):
            self._pass_on_corrections(public_id, self._kb.entity(number))
        self._edit("remove", public_id)

    def _pass_on_corrections(self, public_id: str, entity: Entity) -> None:
        """Once the id is removed, nothing else tells which entity it stood for."""
        heir = self._kb.ref(entity)
        for corrections in self._kb.decisions.corrections.values():
            for each in corrections.values():
                if each.target == public_id != entity.id:
                    decision = replace(each, target=entity.id, entity=heir)
                    self._edit("decide", ANY_ENTITY, format=DECISION_FORMAT, decision=decision)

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
