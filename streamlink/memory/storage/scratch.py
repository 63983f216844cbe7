"""A temporary folder that does not outlive its process for long, even after `kill -9`."""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from pathlib import Path

_PREFIX = "streamlink-spilled-rows-"
_SETTLING_SECONDS = 60  # a folder this new may not be locked yet


class Scratch:
    """It is locked while in use. Making one removes the user's unlocked ones."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix=_PREFIX)
        self.path = Path(self._folder.name)
        self._lock = os.open(self.path, os.O_RDONLY)
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        for other in self.path.parent.glob(f"{_PREFIX}*"):
            with contextlib.suppress(OSError):  # in use, or gone meanwhile
                _remove_if_abandoned(other)

    def close(self) -> None:
        self._folder.cleanup()
        os.close(self._lock)


def _remove_if_abandoned(folder: Path) -> None:
    lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        status = os.fstat(lock)
        if status.st_uid == os.getuid() and time.time() - status.st_mtime > _SETTLING_SECONDS:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder)
    finally:
        os.close(lock)
