"""The default ranker's weights, to and from a model."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from streamlink.compiled.arrays import Arrays, checked
from streamlink.compiled.dense import Floats
from streamlink.linking.candidates.search import LearnedPriors
from streamlink.linking.features.table import FEATURES, LOCAL_FEATURES
from streamlink.linking.ranking.corrections import Corrections
from streamlink.linking.ranking.listed_names import INPUTS, OWN_INPUTS
from streamlink.linking.ranking.network import HIDDEN, SECOND_HIDDEN, Network
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, Model, by_feature, checking, read_model

# A model that lists no features is of release 0.1, which had these. Never change them.
_FIRST_LOCAL_FEATURES = """
person organisation location miscellaneous one_word words capitals company_suffix rarity
common_words namesakes mentions numbers_nearby before_noun after_place_preposition
after_article after_name before_region opens_line ends_phrase sport_article business_article
politics_article sport_nearby candidates direct_candidates name_anchors name_is_demonym
name_taught nil unfound taught taught_share exact_name equivalent_name demonym alias
seat_of_government in_region surname partial_name misspelling is_title is_redirect
is_base_title is_listed_name is_last_words is_first_words is_acronym is_shortened_title
was_anchor prior log_prior popularity popularity_share same_initial dated_title years_apart
name_in_title title_in_name same_last_word same_spelling title_in_article title_nearby
title_topic has_extra_words text_similarity text_nearby topic_similarity topic_nearby
type_agreement has_links common_noun bracketed_title comma_title has_text common_title_words
person_entity organisation_entity location_entity miscellaneous_entity sport_entity
business_entity politics_entity region_entity city_entity works_entity culture_entity
"""
_FIRST_RELATION_FEATURES = """
local_score log_local_score other_names linked_entities linked_share linked_rare_entities
linked_neighbour shared_in_links shared_in_link_share page_rank named_elsewhere
related_topic parallel_title
"""


class _Settings(msgspec.Struct):
    taught: dict[str, dict[str, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]]]
    local_features: tuple[str, ...] = tuple(_FIRST_LOCAL_FEATURES.split())
    features: tuple[str, ...] = tuple((_FIRST_LOCAL_FEATURES + _FIRST_RELATION_FEATURES).split())
    corrections: Corrections | None = None


class DefaultWeights(NamedTuple):
    local: Network  # reads LOCAL_FEATURES
    final: Network  # reads FEATURES
    usual: Floats  # (FEATURES,) each one's mean in training
    priors: LearnedPriors  # stored as "taught"
    corrections: Corrections | None = None  # only `streamlink train` fits them
    listed: Network | None = None  # reads INPUTS. Only the shipped ranker's command fits one.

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
                corrections=settings.corrections,
                listed=_network(model.arrays, "listed", (*settings.features, *OWN_INPUTS), INPUTS)
                if any(name.startswith("listed_") for name in model.arrays)
                else None,
            )

    def as_model(self) -> Model:
        networks = {"local": self.local, "final": self.final, "listed": self.listed}
        arrays = {
            f"{stage}_{layer}": weights
            for stage, network in networks.items()
            if network
            for layer, weights in network._asdict().items()
        }
        settings = {"taught": self.priors, "local_features": LOCAL_FEATURES, "features": FEATURES}
        if self.corrections:
            settings["corrections"] = msgspec.to_builtins(self.corrections)
        return Model("default", settings, arrays | {"usual": self.usual})


@cache
def shipped_listed_network() -> Network:
    """It reads a ranker's final scores, so it serves every model that has none of its own."""
    listed = DefaultWeights.of(read_model(SHIPPED_MODEL)).listed
    assert listed, "the shipped ranker's command fits it"
    return listed


def _network(arrays: Arrays, stage: str, stored: Sequence[str], known: Sequence[str]) -> Network:
    first = checked(arrays, f"{stage}_first", np.float32, len(stored) + 1, HIDDEN)
    weights, bias = first[:-1], first[-1]
    return Network(
        np.vstack([by_feature(weights, stored, known), bias]),
        checked(arrays, f"{stage}_second", np.float32, HIDDEN + 1, SECOND_HIDDEN),
        checked(arrays, f"{stage}_output", np.float32, SECOND_HIDDEN),
    )
