"""From gold documents to a model of either paper's system."""

from collections.abc import Callable, Sequence

import numpy as np

from streamlink.evaluation.gold import GoldDocument
from streamlink.evaluation.tac.target_kb import TargetKb
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.papers.hit.ranker import hit_model
from streamlink.linking.papers.ploch.features import FEATURES
from streamlink.linking.papers.ploch.ranker import ploch_model
from streamlink.linking.ranking.ranker import Model
from streamlink.training.papers.fit_hit import fit_hit, with_smoothing
from streamlink.training.papers.fit_ploch import fit_ploch
from streamlink.training.papers.gold_tables import hit_table, ploch_table
from streamlink.training.papers.labelled_table import fit_calibration
from streamlink.training.papers.language_model import language_model_of
from streamlink.values.errors import StreamlinkError

Progress = Callable[[str], None]


def train_ploch(
    documents: Sequence[GoldDocument],
    kb: KnowledgeBase,
    progress: Progress,
    features: Sequence[str] = tuple(FEATURES),
    target: TargetKb | None = None,
) -> Model:
    if not features or not set(features) <= FEATURES.keys():
        raise StreamlinkError(
            f"Ploch's features are {', '.join(FEATURES)}; got {', '.join(features) or 'none'}."
        )
    progress("Computing Ploch's features")
    labelled = ploch_table(documents, kb, features, target)
    # An SVM is far surer of its own training rows, so every fifth name is kept for calibration.
    kept = np.zeros(len(labelled.in_kb), bool)
    kept[np.argsort(labelled.answerable, kind="stable")[::-5]] = True
    progress("Fitting the two SVMs")
    scorer, unseen = fit_ploch(labelled.where(~kept)), labelled.where(kept)
    return ploch_model(features, scorer, fit_calibration(unseen, scorer.judge(unseen.table)))


def train_hit(
    documents: Sequence[GoldDocument],
    kb: KnowledgeBase,
    progress: Progress,
    target: TargetKb | None = None,
) -> Model:
    """With a `target`, the model will link no other entity."""
    language_model = language_model_of(kb, progress)
    progress("Fitting HIT's score")
    labelled = hit_table(documents, kb, language_model, target)
    scorer = fit_hit(labelled)
    labelled = with_smoothing(labelled, scorer.smoothing[0])
    calibration = fit_calibration(labelled, scorer.judge(labelled.table))
    return hit_model(scorer, calibration, language_model, target.task_ids if target else None)
