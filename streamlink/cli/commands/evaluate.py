"""`streamlink evaluate`."""

from pathlib import Path

import click

from streamlink.cli.display.terminal import safe
from streamlink.cli.options.common import EXISTING_FILE, option
from streamlink.cli.options.gold import read_gold_files, tac_options
from streamlink.cli.options.linker import LinkerSettings, linker_options

_NEW_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("gold", nargs=-1, required=True, type=EXISTING_FILE)
@linker_options
@option(
    "--spans",
    type=click.Choice(["given", "found", "both"]),
    default="both",
    help="Link the gold spans, find the names too (end to end), or make both runs.",
)
@option("--errors", is_flag=True, help="List every error, by kind.")
@option("--json", "as_json", is_flag=True, help="One JSON object a line, for each gold file.")
@option("--save", type=_NEW_FILE, help="Keep this run's counts, for --baseline.")
@option("--baseline", type=EXISTING_FILE, help="A saved run: show the paired gain over it.")
@tac_options
@option("--write-answers", type=_NEW_FILE, help="Write the linker's answers in TAC's format.")
def command(
    gold: tuple[Path, ...],
    linker_settings: LinkerSettings,
    spans: str,
    errors: bool,
    as_json: bool,
    save: Path | None,
    baseline: Path | None,
    sources: Path | None,
    answers: Path | None,
    write_answers: Path | None,
    target_kb: Path | None,
) -> None:
    """Score the linker against GOLD: JSON Lines files, or one TAC query file.

    Each file is linked in order, as one stream with a fresh memory.
    """
    _check_usage(gold, spans, sources, answers, write_answers)
    _check_outputs([save, write_answers], [*gold, answers, target_kb])

    import orjson

    from streamlink.evaluation.evaluate import evaluate
    from streamlink.evaluation.saved_runs import load_run, save_run
    from streamlink.evaluation.summary import summarise, summary_lines
    from streamlink.evaluation.tac.files import tac_answers

    files, target = read_gold_files(gold, linker_settings.kb, sources, answers, target_kb)
    earlier = load_run(baseline) if baseline else None
    runs = {"spans_given": spans != "found", "end_to_end": spans != "given" and not sources}
    reports = []
    for path, documents in zip(gold, files, strict=True):
        report = evaluate(linker_settings.open, documents, target=target, **runs)
        reports.append(report)
        summary = summarise(str(path), report, baseline=earlier, list_errors=errors)
        lines = map(safe, summary_lines(summary))
        click.echo(orjson.dumps(summary) if as_json else "\n".join(lines))
    if save:
        save_run(reports, save)
    if write_answers:
        written = tac_answers(
            report.documents, report.spans_given, target.task_ids if target else {}
        )
        write_answers.write_text("".join(written), encoding="utf-8")


def _check_usage(
    gold: tuple[Path, ...],
    spans: str,
    sources: Path | None,
    answers: Path | None,
    write_answers: Path | None,
) -> None:
    if sources and not (answers or write_answers):
        raise click.UsageError("TAC queries need --answers to score against, or --write-answers.")
    if (sources or write_answers) and (len(gold) > 1 or spans == "found"):
        raise click.UsageError("TAC queries and answers take one gold file, with its spans given.")


def _check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    for output in filter(None, outputs):
        if output.exists() and any(output.samefile(path) for path in filter(None, inputs)):
            raise click.UsageError(f"{output} is an input and would be overwritten.")
