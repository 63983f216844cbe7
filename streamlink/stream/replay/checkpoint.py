"""How far a replay has got, kept in its state folder."""

from hashlib import blake2b
from pathlib import Path

import msgspec

from streamlink.stream.replay.sources import Position
from streamlink.values.errors import StreamlinkError
from streamlink.values.files import replace_file
from streamlink.values.formats import decode_versioned

FORMAT = 1
_FILE = "replay.json"


class ReplayCheckpoint(msgspec.Struct, kw_only=True):
    """Everything before `position` has been confirmed by the broker, and is in the saved memory."""

    format: int = FORMAT
    replay: str  # what `replay_name` gave
    began: float
    position: Position
    rejected: bool = False


def replay_name(*identity: str) -> str:
    return blake2b(repr(identity).encode(), digest_size=12).hexdigest()


def load_checkpoint(folder: Path, replay: str) -> ReplayCheckpoint | None:
    """None unless the folder holds an unfinished run of that very replay."""
    file = folder / _FILE
    if not file.exists():
        return None
    try:
        checkpoint = decode_versioned(
            file.read_bytes(), ReplayCheckpoint, what=str(file), known=FORMAT
        )
    except msgspec.DecodeError as error:
        raise StreamlinkError(f"{file} is damaged. Delete it to replay from the start.") from error
    return checkpoint if checkpoint.replay == replay else None


def save_checkpoint(folder: Path, checkpoint: ReplayCheckpoint) -> None:
    replace_file(folder / _FILE, msgspec.json.encode(checkpoint))


def forget_checkpoint(folder: Path) -> None:
    (folder / _FILE).unlink(missing_ok=True)
