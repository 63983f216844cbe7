"""Fits the default ranker's two networks."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from streamlink.compiled.dense import Floats
from streamlink.linking.candidates.rows import UNFOUND_ROW
from streamlink.linking.candidates.search import LearnedPriors
from streamlink.linking.features.table import LOCAL_FEATURES
from streamlink.linking.ranking.default_ranker import add_relations
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.network import Scorer
from streamlink.linking.ranking.ranker import Model
from streamlink.training.ranker.descent import Choices, Schedule, fit_network
from streamlink.training.ranker.examples import LabelledBatch
from streamlink.values.errors import StreamlinkError


def fit_ranker(
    labelled: Sequence[LabelledBatch],
    start: Model | None,
    schedule: Schedule,
    priors: LearnedPriors,
    temperature: float = 1.0,
) -> Model:
    """A `temperature` above 1 lowers every confidence."""
    if not any(targets.any() for _, targets in labelled):
        raise StreamlinkError("No mention has an answer to learn from: a title, a QID or `nil`.")
    local, final = (None, None) if start is None else DefaultWeights.of(start)[:2]
    with threadpool_limits(1):  # the matrices are too small to share
        rows = (
            (one, one.batch.features[:, : len(LOCAL_FEATURES)], np.ones(len(one.targets), bool))
            for one in labelled
        )
        local = fit_network(live_choices(rows), local, schedule)
        scorer = Scorer(local)
        choices = live_choices((one, *add_relations(one.batch, scorer)) for one in labelled)
        final = fit_network(choices, final, schedule)
    final = final._replace(output=final.output / np.float32(temperature))
    return DefaultWeights(local, final, choices.features.mean(axis=0), priors).as_model()


def share_right(labelled: Sequence[LabelledBatch], model: Model) -> float:
    """The weight of the answers that have the model's best score, over that of all."""
    local, final = map(Scorer, DefaultWeights.of(model)[:2])
    right = 0.0
    for batch, targets in labelled:
        logits, bounds = final.logits(*add_relations(batch, local)), batch.arrays.row_bounds
        best = np.maximum.reduceat(logits, bounds[:-1]).repeat(np.diff(bounds))
        right += float(targets[logits == best].sum())
    return right / sum(float(targets.sum()) for _, targets in labelled)


def live_choices(parts: Iterable[tuple[LabelledBatch, Floats, NDArray[np.bool_]]]) -> Choices:
    """Keeps the live rows of labelled groups. A right answer that is not live is UNFOUND."""
    kept_features, kept_targets, counts = [], [], []
    for (batch, targets), features, live in parts:
        firsts, lengths = batch.arrays.row_bounds[:-1], np.diff(batch.arrays.row_bounds)
        has_answer = np.add.reduceat(targets, firsts) > 0
        moved = targets * live
        moved[firsts + UNFOUND_ROW] += np.add.reduceat(targets * ~live, firsts)
        kept = live & has_answer.repeat(lengths)
        kept_features.append(features[kept])
        kept_targets.append(moved[kept])
        counts.append(np.add.reduceat(kept.astype(np.int64), firsts)[has_answer])
    bounds = np.r_[0, np.concatenate(counts).cumsum()]
    return Choices(np.concatenate(kept_features), np.concatenate(kept_targets), bounds)
