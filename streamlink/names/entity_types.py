"""Guesses the type of an entity whose page states none, by tagging its title and description."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from streamlink.kb.titles import split_title
from streamlink.names.load import load_recogniser
from streamlink.text.english.cues import APPOSITION

CERTAIN = 255
_DESCRIPTION_LENGTH = 32

_shipped_tagger = cache(load_recogniser)


def guess_types(titles: Sequence[str], descriptions: Sequence[str]) -> list[bytes]:
    """For each entity, a byte for each of NAME_TYPES: its probability, out of CERTAIN."""
    texts, spans = [], []
    for (name, qualifier), description in zip(map(split_title, titles), descriptions, strict=True):
        about = description or qualifier.strip(" ,()")
        texts.append(APPOSITION.format(name, about[:_DESCRIPTION_LENGTH].lower()))
        spans.append([(0, len(name))])
    if not texts:
        return []
    guesses = np.rint(CERTAIN * _shipped_tagger().classify(texts, spans).types).astype(np.uint8)
    return guesses.view(f"V{guesses.shape[1]}").ravel().tolist()
