"""A KB folder: immutable generations, an atomic pointer to the current one, and users' edits."""

import contextlib
import fcntl
import shutil
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from streamlink.kb.records import KbInfo
from streamlink.values.errors import StreamlinkError
from streamlink.values.files import replace_file, sync
from streamlink.values.formats import Versioned, decode_versioned

FORMAT = 1
POINTER = "streamlink-kb.json"
GENERATIONS = "generations"
EDITS = "edits.jsonl"
INFO = "info.json"
DATABASE = "db"
MODEL = "model"
_BUILD_LOCK = ".build.lock"

Stored = TypeVar("Stored")


class _Pointer(Versioned):
    generation: str | None  # None until the first build ends


def decode_stored(data: bytes, kind: type[Stored], what: str, known: int = FORMAT) -> Stored:
    """Decodes JSON that carries a `format`, refusing a newer one."""
    try:
        return decode_versioned(data, kind, what=what, known=known)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise StreamlinkError(f"{what} is damaged: {error}.") from None


@contextlib.contextmanager
def locked(file: Path, *, wait: bool = True) -> Iterator[None]:
    """Holds a lock that dies with the process. Without `wait`, raises BlockingIOError if taken."""
    with file.open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


class KbFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pointer = path / POINTER
        self.edits = path / EDITS
        self.work = path / "build"  # kept after a failure, for the next build to resume from

    def current(self) -> Path | None:
        """The current generation's folder, or None before the first build ends."""
        if not self.pointer.is_file():
            raise StreamlinkError(
                f"{self.path} is not a KB. Make one with `streamlink kb build enwiki --out DIR`, "
                "or try `--kb starter`."
            )
        name = decode_stored(self.pointer.read_bytes(), _Pointer, str(self.pointer)).generation
        return self.path / GENERATIONS / name if name else None

    def hold_current(self) -> tuple[Path, BinaryIO]:
        """The current generation, which no build removes until the returned file is closed."""
        missing = None
        while (generation := self.current()) != missing and generation:
            with contextlib.suppress(FileNotFoundError):
                hold = (generation / INFO).open("rb")
                fcntl.flock(hold, fcntl.LOCK_SH)
                if (generation / INFO).exists():
                    return generation, hold
                hold.close()
            missing = generation  # a build may have replaced it just now
        raise StreamlinkError(
            f"The KB in {self.path} is not complete. Run its `streamlink kb build` again."
        )

    @contextlib.contextmanager
    def building(self, name: str | None = None) -> Iterator[Path]:
        """Gives an empty generation to fill, which becomes current unless the block raises."""
        is_new = not self.path.exists()
        self._claim()
        with contextlib.ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path / _BUILD_LOCK, wait=False))
            except BlockingIOError:
                raise StreamlinkError(f"Another build is running in {self.path}.") from None
            self._remove_unused()
            stack.callback(self._tidy, is_new)
            self.work.mkdir(exist_ok=True)
            generation = self.path / GENERATIONS / (name or _new_name())
            generation.mkdir(parents=True)
            yield generation
            self._switch_to(generation)
            shutil.rmtree(self.work, ignore_errors=True)

    def _claim(self) -> None:
        """Marks a new or empty folder as a KB, and refuses any other folder that is not one."""
        if self.pointer.is_file():
            self.current()
            return
        if self.path.exists() and (not self.path.is_dir() or self._holds_files()):
            raise StreamlinkError(
                f"{self.path} exists and is not a KB, so it was left alone. "
                "Choose a new or empty folder."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        replace_file(self.pointer, msgspec.json.encode(_Pointer(FORMAT, None)))

    def _holds_files(self) -> bool:
        return any(entry.name != "lost+found" for entry in self.path.iterdir())

    def _switch_to(self, generation: Path) -> None:
        for path in (*generation.rglob("*"), generation, generation.parent):
            sync(path)
        replace_file(self.pointer, msgspec.json.encode(_Pointer(FORMAT, generation.name)))

    def _tidy(self, is_new: bool) -> None:
        """Removes unused generations, and all of a failed first build with no work to resume."""
        self._remove_unused()
        if any(file.is_file() for file in self.work.rglob("*")):
            return
        shutil.rmtree(self.work, ignore_errors=True)
        if self.current() is None:
            shutil.rmtree(self.path / GENERATIONS, ignore_errors=True)
            (self.path / _BUILD_LOCK).unlink()
            self.pointer.unlink()
            if is_new and not self._holds_files():
                self.path.rmdir()

    def _remove_unused(self) -> None:
        """Deletes every generation but the current one and those that a process holds."""
        for generation in set(self.path.glob(f"{GENERATIONS}/*")) - {self.current()}:
            with contextlib.suppress(BlockingIOError), locked(generation / INFO, wait=False):
                shutil.rmtree(generation)


def _new_name() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:6]}"


def write_info(generation: Path, info: KbInfo) -> None:
    (generation / INFO).write_bytes(msgspec.json.format(msgspec.json.encode(info)))


def read_info(generation: Path) -> KbInfo:
    return decode_stored((generation / INFO).read_bytes(), KbInfo, str(generation / INFO))
