"""Ploch's Table 1 and Figure 3, with HIT and the default ranker beside them, then HIT's Table 1.

Spans are given. For Ploch's table, every trained system is cross-validated over the same folds of
documents, from aida-train or from TAC queries. For HIT's, which is left out with TAC queries,
its system is fitted to aida-train and scored on sets that have NIL clusters.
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
from streamlink.cli.options.gold import read_gold_files
from streamlink.evaluation.bootstrap import Measure
from streamlink.evaluation.evaluate import evaluate, with_context
from streamlink.evaluation.gold import GoldDocument, read_gold
from streamlink.evaluation.measures import Measures
from streamlink.evaluation.tac.target_kb import TargetKb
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
from streamlink.training.papers.train import train_hit
from streamlink.training.ranker.fit_gold import fit_to_gold

Folds = NDArray[np.intp]  # (documents,) each one's fold
Rows = Iterator[tuple[str, Measures]]

MEASURES = ("accuracy", "kb_accuracy", "nil_accuracy", "candidate_recall")
CLUSTERED_SETS = ("reuters-128", "current-events-2026q1")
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
    gold = parser.add_mutually_exclusive_group(required=True)
    gold.add_argument("--data", type=Path, help="holds gold/aida-train.jsonl")
    gold.add_argument("--tac", type=Path, nargs=3, metavar=("QUERIES", "SOURCES", "ANSWERS"))
    parser.add_argument("--target-kb", type=Path, help="as for `streamlink evaluate`")
    parser.add_argument("--kb", required=True, help="best built with --language-model")
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--figure", type=Path, help="where to write the figure, as SVG")
    arguments = parser.parse_args()
    path, sources, answers = arguments.tac or (arguments.data / "gold/aida-train.jsonl", None, None)
    (read,), target = read_gold_files((path,), arguments.kb, sources, answers, arguments.target_kb)
    with Linker.open(arguments.kb) as linker:
        documents = [with_context(document, linker) for document in read]
    folds = np.random.default_rng(0).permutation(len(documents)) % arguments.folds

    print("| system | all queries | KB | NIL | candidate recall | gain over the first row |")
    print("|---|---|---|---|---|---|")
    accuracies: dict[str, Measure] = {}
    for system in arguments.systems:
        for label, measures in SYSTEMS[system](documents, arguments.kb, folds, target):
            accuracies[label] = measures["accuracy"]
            print(table_row(label, measures, next(iter(accuracies.values()))), flush=True)
    if arguments.figure:
        estimates = {label: tally.estimate() for label, tally in accuracies.items()}
        arguments.figure.write_text(interval_chart(estimates, "accuracy on all queries, %"))
    if arguments.data and "hit" in arguments.systems:
        print_b_cubed_plus(documents, arguments.kb, arguments.data / "gold")


def print_b_cubed_plus(training: list[GoldDocument], kb: str, gold: Path) -> None:
    print(
        "\n| set | HIT's precision | recall | F1 | the default model's F1 |\n|---|---|---|---|---|"
    )
    with TemporaryDirectory() as model:
        with closing(KnowledgeBase.open(kb)) as store:
            write_model(train_hit(training, store, partial(print, file=sys.stderr)), Path(model))
        for name in CLUSTERED_SETS:
            documents = read_gold(gold / f"{name}.jsonl")
            theirs, default = (linker_measures(documents, kb, each) for each in (model, None))
            parts = [theirs[f"b_cubed_plus_{part}"] for part in ("precision", "recall", "f1")]
            cells = (f"{100 * part.value:.1f}" for part in (*parts, default["b_cubed_plus_f1"]))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def table_row(label: str, measures: Measures, baseline: Measure) -> str:
    scores = " | ".join(f"{100 * measures[name].value:.1f}" for name in MEASURES)
    gain, low, high = (100 * part for part in measures["accuracy"].gain_over(baseline))
    paired = "" if measures["accuracy"] is baseline else f"{gain:+.1f} ({low:+.1f} to {high:+.1f})"
    return f"| {label} | {scores} | {paired} |"


def ploch(documents: list[GoldDocument], kb: str, folds: Folds, target: TargetKb | None) -> Rows:
    with closing(KnowledgeBase.open(kb)) as store:
        labelled = ploch_table(documents, store, list(FEATURES), target)

    def judge(training: LabelledTable, test: LabelledTable) -> Verdicts:
        return fit_ploch(training).judge(test.table)

    for label, features in FEATURE_SETS.items():
        chosen = labelled.columns([list(FEATURES).index(feature) for feature in features])
        yield f"Ploch: {label}", cross_validate(chosen, folds, judge)


def hit(documents: list[GoldDocument], kb: str, folds: Folds, target: TargetKb | None) -> Rows:
    with closing(KnowledgeBase.open(kb)) as store:
        language_model = language_model_of(store, partial(print, file=sys.stderr))
        labelled = hit_table(documents, store, language_model, target)

    def judge(training: LabelledTable, test: LabelledTable) -> Verdicts:
        scorer = fit_hit(training)
        return scorer.judge(with_smoothing(test, scorer.smoothing[0]).table)

    yield "HIT", cross_validate(labelled, folds, judge)


def ours(documents: list[GoldDocument], kb: str, folds: Folds, target: TargetKb | None) -> Rows:
    yield "streamlink, default model", linker_measures(documents, kb, None, target)
    parts = []
    for fold in np.unique(folds):
        training, test = (
            [documents[place] for place in np.flatnonzero(chosen)]
            for chosen in (folds != fold, folds == fold)
        )
        with TemporaryDirectory() as model:
            with Linker.open(kb) as untrained:
                write_model(fit_to_gold(training, untrained, [load_recogniser()]), Path(model))
            parts.append(linker_measures(test, kb, model, target))
    order = np.argsort(np.argsort(folds, kind="stable"))
    counts = {name: np.vstack([part[name].counts for part in parts]) for name in MEASURES}
    yield "streamlink, trained", {name: Measure("share", counts[name][order]) for name in MEASURES}


def linker_measures(
    documents: Sequence[GoldDocument], kb: str, model: str | None, target: TargetKb | None = None
) -> Measures:
    """Without recent context, as the papers have none."""
    open_linker = partial(Linker.open, kb, model=model, context=False)
    return evaluate(open_linker, documents, end_to_end=False, target=target).measures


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
