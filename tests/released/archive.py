"""Unpacks the fixtures, and runs today's commands on them."""

import json
import subprocess
import tarfile
from pathlib import Path

from tests.support.programs import user_environment
from tests.support.stream.workers import STREAMLINK

ARCHIVE = Path(__file__).with_name("0.1.0.tar.xz")


def unpack(folder: Path) -> Path:
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(folder, filter="data")
    return folder


def json_lines(text: str) -> list[dict]:
    return [json.loads(line) for line in text.splitlines()]


def read_lines(file: Path) -> list[dict]:
    return json_lines(file.read_text())


def run_in(folder: Path, *arguments: object, articles=()) -> subprocess.CompletedProcess:
    """Runs a `streamlink` command that must succeed, with `articles` as its standard input."""
    done = subprocess.run(
        [*STREAMLINK, *map(str, arguments)],
        cwd=folder,
        env=user_environment(),
        input="".join(json.dumps(article) + "\n" for article in articles),
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.returncode == 0, done.stderr
    return done


def as_released(today, released):
    """`today` without the fields that `released` lacks, since records may gain fields."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: as_released(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(as_released, today, released))
    return today
