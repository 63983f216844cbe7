"""`streamlink train`."""

from contextlib import closing
from pathlib import Path

import click

from streamlink.cli.display.terminal import say
from streamlink.cli.options.common import ANY_FOLDER, EXISTING_FILE, kb_option, option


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
@option("--target-kb", type=EXISTING_FILE, help="For hit: lists the only entities to link to.")
def command(
    gold: tuple[Path, ...],
    kb: str,
    out: Path,
    ranker: str,
    keep_tagger: bool,
    features: str | None,
    target_kb: Path | None,
) -> None:
    """Fit a ranker to the GOLD documents.

    Where they label every name, the default ranker comes with a tagger adapted to them.
    """
    if features and ranker != "ploch":
        raise click.UsageError("--features goes with --ranker ploch.")
    if target_kb and ranker != "hit":
        raise click.UsageError("--target-kb goes with --ranker hit.")

    from streamlink.evaluation.gold import read_gold
    from streamlink.evaluation.tac.target_kb import TargetKb, read_target_list
    from streamlink.kb.store import KnowledgeBase
    from streamlink.linking.ranking.ranker import write_model
    from streamlink.training.model_folder import new_model_folder
    from streamlink.training.papers.train import train_hit, train_ploch
    from streamlink.training.ranker.fit_gold import train_default

    documents = [document for path in gold for document in read_gold(path)]
    with closing(KnowledgeBase.open(kb)) as store, new_model_folder(out) as folder:
        if ranker == "ploch":
            chosen = {"features": [f.strip() for f in features.split(",")]} if features else {}
            model = train_ploch(documents, store, say, **chosen)
        elif ranker == "hit":
            target = TargetKb(read_target_list(target_kb), store).task_ids if target_kb else None
            model = train_hit(documents, store, say, target)
        else:
            model = train_default(documents, store, say, None if keep_tagger else folder)
        write_model(model, folder)
    say(f"Wrote {out}. Use it with --model.")
