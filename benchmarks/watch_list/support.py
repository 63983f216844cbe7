"""A KB to edit, without a copy of its database."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_kb(kb):
    with tempfile.TemporaryDirectory() as temporary:
        (folder := Path(temporary) / "kb").mkdir()
        shutil.copy(Path(kb) / "streamlink-kb.json", folder)
        (folder / "generations").symlink_to((Path(kb) / "generations").resolve())
        yield folder
