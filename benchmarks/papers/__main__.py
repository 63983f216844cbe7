"""Ploch's Table 1 and Figure 3 on aida-train, with HIT and the default ranker beside them.

Spans are given. Every trained system is cross-validated over the same folds of documents.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from benchmarks.papers.interval_chart import interval_chart
from streamlink import Linker
from streamlink.evaluation.bootstrap import Measure
from streamlink.evaluation.evaluate import evaluate
from streamlink.evaluation.gold import GoldDocument, read_gold
from streamlink.evaluation.measures import Measures
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.papers.candidate_table import Verdicts
from streamlink.linking.papers.ploch.features import FEATURES
from streamlink.linking.ranking.ranker import write_model
from streamlink.names.load import load_recogniser
from streamlink.training.papers.fit_hit import fit_hit, with_smoothing
from streamlink.training.papers.fit_ploch import fit_ploch
from streamlink.training.papers.gold_tables import hit_table, ploch_table
from streamlink.training.papers.labelled_table import LabelledTable
from streamlink.training.papers.language_model import language_model_of
from streamlink.training.ranker.fit_gold import fit_to_gold

Folds = NDArray[np.intp]  # (documents,) each one's fold

MEASURES = ("accuracy", "kb_accuracy", "nil_accuracy", "candidate_recall")
FEATURE_SETS = {
    "BOW + SFP (baseline)": ["BOW", "SFP"],
    "+ CS": ["BOW", "SFP", "CS"],
    "+ CS + EC": ["BOW", "SFP", "CS", "EC"],
    "+ CS + EC + LC-in (the paper's best)": ["BOW", "SFP", "CS", "EC", "LC-in"],
    "+ CS + EC + LC-all": ["BOW", "SFP", "CS", "EC", "LC-all"],
    "+ CS + EC + LC-in + LC-all": ["BOW", "SFP", "CS", "EC", "LC-in", "LC-all"],
    "+ CS + EC + LC-in + LC-all + CR (all)": list(FEATURES),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gold/aida-train.jsonl")
    parser.add_argument("--kb", required=True, help="best built with --language-model")
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--figure", type=Path, help="where to write the figure, as SVG")
    arguments = parser.parse_args()
    documents = read_gold(arguments.data / "gold" / "aida-train.jsonl")
    folds = np.random.default_rng(0).permutation(len(documents)) % arguments.folds

    print("| system | all queries | KB | NIL | candidate recall | gain over the first row |")
    print("|---|---|---|---|---|---|")
    accuracies: dict[str, Measure] = {}
    for system in arguments.systems:
        for label, measures in SYSTEMS[system](documents, arguments.kb, folds):
            accuracies[label] = measures["accuracy"]
            print(table_row(label, measures, next(iter(accuracies.values()))), flush=True)
    if arguments.figure:
        estimates = {label: tally.estimate() for label, tally in accuracies.items()}
        arguments.figure.write_text(interval_chart(estimates, "accuracy on all queries, %"))


def table_row(label: str, measures: Measures, baseline: Measure) -> str:
    scores = " | ".join(f"{100 * measures[name].value:.1f}" for name in MEASURES)
    gain, low, high = (100 * part for part in measures["accuracy"].gain_over(baseline))
    paired = "" if measures["accuracy"] is baseline else f"{gain:+.1f} ({low:+.1f} to {high:+.1f})"
    return f"| {label} | {scores} | {paired} |"


def ploch(documents: list[GoldDocument], kb: str, folds: Folds) -> Iterator[tuple[str, Measures]]:
    with closing(KnowledgeBase.open(kb)) as store:
        labelled = ploch_table(documents, store, list(FEATURES))

    def judge(training: LabelledTable, test: LabelledTable) -> Verdicts:
        return fit_ploch(training).judge(test.table)

    for label, features in FEATURE_SETS.items():
        chosen = labelled.columns([list(FEATURES).index(feature) for feature in features])
        yield f"Ploch: {label}", cross_validate(chosen, folds, judge)


def hit(documents: list[GoldDocument], kb: str, folds: Folds) -> Iterator[tuple[str, Measures]]:
    with closing(KnowledgeBase.open(kb)) as store:
        language_model = language_model_of(store, partial(print, file=sys.stderr))
        labelled = hit_table(documents, store, language_model)

    def judge(training: LabelledTable, test: LabelledTable) -> Verdicts:
        scorer = fit_hit(training)
        return scorer.judge(with_smoothing(test, scorer.smoothing[0]).table)

    yield "HIT", cross_validate(labelled, folds, judge)


def ours(documents: list[GoldDocument], kb: str, folds: Folds) -> Iterator[tuple[str, Measures]]:
    yield "streamlink, default model", linker_measures(documents, kb, model=None)
    parts = []
    for fold in np.unique(folds):
        training, test = (
            [documents[place] for place in np.flatnonzero(chosen)]
            for chosen in (folds != fold, folds == fold)
        )
        with TemporaryDirectory() as model:
            with closing(KnowledgeBase.open(kb)) as store:
                write_model(fit_to_gold(training, store, [load_recogniser()]), Path(model))
            parts.append(linker_measures(test, kb, model))
    order = np.argsort(np.argsort(folds, kind="stable"))
    counts = {name: np.vstack([part[name].counts for part in parts]) for name in MEASURES}
    yield "streamlink, trained", {name: Measure("share", counts[name][order]) for name in MEASURES}


def linker_measures(documents: Sequence[GoldDocument], kb: str, model: str | None) -> Measures:
    """Without recent context, as the papers have none."""
    open_linker = partial(Linker.open, kb, model=model, context=False)
    return evaluate(open_linker, documents, end_to_end=False).measures


def cross_validate(
    labelled: LabelledTable,
    folds: Folds,
    judge: Callable[[LabelledTable, LabelledTable], Verdicts],
) -> Measures:
    """`judge` fits on its first table and decides the second."""
    right = np.zeros(len(labelled.in_kb), bool)
    for fold in np.unique(folds):
        in_test = folds[labelled.documents] == fold
        test = labelled.where(in_test)
        right[in_test] = test.outcomes(judge(labelled.where(~in_test), test))

    def share(successes: NDArray[np.bool_], among: NDArray[np.bool_]) -> Measure:
        weights = (labelled.mentions * chosen for chosen in (successes & among, among))
        counts = [np.bincount(labelled.documents, weight, len(folds)) for weight in weights]
        return Measure("share", np.column_stack(counts))

    return {
        "accuracy": share(right, np.ones_like(right)),
        "kb_accuracy": share(right, labelled.in_kb),
        "nil_accuracy": share(right, ~labelled.in_kb),
        "candidate_recall": share(labelled.answerable, labelled.in_kb),
    }


SYSTEMS = {"ploch": ploch, "hit": hit, "ours": ours}

if __name__ == "__main__":
    main()
