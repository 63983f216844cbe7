"""Makes the shipped ranker from KBs' own links and from openly licensed gold documents.

python -m streamlink.training.ranker --kb KB --kb SMALLER_KB --news NEWS GOLD...
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from streamlink.evaluation.gold import GoldDocument, GoldMention, read_gold
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.features.table import FEATURES
from streamlink.linking.ranking.default_ranker import Featurizer
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, read_model, write_model
from streamlink.names.load import load_recogniser
from streamlink.training.ranker.descent import Schedule
from streamlink.training.ranker.examples import LabelledBatch, gold_example, label
from streamlink.training.ranker.fit import fit_ranker
from streamlink.training.ranker.fit_listed import with_listed_network
from streamlink.training.ranker.wiki_examples import (
    TEMPERATURE,
    label_for_other_kb,
    label_news,
    label_passages,
)

SCHEDULE = Schedule(epochs=5, rate=0.005, decay=0.4)
_FILE = click.Path(exists=True, path_type=Path)
_GOLD_WEIGHT = 4.0
_OTHER_KB_STEP = 6
_STARTER_ITEMS = 8_000
_FROM_NEWS = ["news" in name for name in FEATURES]


def labelled_batches(
    kbs: Sequence[KnowledgeBase], gold: Sequence[GoldDocument], news_items: Sequence[GoldDocument]
) -> Iterator[LabelledBatch]:
    """The first KB gives all its passages, and the others some. The starter is the tiny KB."""
    tagger, starter = load_recogniser(), KnowledgeBase.open("starter")
    for turn, kb in enumerate(kbs):
        passages = list(kb.passages())[:: _OTHER_KB_STEP if turn else 1]
        for labelled in label_passages(kb, passages, tagger, seed=turn):
            if turn:  # as for a wiki that has no news items
                labelled.batch.features[:, _FROM_NEWS] = 0
            yield labelled
    yield from label_news(kbs[0], news_items, tagger)
    yield from label(
        [gold_example(item, kbs[0]) for item in news_items], Featurizer(kbs[0], {}), tagger
    )
    for turn, kb in enumerate((*kbs, starter)):
        examples = [gold_example(document, kb, 1.0 if turn else _GOLD_WEIGHT) for document in gold]
        yield from label(examples, Featurizer(kb, {}), tagger)
    news = [passage for passage in kbs[0].passages() if passage.date]
    yield from label_for_other_kb(kbs[0], news[:: len(news) // _STARTER_ITEMS + 1], starter, tagger)


def _without_nils(document: GoldDocument) -> GoldDocument:
    mentions = [GoldMention(start=m.start, end=m.end) if m.nil else m for m in document.mentions]
    return replace(document, mentions=mentions)


@click.command(help=__doc__)
@click.argument("gold", nargs=-1, type=_FILE)
@click.option("--kb", "kbs", multiple=True, required=True)
@click.option("--news", type=_FILE, help="Editors' links in news items that the KB has not seen.")
@click.option(
    "--without-nils", multiple=True, type=_FILE, help="Gold whose NIL labels are not reliable."
)
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED_MODEL)
@click.option("--listed-only", is_flag=True, help="Refit only the weights for listed names.")
def command(
    gold: tuple[Path, ...],
    kbs: tuple[str, ...],
    news: Path | None,
    without_nils: tuple[Path, ...],
    out: Path,
    listed_only: bool,
) -> None:
    opened = [KnowledgeBase.open(kb) for kb in kbs]
    if listed_only:
        model = read_model(SHIPPED_MODEL)
    else:
        documents = [document for path in gold for document in read_gold(path)]
        documents += [_without_nils(each) for path in without_nils for each in read_gold(path)]
        labelled = list(labelled_batches(opened, documents, read_gold(news) if news else []))
        model = fit_ranker(labelled, None, SCHEDULE, {}, TEMPERATURE)
    write_model(with_listed_network(model, opened[0]), out)


if __name__ == "__main__":
    command()
