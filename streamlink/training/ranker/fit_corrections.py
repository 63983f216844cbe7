"""Fits what a trained ranker adds to its networks: the trust in learned priors, and corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.rows import SLOT, UNFOUND_ROW
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.coreference.spelling import spelling
from streamlink.linking.ranking.corrections import (
    TAUGHT_SHARE,
    CorrectedArticle,
    Correction,
    Corrections,
    names_of,
    top_terms,
    with_priors,
)
from streamlink.linking.ranking.default_ranker import DefaultRanker, Featurizer
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.network import softmax
from streamlink.linking.ranking.set_apart import surroundings, words_of
from streamlink.memory.stories.antecedents import is_open
from streamlink.names.recogniser import Recogniser
from streamlink.training.ranker.examples import (
    LabelledBatch,
    TrainingExample,
    grouped_batches,
    label,
)

# Pseudo-counts for the trust: as if a learned prior had been right 7 times in 10. With these, one
# document tips a close call, and two that agree decide it.
_HELD, _FAILED = 7, 3
_TRUSTS = np.arange(1, 50) / 50
_ROUNDS = 5
# In logits. A right answer that leads by less than _LEAST_LEAD is raised to lead by _LEAD.
_LEAST_LEAD, _LEAD = 0.7, 2.5


def fit_trust(unseen: Sequence[LabelledBatch], weights: DefaultWeights, kb: KnowledgeBase) -> float:
    """The weight for the learned priors that maximises the likelihood of the answers in `unseen`.

    Each of its documents was featurized with priors learned from other documents only.
    """
    ranker = _ranker(weights, Corrections(), kb)
    likelihoods = _HELD * np.log(_TRUSTS) + _FAILED * np.log1p(-_TRUSTS)
    for batch, targets in unseen:
        features, logits, _ = ranker.logits(batch)
        bounds, right = batch.arrays.row_bounds, targets > 0
        scores, shares = softmax(logits, bounds), features[:, TAUGHT_SHARE]
        for index, trust in enumerate(_TRUSTS.tolist()):
            mixed = with_priors(scores, shares, bounds, trust)
            likelihoods[index] += targets[right] @ np.log(mixed[right] + 1e-9)
    return float(_TRUSTS[likelihoods.argmax()])


def fit_corrections(
    examples: Sequence[TrainingExample],
    recogniser: Recogniser,
    weights: DefaultWeights,
    trust: float,
    kb: KnowledgeBase,
) -> Corrections:
    """Works in rounds, since a correction may spoil an answer in a similar article."""
    corrections = Corrections(trust)
    for example, article in chain.from_iterable(grouped_batches(examples, recogniser)):
        for index, answer in _outvoted(example, article):
            places = corrections.apart.setdefault(words_of(article.mentions, index), {})
            places[surroundings(article.mentions, index)] = (
                kb.entity(answer[0]).id if answer else ""
            )
    group = _ranker(weights, corrections, kb).group_mentions
    seen = label(examples, Featurizer(kb, weights.priors), recogniser, group)
    for _ in range(_ROUNDS):
        ranker = _ranker(weights, corrections, kb)
        new = [article for labelled in seen for article in _corrected(labelled, ranker, kb)]
        if not new:
            break
        corrections.articles += new
    return corrections


def _outvoted(example: TrainingExample, article: GroupedArticle) -> Iterator[tuple[int, list[int]]]:
    """The mentions whose answer loses the vote in their group, or in its full name's group."""
    labelled = [(i, answer) for i, answer in enumerate(example.answers) if answer is not None]
    votes = defaultdict[int | None, Counter[tuple[int, ...]]](Counter)
    for index, answer in labelled:
        group = article.group_of[index]
        is_own = spelling(words_of(article.mentions, index))[1] == article.groups[group].key
        votes[group][tuple(answer[:1])] += len(labelled) if is_own else 1
    for index, answer in labelled:
        group = article.group_of[index]
        full = article.groups[group].part_of
        deciding = (votes[group], *([votes[full]] if full in votes else []))
        if any(each.most_common(1)[0][0] != tuple(answer[:1]) for each in deciding):
            yield index, answer


def _ranker(weights: DefaultWeights, corrections: Corrections, kb: KnowledgeBase) -> DefaultRanker:
    return DefaultRanker(weights._replace(corrections=corrections).as_model(), kb)


def _corrected(
    labelled: LabelledBatch, ranker: DefaultRanker, kb: KnowledgeBase
) -> Iterator[CorrectedArticle]:
    """A group gets one answer, so it is lifted to the one that most of its mentions have.

    An answer that is right gets a correction too, with no lift, if an antecedent could change it.
    """
    batch, targets = labelled
    arrays, (_, logits, taught) = batch.arrays, ranker.logits(batch)
    scores = softmax(logits, arrays.row_bounds)
    bounds, firsts = arrays.row_bounds.tolist(), arrays.group_bounds.tolist()
    for article, terms, first in zip(batch.articles, top_terms(batch.terms), firsts, strict=False):
        corrections = []
        for group, name in enumerate(names_of(article), first):
            rows = slice(bounds[group], bounds[group + 1])
            if not targets[rows].any():
                continue
            right = np.lexsort((logits[rows], targets[rows]))[-1]
            lead = float(logits[rows][right] - np.delete(logits[rows], right).max())
            lift = round(_LEAD - lead, 2) if lead < _LEAST_LEAD else 0
            slot, own = arrays.rows[rows][right, SLOT], article.groups[group - first]
            may_change = is_open(own.key, own.type, scores[rows][right] if slot >= 0 else 0)
            if right != UNFOUND_ROW and (lift or (may_change and group not in taught)):
                entity = kb.entity(batch.entities.numbers[slot]).id if slot >= 0 else ""
                corrections.append(Correction(*name, entity, lift))
        if corrections:
            yield CorrectedArticle([(t, round(w, 3)) for t, w in terms.items()], corrections)
