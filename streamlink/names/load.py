"""Chooses the recogniser."""

from pathlib import Path

from streamlink.names.recogniser import Recogniser
from streamlink.names.tagger.tagger import Tagger
from streamlink.names.tagger.weights import SHIPPED_WEIGHTS, read_weights


def load_recogniser(ner: str | None = None, weights: Path | None = None) -> Recogniser:
    """The spaCy pipeline named `ner`, else the built-in tagger with `weights` or its own."""
    tagger = Tagger(read_weights(weights or SHIPPED_WEIGHTS))
    if ner is None:
        return tagger
    from streamlink.names.spacy_recogniser import SpacyRecogniser  # spaCy is slow to import

    return SpacyRecogniser(ner, classifier=tagger)
