"""Writes a model folder whole, or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlink.linking.ranking.ranker import MODEL_FILES
from streamlink.values.errors import StreamlinkError


@contextmanager
def new_model_folder(out: Path) -> Iterator[Path]:
    """Gives a folder to fill. It takes the place of `out` only if training succeeds."""
    if out.exists() and {path.name for path in out.iterdir()} - MODEL_FILES:
        raise StreamlinkError(f"{out} holds other files than a model's. Choose another --out.")
    with TemporaryDirectory() as staged:
        yield Path(staged)
        out.mkdir(parents=True, exist_ok=True)
        for name in MODEL_FILES:
            (out / name).unlink(missing_ok=True)
        for path in Path(staged).iterdir():
            shutil.move(path, out)
