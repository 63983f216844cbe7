"""Makes the shipped ranker from KBs' own links and from openly licensed gold documents.

python -m streamlink.training.ranker --kb KB --kb SMALLER_KB GOLD...
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from streamlink.evaluation.gold import GoldDocument, read_gold
from streamlink.kb.records import Example
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.default_ranker import Describer
from streamlink.linking.ranker import SHIPPED_MODEL, write_model
from streamlink.names.load import load_recogniser
from streamlink.training.descent import Schedule
from streamlink.training.fit import fit_ranker
from streamlink.training.lessons import Labelled, Lesson, gold_lesson, label
from streamlink.training.wiki_lessons import label_examples, name_links

SCHEDULE = Schedule(epochs=3, rate=0.005)
_GOLD_WEIGHT = 4.0
_OTHER_KB_STEP = 6
_STARTER_ITEMS = 5_000


def open_lessons(kbs: Sequence[KnowledgeBase], gold: Sequence[GoldDocument]) -> Iterator[Labelled]:
    """The first KB gives all its examples, and the others some. The starter is the tiny KB."""
    tagger, starter = load_recogniser(), KnowledgeBase.open("starter")
    for turn, kb in enumerate(kbs):
        examples = list(kb.examples())[:: _OTHER_KB_STEP if turn else 1]
        yield from label_examples(kb, examples, tagger, seed=turn)
    for turn, kb in enumerate((*kbs, starter)):
        lessons = [gold_lesson(document, kb, 1.0 if turn else _GOLD_WEIGHT) for document in gold]
        yield from label(lessons, Describer(kb, {}), tagger)
    news = [example for example in kbs[0].examples() if example.date]
    lessons = [_retold(e, kbs[0], starter) for e in news[:: len(news) // _STARTER_ITEMS + 1]]
    yield from label(lessons, Describer(starter, {}), tagger)


def _retold(example: Example, kb: KnowledgeBase, other: KnowledgeBase) -> Lesson:
    """An example of one KB, with its answers in another."""
    links = name_links(example)
    numbers = [None if n is None else other.number_of_title(kb.entity(n).title) for *_, n in links]
    return Lesson(
        example.text,
        [(start, end) for start, end, _ in links],
        [[] if number is None else [number] for number in numbers],
        example.date,
    )


@click.command(help=__doc__)
@click.argument("gold", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--kb", "kbs", multiple=True, required=True)
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED_MODEL)
def command(gold: tuple[Path, ...], kbs: tuple[str, ...], out: Path) -> None:
    documents = [document for path in gold for document in read_gold(path)]
    labelled = list(open_lessons([KnowledgeBase.open(kb) for kb in kbs], documents))
    write_model(fit_ranker(labelled, None, SCHEDULE, {}), out)


if __name__ == "__main__":
    command()
