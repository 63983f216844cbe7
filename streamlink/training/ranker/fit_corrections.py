"""Fits what a trained ranker adds to its networks: the trust in learned priors, and corrections."""

from collections.abc import Iterator, Sequence

import numpy as np

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.search import SLOT, UNFOUND_ROW
from streamlink.linking.ranking.corrections import (
    TAUGHT_SHARE,
    CorrectedArticle,
    Correction,
    Corrections,
    names_of,
    top_terms,
    with_priors,
)
from streamlink.linking.ranking.default_ranker import DefaultRanker
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.network import softmax
from streamlink.training.ranker.examples import LabelledBatch

# Until the documents say more, it is as if a prior had held 7 times in 10. One document then tips a
# close call, and two that agree decide.
_HELD, _FAILED = 7, 3
_TRUSTS = np.arange(1, 50) / 50
_ROUNDS = 5
_LEAST_LEAD, _LEAD = 0.7, 2.5  # in logits: a right answer that leads by less is lifted to lead so


def fit_trust(unseen: Sequence[LabelledBatch], weights: DefaultWeights, kb: KnowledgeBase) -> float:
    """The likeliest trust. No document of `unseen` had its own answers among the learned priors."""
    ranker = _ranker(weights, Corrections(), kb)
    likelihoods = _HELD * np.log(_TRUSTS) + _FAILED * np.log1p(-_TRUSTS)
    for batch, targets in unseen:
        features, logits = ranker.logits(batch)
        bounds, right = batch.arrays.row_bounds, targets > 0
        scores, shares = softmax(logits, bounds), features[:, TAUGHT_SHARE]
        for index, trust in enumerate(_TRUSTS.tolist()):
            mixed = with_priors(scores, shares, bounds, trust)
            likelihoods[index] += targets[right] @ np.log(mixed[right] + 1e-9)
    return float(_TRUSTS[likelihoods.argmax()])


def fit_corrections(
    seen: Sequence[LabelledBatch], weights: DefaultWeights, trust: float, kb: KnowledgeBase
) -> Corrections:
    """`seen` is featurized as the model will do it.

    A correction may spoil an answer in a similar article, which the next round then corrects.
    """
    corrections = Corrections(trust)
    for _ in range(_ROUNDS):
        ranker = _ranker(weights, corrections, kb)
        new = [article for labelled in seen for article in _corrected(labelled, ranker, kb)]
        if not new:
            break
        corrections.articles += new
    return corrections


def _ranker(weights: DefaultWeights, corrections: Corrections, kb: KnowledgeBase) -> DefaultRanker:
    return DefaultRanker(weights._replace(corrections=corrections).as_model(), kb)


def _corrected(
    labelled: LabelledBatch, ranker: DefaultRanker, kb: KnowledgeBase
) -> Iterator[CorrectedArticle]:
    """A group gets one answer, so it is lifted to the one that most of its mentions have."""
    batch, targets = labelled
    arrays, logits = batch.arrays, ranker.logits(batch)[1]
    bounds, firsts = arrays.row_bounds.tolist(), arrays.group_bounds.tolist()
    for article, terms, first in zip(batch.articles, top_terms(batch.terms), firsts, strict=False):
        corrections = []
        for group, name in enumerate(names_of(article), first):
            rows = slice(bounds[group], bounds[group + 1])
            if not targets[rows].any():
                continue
            right = np.lexsort((logits[rows], targets[rows]))[-1]
            lead = float(logits[rows][right] - np.delete(logits[rows], right).max())
            if right != UNFOUND_ROW and lead < _LEAST_LEAD:
                slot = arrays.rows[rows][right, SLOT]
                entity = kb.entity(batch.entities.numbers[slot]).id if slot >= 0 else ""
                corrections.append(Correction(*name, entity, round(_LEAD - lead, 2)))
        if corrections:
            yield CorrectedArticle([(t, round(w, 3)) for t, w in terms.items()], corrections)
