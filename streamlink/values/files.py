"""Writing a file so that a crash never leaves half of it."""

import os
import uuid
from pathlib import Path


def replace_file(file: Path, data: bytes) -> None:
    """Readers see the old content or the new, even after a crash."""
    draft = file.with_name(f".{file.name}.{uuid.uuid4().hex}")
    try:
        draft.write_bytes(data)
        sync(draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    sync(file.parent)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
