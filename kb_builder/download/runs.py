"""Wikimedia's two layouts: the classic dumps, and the monthly Content File Exports."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

import msgspec

from kb_builder.download.mirror import DownloadError, Mirror, RemoteFile

_EXPORTS = "other/mediawiki_content_current"
_RUN = re.compile(r'href="(?:[^"]*/)?(\d{4}-?\d\d-?\d\d)/?"')
_CHECKSUM = re.compile(r"^([0-9a-f]{64}) [ *](?:\./)?(\S+)\s*$", re.MULTILINE)
_FILE_NAME = re.compile(r"\w[\w.-]*")  # the server must not choose where we write
# An export also holds talk and user pages, which double its size. So it is chosen only when the
# classic dumps have stopped for this long.
_CLASSIC_HEAD_START = timedelta(days=70)
_ARTICLE_JOBS = ("articlesmultistreamdump", "articlesdump")


class _File(msgspec.Struct):
    size: int = 0
    sha1: str = ""


class _Job(msgspec.Struct):
    status: str
    files: dict[str, _File] = {}


class _Status(msgspec.Struct):
    jobs: dict[str, _Job] = {}


def newest_dump(mirror: Mirror, wiki: str) -> list[RemoteFile]:
    """The shards of the best finished run in either layout, then a page_props file."""
    classic = _runs(mirror, wiki)
    exports = _runs(mirror, f"{_EXPORTS}/{wiki}")
    dates = {run: _date(run) + _CLASSIC_HEAD_START for run in classic}
    dates |= {run: _date(run) for run in exports}
    for run in sorted(dates, key=dates.__getitem__, reverse=True):
        if run in exports:
            shards, props_runs = _export_shards(mirror, run), classic
        else:
            shards, props_runs = _job_files(mirror, run, *_ARTICLE_JOBS), [run]
        if shards and (props := next(_page_props(mirror, props_runs), None)):
            return [*shards, props]
    raise DownloadError(
        f"{mirror.url} has no complete dump of {wiki} with a page_props file. "
        "Check the wiki's name, or try another --mirror."
    )


def _runs(mirror: Mirror, folder: str) -> list[str]:
    """The folders of a wiki's runs, newest first."""
    dates = set(_RUN.findall(mirror.text(f"{folder}/") or ""))
    return [f"{folder}/{date}" for date in sorted(dates, reverse=True)]


def _date(run: str) -> date:
    try:
        return date.fromisoformat(run.rpartition("/")[2])
    except ValueError:
        return date.min


def _export_shards(mirror: Mirror, run: str) -> list[RemoteFile]:
    folder = f"{run}/xml/bzip2"
    return [
        RemoteFile(f"{folder}/{name}", mirror.size(f"{folder}/{name}"), "sha256", checksum)
        for checksum, name in _CHECKSUM.findall(mirror.text(f"{folder}/SHA256SUMS") or "")
        if _is_wanted(name)
    ]


def _page_props(mirror: Mirror, runs: list[str]) -> Iterator[RemoteFile]:
    for run in runs:
        yield from _job_files(mirror, run, "pagepropstable")


def _job_files(mirror: Mirror, run: str, *job_names: str) -> list[RemoteFile]:
    """The files of the first of these jobs that is done."""
    try:
        status = msgspec.json.decode(mirror.text(f"{run}/dumpstatus.json") or "{}", type=_Status)
    except msgspec.DecodeError:  # caught while it was being written
        return []
    for job in filter(None, map(status.jobs.get, job_names)):
        if job.status == "done":
            return [
                RemoteFile(f"{run}/{name}", file.size, "sha1", file.sha1)
                for name, file in job.files.items()
                if _is_wanted(name)
            ]
    return []


def _is_wanted(name: str) -> bool:
    if not _FILE_NAME.fullmatch(name):
        raise DownloadError(f"The mirror lists a file named {name!r}. Try another --mirror.")
    return ".xml" in name or ".sql" in name
