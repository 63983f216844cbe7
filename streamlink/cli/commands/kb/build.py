"""`streamlink kb build`."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from streamlink.cli.display.progress import showing_progress
from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import ANY_FOLDER, option

if TYPE_CHECKING:
    from kb_builder.dump.files import Dump
    from kb_builder.resources import ProgressCallback

_WIKI_NAME = re.compile(r"[a-z][a-z_]*wiki")
_SIZE = re.compile(r"(\d+(?:\.\d+)?) ?(?:([MG])i?B?)?", re.IGNORECASE)


def _bytes(_: click.Context, __: click.Parameter, size: str) -> int:
    if found := _SIZE.fullmatch(size):
        count = int(float(found[1]) * 2 ** (20 if found[2] in ("m", "M") else 30))
        if 1 << 30 <= count < 1 << 44:
            return count
    raise click.BadParameter(f"{size!r} is not a size of 1GB or more, such as 8GB or 1500MB")


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@option("--out", type=click.Path(path_type=Path), required=True, help="The KB's folder.")
@option("--memory", default="8GB", callback=_bytes, help="The most that all processes may use.")
@option("--jobs", type=click.IntRange(1), help="Cores to use. Default: all.")
@option("--no-fit", is_flag=True, help="Use the shipped ranker; fit none to this KB.")
@option("--language-model", is_flag=True, help="Also count names for the HIT paper's ranker.")
@option("--mirror", metavar="URL", default="https://dumps.wikimedia.org", help="Where dumps are.")
@option("--contact", help="Your email or URL, which Wikimedia asks for in the User-Agent.")
@option(
    "--downloads",
    type=ANY_FOLDER,
    help="Keep the dump in this folder. Default: delete it after the build.",
)
def build(
    sources: tuple[str, ...],
    out: Path,
    memory: int,
    jobs: int | None,
    no_fit: bool,
    language_model: bool,
    mirror: str,
    contact: str | None,
    downloads: Path | None,
) -> None:
    """Build a KB, or replace one and keep its edits. Run it again to resume.

    SOURCE is a wiki's name (enwiki, simplewiki), dump files, a folder of them, or `starter`
    for a copy of the bundled KB that you can add to.
    """
    from streamlink.kb.starter.build import STARTER, build_from_entries, starter_entries

    if sources == (STARTER,):
        info = build_from_entries(starter_entries(), out, STARTER)
    else:
        from kb_builder.build import build_kb
        from kb_builder.download.wiki import Wiki

        is_wiki = len(sources) == 1 and _WIKI_NAME.fullmatch(sources[0])
        is_local = Path(sources[0]).exists() and Path(sources[0]).resolve() != out.resolve()
        source = (
            Wiki(sources[0], mirror, contact, downloads)
            if is_wiki and not is_local
            else [_existing(source) for source in sources]
        )
        with showing_progress() as progress:
            finish = partial(_finish, fit=not no_fit, count=language_model, progress=progress)
            info = build_kb(source, out, memory=memory, jobs=jobs, finish=finish, progress=progress)
    summary = f"{info.entities:,} entities, {info.names:,} names"
    say(f"Built {info.name} in {out}: {summary}.")


def _existing(source: str) -> Path:
    if not Path(source).exists():
        raise click.UsageError(f"{source!r} is no file, folder or wiki name (such as enwiki).")
    return Path(source)


def _finish(
    generation: Path, dump: "Dump", *, fit: bool, count: bool, progress: "ProgressCallback"
) -> None:
    from kb_builder.passages import read_passages
    from streamlink.kb.storage.folder import MODEL
    from streamlink.kb.store import KnowledgeBase

    def announce(step: str) -> None:
        progress(step, 0, 0)

    if dump.page_props is None:
        announce("No page_props file was given, so entities have no QIDs")
    with KnowledgeBase(generation) as kb:
        if count:
            from streamlink.training.papers.language_model import FOLDER, build_language_model

            announce("Counting names for the language model")
            build_language_model(kb, read_passages(dump, kb), generation / FOLDER)
        if fit:
            from streamlink.training.ranker.fit_kb import fit_to_kb

            fit_to_kb(kb, generation / MODEL, announce)
