"""Users' changes to a KB. Of the edits with one key the newest wins, in any order of arrival."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from streamlink.kb.entries import Entry, ShortText
from streamlink.kb.storage.folder import FORMAT, decode_stored, locked
from streamlink.text.name_key import name_key
from streamlink.values.decisions import EditorDecision
from streamlink.values.files import replace_file

ANY_ENTITY = "*"
DECISION_FORMAT = 2  # the other edits stay readable for a release that has no decisions

Action = Literal["put", "remove", "alias", "block", "unblock", "decide"]


class Edit(msgspec.Struct, kw_only=True, frozen=True):
    format: int = FORMAT
    version: Annotated[int, msgspec.Meta(ge=0, lt=1 << 53)]  # microseconds since 1970
    action: Action
    id: ShortText  # of the entity; a block may name ANY_ENTITY
    name: ShortText | None = None
    entry: Entry | None = None
    decision: EditorDecision | None = None

    def __post_init__(self) -> None:
        if (self.action == "put") != bool(self.entry):
            raise ValueError("an entry goes with the action `put`")
        if (self.action == "decide") != bool(self.decision):
            raise ValueError("a decision goes with the action `decide`")
        if (self.action in ("put", "remove", "decide")) == bool(self.name):
            raise ValueError("a name goes with the actions `alias`, `block` and `unblock`")

    @property
    def key(self) -> str:
        """What the edit is about, and its key on a compacted topic."""
        if self.decision is not None:
            return self.decision.key
        if self.name is None:
            return f"entity:{self.id}"
        return f"{'alias' if self.action == 'alias' else 'block'}:{name_key(self.name)}:{self.id}"


def encode_edit(edit: Edit) -> bytes:
    return msgspec.json.encode(edit)


def decode_edit(data: bytes, what: str = "A KB edit") -> Edit:
    return decode_stored(data, Edit, what, DECISION_FORMAT)


def read_edits(file: Path) -> list[Edit]:
    if not file.exists():
        return []
    lines = enumerate(file.read_bytes().splitlines(), 1)
    return [decode_edit(line, f"Line {number} of {file}") for number, line in lines if line]


def newest(edits: Iterable[Edit]) -> list[Edit]:
    """The newest edit of each key, ordered from oldest to newest."""
    by_key: dict[str, Edit] = {}
    for edit in edits:
        other = by_key.setdefault(key := edit.key, edit)
        if other is not edit and _rank(edit) > _rank(other):
            by_key[key] = edit
    return sorted(by_key.values(), key=lambda edit: (edit.version, edit.id, edit.action))


def _rank(edit: Edit) -> tuple[int, bytes]:
    return edit.version, encode_edit(edit)


def save_edits(file: Path, edits: Iterable[Edit]) -> bool:
    """Merges edits into a file, all or none, and tells whether that changed it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with locked(file.with_name(f".{file.name}.lock")):
        before = read_edits(file)
        after = newest([*before, *edits])
        if after != before:
            replace_file(file, b"".join(encode_edit(edit) + b"\n" for edit in after))
    return after != before
