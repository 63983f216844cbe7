"""Explains the default ranker's decisions."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.candidates.entity_table import EntityTable
from streamlink.linking.candidates.search import FIRST_CANDIDATE, SLOT
from streamlink.linking.coreference.mention_groups import Name
from streamlink.linking.features.batch_arrays import Queries
from streamlink.linking.features.candidate import LOCAL_FEATURES
from streamlink.linking.features.name import NameFeatures
from streamlink.linking.features.relations import RELATION_FEATURES
from streamlink.linking.ranking.network import Network
from streamlink.values.records import CandidateExplanation

FEATURES = (*LOCAL_FEATURES, *RELATION_FEATURES)
_SHOWN_FEATURES = 4
# What all of a name's candidates share, or what only sums up other features, decides nothing.
_SILENT = {*NameFeatures._fields, "nil", "unfound", "other_names", "local_score", "log_local_score"}
_TELLING = np.array([feature not in _SILENT for feature in FEATURES])


def explain(
    names: Sequence[Name],
    queries: Queries,
    features: NDArray[np.float32],
    scores: NDArray[np.float32],
    networks: tuple[Network, Network],
    usual: NDArray[np.float32],
    entities: EntityTable,
    most: int,
) -> None:
    """Sets the explanation of each open name, with at most `most` candidates."""
    bounds, shares = queries.row_bounds.tolist(), scores.astype(float).round(3).tolist()
    order = (-features[:, len(LOCAL_FEATURES)] * 1e-6 - scores).tolist()
    shown = [
        sorted(range(first + FIRST_CANDIDATE, last), key=order.__getitem__)[:most]
        for first, last in pairwise(bounds)
    ]
    rows = [row for name_rows in shown for row in name_rows]
    reasons = dict(zip(rows, _deciding_features(networks, features[rows], usual), strict=True))
    for name, first, name_rows in zip(names, bounds, shown, strict=False):
        if name.settled:
            continue
        candidates: list[CandidateExplanation] = []
        for row in name_rows:
            ref = entities.ref(queries.rows[row, SLOT])
            candidates.append(
                {
                    "id": ref["id"],
                    "title": ref["title"],
                    "score": shares[row],
                    "features": reasons[row],
                }
            )
        name.explanation = {
            "searched": [name.text, *name.aliases],
            "candidates": candidates,
            "nil_score": shares[first],
            "earlier_articles": [],
        }


def _deciding_features(
    networks: tuple[Network, Network], features: NDArray[np.float32], usual: NDArray[np.float32]
) -> list[dict[str, float]]:
    """A feature's effect is its distance from its usual value, times the slopes of both scores."""
    local, final = networks
    slopes = _slopes(final, features)
    slopes[:, : len(LOCAL_FEATURES)] += _slopes(local, features[:, : len(LOCAL_FEATURES)])
    effects = (slopes * (features - usual) * _TELLING).round(2)
    strongest = np.argsort(-abs(effects), axis=1, kind="stable")[:, :_SHOWN_FEATURES]
    values = np.take_along_axis(effects, strongest, axis=1)
    return [
        {FEATURES[column]: value for column, value in zip(columns, row, strict=True)}
        for columns, row in zip(strongest.tolist(), values.tolist(), strict=True)
    ]


def _slopes(network: Network, features: NDArray[np.float32]) -> NDArray[np.float64]:
    """(rows, features): the derivatives of each row's logit."""
    first, second = network.first.astype(float), network.second.astype(float)
    hidden = features @ first[:-1] + first[-1]
    top = hidden.clip(0) @ second[:-1] + second[-1]
    return (((top > 0) * network.output) @ second[:-1].T * (hidden > 0)) @ first[:-1].T
