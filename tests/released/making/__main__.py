"""Makes the fixtures. It must import the release: see the README for the command."""

import os
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

import streamlink
from tests.released.archive import ARCHIVE
from tests.released.making import files, kafka

RELEASE = "e79a067"
_LOGS_AND_LOCKS = re.compile(r"LOG(\.old.*)?|LOCK|\..*\.lock")


def main():
    checkout = Path(streamlink.__file__).parents[1]
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=checkout, text=True)
    if not commit.startswith(RELEASE):
        raise SystemExit(f"{checkout} is at {commit[:7]}. Put {RELEASE} first on PYTHONPATH.")
    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as scratch:
        os.chdir(made)  # the commands get relative paths, so none of this machine is stored
        files.make_all(Path(scratch))
        kafka.make_all(Path(scratch))
        _pack(local_paths=[made, scratch, str(checkout)])


def _pack(local_paths):
    kept = [
        path
        for path in sorted(Path().rglob("*"))
        if path.is_file() and not _LOGS_AND_LOCKS.fullmatch(path.name)
    ]
    for path in kept:
        content = path.read_bytes()
        assert not any(local.encode() in content for local in local_paths), f"{path} holds a path"
    with tarfile.open(ARCHIVE, "w:xz") as archive:
        for path in kept:
            archive.add(path, filter=_anonymous)


def _anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    main()
