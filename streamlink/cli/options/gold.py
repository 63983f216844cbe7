"""The gold files that `train` and `evaluate` read."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import EXISTING_FILE, EXISTING_FOLDER, option

if TYPE_CHECKING:
    from streamlink.evaluation.gold import GoldDocument
    from streamlink.evaluation.tac.target_kb import TargetKb


def tac_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for flag, kind, text in (
        ("--target-kb", EXISTING_FILE, "Lists the only entities that count as in the KB."),
        ("--answers", EXISTING_FILE, "The gold answers to a TAC query file."),
        ("--sources", EXISTING_FOLDER, "The source documents of a TAC query file."),
    ):
        command = option(flag, type=kind, help=text)(command)
    return command


def read_gold_files(
    gold: tuple[Path, ...],
    kb: str | Path,
    sources: Path | None,
    answers: Path | None,
    target_kb: Path | None,
) -> tuple[list[list["GoldDocument"]], "TargetKb | None"]:
    """Each file's documents, and the target KB if one is listed."""
    if not sources and (answers or any(path.suffix.lower() == ".xml" for path in gold)):
        raise click.UsageError("TAC queries need --sources, the folder of their documents.")

    from streamlink.evaluation.gold import read_gold
    from streamlink.evaluation.tac.files import read_tac
    from streamlink.evaluation.tac.target_kb import TargetKb, read_target_list
    from streamlink.kb.store import KnowledgeBase

    listed, target = {}, None
    if target_kb:
        listed = read_target_list(target_kb)
        with KnowledgeBase.open(kb) as store:
            target = TargetKb(listed, store)
        found = f"{len(target.task_ids):,} of the target's {len(listed):,} entities"
        say(f"The KB has {found}.")
    files = [read_tac(p, sources, answers, listed) if sources else read_gold(p) for p in gold]
    return files, target
