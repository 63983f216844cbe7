"""The default ranker's weights, to and from a model."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from streamlink.compiled.arrays import Arrays, checked
from streamlink.compiled.dense import Floats
from streamlink.linking.candidates.search import TaughtNames
from streamlink.linking.features import first_release
from streamlink.linking.features.candidate import LOCAL_FEATURES
from streamlink.linking.ranking.explain import FEATURES
from streamlink.linking.ranking.feature_names import by_feature
from streamlink.linking.ranking.network import HIDDEN, SECOND_HIDDEN, Network
from streamlink.linking.ranking.ranker import Model, checking


class _Settings(msgspec.Struct):
    taught: dict[str, dict[str, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]]]
    local_features: tuple[str, ...] = first_release.LOCAL_FEATURES
    features: tuple[str, ...] = first_release.FEATURES


class DefaultWeights(NamedTuple):
    local: Network  # reads LOCAL_FEATURES
    final: Network  # reads FEATURES
    usual: Floats  # (FEATURES,) each one's mean in training
    taught: TaughtNames

    @classmethod
    def of(cls, model: Model) -> "DefaultWeights":
        """Raises StreamlinkError if the model is damaged, or needs a later release."""
        with checking(model.folder):
            settings = msgspec.convert(model.settings, _Settings)
            usual = checked(model.arrays, "usual", np.float32, len(settings.features))
            return cls(
                _network(model.arrays, "local", settings.local_features, LOCAL_FEATURES),
                _network(model.arrays, "final", settings.features, FEATURES),
                by_feature(usual, settings.features, FEATURES),
                settings.taught,
            )

    def as_model(self) -> Model:
        arrays = {
            f"{stage}_{layer}": weights
            for stage, network in (("local", self.local), ("final", self.final))
            for layer, weights in network._asdict().items()
        }
        settings = {"taught": self.taught, "local_features": LOCAL_FEATURES, "features": FEATURES}
        return Model("default", settings, arrays | {"usual": self.usual})


def _network(arrays: Arrays, stage: str, stored: Sequence[str], known: Sequence[str]) -> Network:
    first = checked(arrays, f"{stage}_first", np.float32, len(stored) + 1, HIDDEN)
    weights, bias = first[:-1], first[-1]
    return Network(
        np.vstack([by_feature(weights, stored, known), bias]),
        checked(arrays, f"{stage}_second", np.float32, HIDDEN + 1, SECOND_HIDDEN),
        checked(arrays, f"{stage}_output", np.float32, SECOND_HIDDEN),
    )
