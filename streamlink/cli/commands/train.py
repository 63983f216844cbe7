"""`streamlink train`."""

from pathlib import Path

import click

from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import ANY_FOLDER, EXISTING_FILE, kb_option, option
from streamlink.cli.options.gold import read_gold_files, tac_options


@click.command()
@click.argument("gold", nargs=-1, required=True, type=EXISTING_FILE)
@kb_option
@option("--out", required=True, type=ANY_FOLDER, help="The model folder to write, for --model.")
@option(
    "--ranker",
    type=click.Choice(["default", "ploch", "hit"]),
    default="default",
    help="Our ranker, or either paper's system.",
)
@option("--keep-tagger", is_flag=True, help="Do not adapt the tagger to the documents.")
@option("--features", metavar="A,B", help="For ploch: some of BOW,SFP,CS,EC,LC-in,LC-all,CR.")
@tac_options
def command(
    gold: tuple[Path, ...],
    kb: str,
    out: Path,
    ranker: str,
    keep_tagger: bool,
    features: str | None,
    sources: Path | None,
    answers: Path | None,
    target_kb: Path | None,
) -> None:
    """Fit a ranker to GOLD: gold documents, corrected linked articles, or TAC query files.

    Where they label every name, the default ranker comes with a tagger adapted to them.
    """
    if features and ranker != "ploch":
        raise click.UsageError("--features goes with --ranker ploch.")
    if sources and not answers:
        raise click.UsageError("TAC queries need --answers to learn from.")
    files, target = read_gold_files(gold, kb, sources, answers, target_kb)

    from streamlink.evaluation.evaluate import with_context
    from streamlink.linking.linker import Linker
    from streamlink.linking.papers.ploch.features import FEATURES
    from streamlink.linking.ranking.ranker import write_model
    from streamlink.training.model_folder import new_model_folder
    from streamlink.training.papers.train import train_hit, train_ploch
    from streamlink.training.train import train_default

    documents = [document for file in files for document in file]
    with new_model_folder(out) as folder:
        if ranker == "default":
            train_default(documents, kb, folder, say, keep_tagger)
        else:
            with Linker.open(kb) as linker:
                documents = [with_context(document, linker) for document in documents]
                if ranker == "hit":
                    model = train_hit(documents, linker.kb, say, target)
                else:
                    named = [f.strip() for f in features.split(",")] if features else FEATURES
                    model = train_ploch(documents, linker.kb, say, list(named), target)
            write_model(model, folder)
    say(f"Wrote {out}. Use it with --model.")
