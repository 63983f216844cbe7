"""Fetches a wiki's newest dump, after checking that the build will fit on the disk."""

import shutil
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from kb_builder.download.mirror import CONNECTIONS, DownloadError, Mirror, RemoteFile, partial_file
from kb_builder.download.runs import newest_dump
from kb_builder.resources import ProgressCallback

BUILD_SPACE = 2  # the tables and the KB together, in sizes of the compressed dump
CHOSEN_DUMP = "chosen-dump.json"  # in the work folder, which a finished build deletes


class _Choice(msgspec.Struct):
    format: Literal[1]
    wiki: str
    files: list[RemoteFile]


@dataclass(frozen=True)
class Wiki:
    name: str
    mirror: str
    contact: str | None = None
    keep_in: Path | None = None

    def fetch(self, work: Path, progress: ProgressCallback) -> list[Path]:
        folder = self.keep_in or work / "download"
        with closing(Mirror(self.mirror, self.contact)) as mirror:
            if files := self._unfinished(mirror, folder, work):
                progress(f"Resuming with the dump in {files[0].path.rpartition('/')[0]}", 0, 0)
            else:
                progress(f"Looking for the newest dump of {self.name}", 0, 0)
                files = newest_dump(mirror, self.name)
            folder.mkdir(parents=True, exist_ok=True)
            if not self.keep_in:
                _remove_others(folder, files)
            _check_space(files, folder, work)
            (work / CHOSEN_DUMP).write_bytes(msgspec.json.encode(_Choice(1, self.name, files)))
            _download(mirror, files, folder, progress)
        return [folder / file.name for file in files]

    def _unfinished(self, mirror: Mirror, folder: Path, work: Path) -> list[RemoteFile]:
        """The files that an interrupted build chose, while the rest of them can still be had."""
        try:
            choice = msgspec.json.decode((work / CHOSEN_DUMP).read_bytes(), type=_Choice)
        except (FileNotFoundError, msgspec.DecodeError):
            return []
        missing = (file.path for file in choice.files if not (folder / file.name).exists())
        return choice.files if choice.wiki == self.name and all(map(mirror.has, missing)) else []


def _remove_others(folder: Path, files: list[RemoteFile]) -> None:
    """Deletes the files of an older dump that an abandoned build left behind."""
    wanted = {path for file in files for path in (folder / file.name, partial_file(folder, file))}
    for other in set(folder.iterdir()) - wanted:
        other.unlink()


def _fetched(files: list[RemoteFile], folder: Path) -> int:
    size = 0
    for file in files:
        for path in (folder / file.name, partial_file(folder, file)):
            with suppress(FileNotFoundError):
                size += path.stat().st_size
                break
    return size


def _check_space(files: list[RemoteFile], folder: Path, work: Path) -> None:
    size = sum(file.size for file in files)
    built = sum(file.stat().st_size for file in work.glob("tables-*/**/*"))
    needed = Counter({folder.stat().st_dev: size - _fetched(files, folder)})
    needed[work.stat().st_dev] += max(0, BUILD_SPACE * size - built)
    for place in (work, folder):
        need, free = needed[place.stat().st_dev], shutil.disk_usage(place).free
        if free < need:
            raise DownloadError(
                f"The build needs about {need / 1e9:.1f} GB in {place}, "
                f"which has {free / 1e9:.1f} GB free. Free some, or choose another disk."
            )


def _download(
    mirror: Mirror, files: list[RemoteFile], folder: Path, progress: ProgressCallback
) -> None:
    total = sum(file.size for file in files)
    missing = [file for file in files if not (folder / file.name).exists()]
    with ThreadPoolExecutor(CONNECTIONS) as threads:
        pending = {threads.submit(mirror.download, file, folder) for file in missing}
        try:
            while pending:
                progress(f"Downloading {total / 1e9:.1f} GB", _fetched(files, folder), total)
                done, pending = wait(pending, 0.5, FIRST_EXCEPTION)
                for download in done:
                    download.result()
        finally:
            mirror.stop()
