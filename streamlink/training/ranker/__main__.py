"""Makes the shipped ranker from KBs' own links and from openly licensed gold documents.

python -m streamlink.training.ranker --kb KB --kb SMALLER_KB GOLD...
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from streamlink.evaluation.gold import GoldDocument, read_gold
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.ranking.default_ranker import Featurizer
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, read_model, write_model
from streamlink.names.load import load_recogniser
from streamlink.training.ranker.descent import Schedule
from streamlink.training.ranker.examples import LabelledBatch, gold_example, label
from streamlink.training.ranker.fit import fit_ranker
from streamlink.training.ranker.fit_listed import with_listed_network
from streamlink.training.ranker.wiki_examples import TEMPERATURE, label_for_other_kb, label_passages

SCHEDULE = Schedule(epochs=4, rate=0.005)
_GOLD_WEIGHT = 4.0
_OTHER_KB_STEP = 6
_STARTER_ITEMS = 5_000


def labelled_batches(
    kbs: Sequence[KnowledgeBase], gold: Sequence[GoldDocument]
) -> Iterator[LabelledBatch]:
    """The first KB gives all its passages, and the others some. The starter is the tiny KB."""
    tagger, starter = load_recogniser(), KnowledgeBase.open("starter")
    for turn, kb in enumerate(kbs):
        passages = list(kb.passages())[:: _OTHER_KB_STEP if turn else 1]
        yield from label_passages(kb, passages, tagger, seed=turn)
    for turn, kb in enumerate((*kbs, starter)):
        examples = [gold_example(document, kb, 1.0 if turn else _GOLD_WEIGHT) for document in gold]
        yield from label(examples, Featurizer(kb, {}), tagger)
    news = [passage for passage in kbs[0].passages() if passage.date]
    yield from label_for_other_kb(kbs[0], news[:: len(news) // _STARTER_ITEMS + 1], starter, tagger)


@click.command(help=__doc__)
@click.argument("gold", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--kb", "kbs", multiple=True, required=True)
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED_MODEL)
@click.option("--listed-only", is_flag=True, help="Refit only the weights for listed names.")
def command(gold: tuple[Path, ...], kbs: tuple[str, ...], out: Path, listed_only: bool) -> None:
    opened = [KnowledgeBase.open(kb) for kb in kbs]
    if listed_only:
        model = read_model(SHIPPED_MODEL)
    else:
        documents = [document for path in gold for document in read_gold(path)]
        labelled = list(labelled_batches(opened, documents))
        model = fit_ranker(labelled, None, SCHEDULE, {}, TEMPERATURE)
    write_model(with_listed_network(model, opened[0]), out)


if __name__ == "__main__":
    command()
