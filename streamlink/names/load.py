"""Chooses the recogniser."""

from pathlib import Path

from streamlink.kb.store import KnowledgeBase
from streamlink.names.known_names import KnownNames
from streamlink.names.mending.mender import Mender
from streamlink.names.recogniser import Recogniser
from streamlink.names.tagger.tagger import Tagger
from streamlink.names.tagger.weights import SHIPPED_WEIGHTS, read_weights


def load_recogniser(
    ner: str | None = None, weights: Path | None = None, kb: KnowledgeBase | None = None
) -> Recogniser:
    """The spaCy pipeline named `ner`, else the built-in tagger with `weights` or its own.

    With a `kb`, the tagger's names are mended.
    """
    known = KnownNames(kb) if kb else None
    tagger = Tagger(read_weights(weights or SHIPPED_WEIGHTS), known)
    if ner is None:
        return Mender(tagger, known) if known else tagger
    from streamlink.names.spacy_recogniser import SpacyRecogniser  # spaCy is slow to import

    return SpacyRecogniser(ner, classifier=tagger)
