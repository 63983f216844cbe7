"""Runs the release's commands in the current folder."""

import subprocess
import sys
from pathlib import Path

import orjson
from tests.support.workers import STREAMLINK

PATCHED = (sys.executable, "-m", "tests.released.making.patched_release")


def run(*arguments, program=STREAMLINK, status=0) -> bytes:
    print("streamlink", *arguments, flush=True)
    done = subprocess.run([*program, *map(str, arguments)], stdout=subprocess.PIPE)
    assert done.returncode == status, f"It ended with status {done.returncode}."
    return done.stdout


def write_lines(file: Path, records) -> Path:
    file.write_bytes(b"".join(orjson.dumps(record) + b"\n" for record in records))
    return file


def edit_kb(entities, edits, scratch: Path, *destination) -> None:
    run("kb", "add", write_lines(scratch / "entities.jsonl", entities), *destination)
    for edit in edits:
        run("kb", *edit, *destination)
