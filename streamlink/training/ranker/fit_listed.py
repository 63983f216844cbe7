"""Learns what a listed name is worth, from watch lists that it makes up for a KB's own passages."""

import random
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from streamlink.compiled.dense import Floats
from streamlink.kb.edits.log import Edit
from streamlink.kb.entries import Entry
from streamlink.kb.records import WikiPassage
from streamlink.kb.storage.generation import Generation
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.rows import SLOT
from streamlink.linking.ranking.default_ranker import Featurizer, add_relations
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.listed_names import in_groups_with, inputs, listed_rows
from streamlink.linking.ranking.network import Scorer, softmax
from streamlink.linking.ranking.ranker import Model
from streamlink.names.load import load_recogniser
from streamlink.training.ranker.descent import Choices, Schedule, fit_network
from streamlink.training.ranker.examples import LabelledBatch, label
from streamlink.training.ranker.fit import live_choices
from streamlink.training.ranker.held_out import HeldOutKb
from streamlink.training.ranker.made_up_lists import MadeUpList
from streamlink.training.ranker.wiki_examples import augment, folds

_MOST_PASSAGES = 24_000
_SCHEDULE = Schedule(epochs=4, rate=0.005)


class _ListedKb(KnowledgeBase):
    """A held-out KB with a user's entries on top."""

    def __init__(self, base: HeldOutKb, entries: Sequence[Entry]) -> None:
        self.base, self.info = cast(Generation, base), base.info
        self._apply([Edit(version=0, action="put", id=e.id or "", entry=e) for e in entries])


def with_listed_network(model: Model, kb: KnowledgeBase) -> Model:
    """The same model, with a network for listed names if the KB has passages to fit one on."""
    weights = DefaultWeights.of(model)
    choices = _listed_choices(weights, kb)
    if not len(choices.targets):
        return model
    with threadpool_limits(1):  # the matrices are too small to share
        return weights._replace(listed=fit_network(choices, None, _SCHEDULE)).as_model()


def _listed_choices(weights: DefaultWeights, kb: KnowledgeBase) -> Choices:
    """The labelled mention groups that have a candidate from a made-up list."""
    passages = list(kb.passages())
    passages = passages[:: len(passages) // _MOST_PASSAGES + 1]
    rng = random.Random(0)
    labelled = (_labelled(kb, held, rng) for held in folds(passages))
    return live_choices(part for fold in labelled for part in _listed_groups(fold, weights))


def _labelled(
    kb: KnowledgeBase, held: Sequence[WikiPassage], rng: random.Random
) -> list[LabelledBatch]:
    tagger = load_recogniser()
    examples, hidden = augment(kb, held, tagger, rng)
    made_up = MadeUpList(kb, examples, tagger, rng)
    base = HeldOutKb(cast(KnowledgeBase, kb.base), held, hidden | made_up.hidden)
    listed = _ListedKb(base, made_up.entries)
    examples = [made_up.rewritten(example, listed) for example in examples]
    return label(examples, Featurizer(listed, {}), tagger)


def _listed_groups(
    fold: Sequence[LabelledBatch], weights: DefaultWeights
) -> Iterator[tuple[LabelledBatch, Floats, NDArray[np.bool_]]]:
    """Zeroes the targets of every group that has no listed candidate.

    The groups that mean one listed entity share a weight of at most 1, and so do those that only
    share its name. Else a namesake that fills Wikipedia would outweigh the user's entity.
    """
    local, final = Scorer(weights.local), Scorer(weights.final)
    cases = [_cases(labelled) for labelled in fold]
    if not cases:
        return
    distinct, index = np.unique(np.concatenate(cases), return_inverse=True)
    totals = np.bincount(index, np.concatenate([targets for _, targets in fold])).clip(1)
    for (batch, targets), case in zip(fold, cases, strict=True):
        features, live = add_relations(batch, local)
        bounds, listed = batch.arrays.row_bounds, listed_rows(batch.arrays) & live
        scores = softmax(final.logits(features, live), bounds)
        shares = targets * in_groups_with(listed, bounds) / totals[distinct.searchsorted(case)]
        yield (
            LabelledBatch(batch, shares.astype(np.float32)),
            inputs(features, scores, listed),
            live,
        )


def _cases(labelled: LabelledBatch) -> NDArray[np.int64]:
    """(rows,) the number of the group's listed entity, negated if that is not meant."""
    (arrays, entities, *_), targets = labelled
    listed, bounds = listed_rows(arrays), arrays.row_bounds
    numbers = np.where(listed, entities.numbers[arrays.rows[:, SLOT]].astype(np.int64), 0)
    number = np.maximum.reduceat(numbers, bounds[:-1]).repeat(np.diff(bounds))
    return np.where(in_groups_with(listed & (targets > 0), bounds), number, -number)
