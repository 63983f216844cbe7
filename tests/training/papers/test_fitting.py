import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from streamlink.linking.papers.candidate_table import CandidateTable
from streamlink.training.papers.fit_hit import SMOOTHINGS, fit_hit, with_smoothing
from streamlink.training.papers.fit_ploch import TOLERANCE, fit_ploch, fit_svm
from streamlink.training.papers.labelled_table import LabelledTable, fit_calibration


def problem(seed: int, columns: int, telling: int, noise: float = 0.05) -> LabelledTable:
    """Column `telling` is near 1 for a right candidate and near 0 for others; the rest is noise."""
    random = np.random.default_rng(seed)
    sizes = random.integers(0, 4, 600)
    table = CandidateTable(sizes, np.arange(sizes.sum()), random.random((sizes.sum(), columns)))
    in_kb = (random.random(len(sizes)) < 0.7) & (sizes > 0)
    right = np.zeros(sizes.sum(), bool)
    right[table.firsts[in_kb] + random.integers(sizes[in_kb])] = True
    table.features[:, telling] = right + random.normal(0, noise, len(right))
    return LabelledTable(table, right, in_kb, np.arange(len(sizes)), np.ones(len(sizes), int))


def accuracy(labelled: LabelledTable, scorer) -> float:
    return labelled.outcomes(scorer.judge(labelled.table)).mean()


def test_the_stored_svm_is_scikit_learns_with_the_papers_settings():
    random = np.random.default_rng(0)
    rows, unseen = random.normal(5, 3, (2, 300, 3))
    labels = rows[:, 0] * rows[:, 1] > 20 + random.normal(0, 5, 300)
    ours = fit_svm(rows, labels, np.arange(300))
    assert ours.scaled(unseen) == pytest.approx(MinMaxScaler(clip=True).fit(rows).transform(unseen))
    theirs = SVC(C=32, gamma=8, tol=TOLERANCE).fit(ours.scaled(rows), labels)
    margins = theirs.decision_function(ours.scaled(unseen))
    assert ours.margins(unseen) == pytest.approx(margins, abs=1e-5)


@pytest.mark.parametrize("label", [True, False])
def test_an_svm_that_saw_one_class_always_gives_it(label):
    rows = np.ones((4, 2))
    assert ((fit_svm(rows, np.full(4, label), np.arange(4)).margins(rows) > 0) == label).all()


def test_plochs_machines_learn_to_rank_and_to_say_nil_from_bounded_rows():
    scorer = fit_ploch(problem(1, columns=2, telling=1), max_rows=150)
    assert accuracy(problem(2, columns=2, telling=1), scorer) > 0.95
    assert max(len(svm.vectors) for svm in scorer) <= 150


def test_hit_finds_the_smoothing_the_weights_and_the_threshold():
    columns, telling = 2 + len(SMOOTHINGS), 4
    scorer = fit_hit(problem(1, columns, telling))
    assert scorer.smoothing == SMOOTHINGS[telling - 2]
    unseen = with_smoothing(problem(2, columns, telling), scorer.smoothing[0])
    assert accuracy(unseen, scorer) > 0.98


def test_a_link_outside_the_target_kb_counts_as_nil():
    labelled = problem(1, 2 + len(SMOOTHINGS), telling=0)
    scorer = fit_hit(labelled)._replace(threshold=np.array(-1e9))
    labelled = with_smoothing(labelled, scorer.smoothing[0])
    target = labelled.table.entities[labelled.right]
    assert accuracy(labelled, scorer) < 0.9
    assert accuracy(labelled._replace(target=target), scorer) > 0.98


def test_confidence_matches_how_often_decisions_are_right():
    seen, unseen = (problem(seed, 2 + len(SMOOTHINGS), telling=0, noise=0.5) for seed in (1, 2))
    scorer = fit_hit(seen)
    seen, unseen = (with_smoothing(part, scorer.smoothing[0]) for part in (seen, unseen))
    calibration = fit_calibration(seen, scorer.judge(seen.table))
    verdicts = scorer.judge(unseen.table)
    confidences, right = calibration.confidences(unseen.table, verdicts), unseen.outcomes(verdicts)
    for half in (confidences < np.median(confidences), confidences >= np.median(confidences)):
        assert confidences[half].mean() == pytest.approx(right[half].mean(), abs=0.07)
