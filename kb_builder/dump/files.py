"""Finds the shards and the page_props file of a dump among files and folders."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kb_builder.dump.site import Site, read_site
from streamlink.values.errors import StreamlinkError

_SHARD = re.compile(r"\.xml(-p\d+p\d+)?(\.bz2|\.gz)?$")
_PAGE_PROPS = re.compile(r"page_props.*\.sql(\.bz2|\.gz)?$")
_DATE = re.compile(r"-(20\d\d)-?(\d\d)-?(\d\d)-")


@dataclass(frozen=True)
class Dump:
    site: Site
    shards: list[Path]
    page_props: Path | None

    @property
    def size(self) -> int:
        return sum(shard.stat().st_size for shard in self.shards)

    @property
    def name(self) -> str:
        """Such as "enwiki-20260301"."""
        date = _DATE.search(self.shards[-1].name)
        return f"{self.site.wiki}-{''.join(date.groups())}" if date else self.site.wiki


def find_dump(sources: Iterable[Path]) -> Dump:
    files = sorted(
        {file.absolute() for path in sources for file in _files(path)}, key=_natural_order
    )
    page_props = [file for file in files if _PAGE_PROPS.search(file.name)]
    shards = [file for file in files if file not in page_props]
    if not shards:
        raise StreamlinkError("Found no MediaWiki export (*.xml, *.xml.bz2 or *.xml.gz).")
    sites = [read_site(shard) for shard in shards]
    _require_one("wikis", {site.wiki for site in sites})
    _require_one("page_props files", {str(file) for file in page_props})
    return Dump(sites[0], shards, page_props[0] if page_props else None)


def fingerprint(file: Path) -> str:
    status = file.stat()
    return f"{file.name} {status.st_size} {status.st_mtime_ns}"


def _natural_order(file: Path) -> list[str | int]:
    """Sorts "p9" before "p10"."""
    pieces = re.split("([0-9]+)", f"{file.name}/{file.parent}")
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        file
        for file in path.rglob("[!.]*")
        if file.is_file() and (_SHARD.search(file.name) or _PAGE_PROPS.search(file.name))
    ]


def _require_one(what: str, found: set[str]) -> None:
    if len(found) > 1:
        raise StreamlinkError(
            f"The sources hold several {what}: {', '.join(sorted(found))}. Name the files of one."
        )
