"""Any installed spaCy pipeline as a recogniser."""

from collections.abc import Iterator, Sequence

import spacy
from spacy.language import Language

from streamlink.names.recogniser import (
    Recogniser,
    Spans,
    TypedSpan,
    article_fields,
    type_of_label,
)
from streamlink.names.trimming import spans_from_offsets
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import NAME_TYPES

_NOT_NAMES = frozenset({"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"})
_MISC = NAME_TYPES.index("MISC")
_NO_ENTITIES = frozenset(
    {"tok2vec", "tagger", "morphologizer", "parser", "senter", "sentencizer"}
    | {"attribute_ruler", "lemmatizer", "trainable_lemmatizer", "textcat", "textcat_multilabel"}
)
_PIECE = 100_000  # characters at a time: spaCy needs about 1 GB for each such piece


class SpacyRecogniser:
    """Finds names with a pipeline. Given spans, which spaCy cannot type, go to `classifier`."""

    def __init__(self, name: str, classifier: Recogniser) -> None:
        try:
            self._pipeline = spacy.load(name)
        except (OSError, ValueError, AttributeError, TypeError) as error:
            raise StreamlinkError(
                f"spaCy cannot load the pipeline {name!r}. Install it (python -m spacy download "
                "NAME), give its folder, or leave out --ner to use the built-in tagger."
            ) from error
        self._pipeline.select_pipes(disable=_unneeded_pipes(self._pipeline))
        if not self._pipeline.pipe_names:
            raise StreamlinkError(
                f"The spaCy pipeline {name!r} has no component that finds entities. "
                "Choose one that has, such as en_core_web_sm."
            )
        self.classify = classifier.classify

    def find(self, titles: Sequence[str], texts: Sequence[str]) -> Spans:
        fields = article_fields(titles, texts)
        return spans_from_offsets(fields, [list(self._names(field)) for field in fields])

    def _names(self, text: str) -> Iterator[TypedSpan]:
        """One text at a time, since spaCy's scores vary with the batch."""
        for start, piece in _pieces(text):
            for entity in self._pipeline(piece).ents:
                if entity.label_.upper() not in _NOT_NAMES:
                    span = start + entity.start_char, start + entity.end_char
                    yield *span, type_of_label(entity.label_, unknown=_MISC)


def _unneeded_pipes(pipeline: Language) -> list[str]:
    """The components that names do not depend on. Rules and custom ones may depend on any."""
    factories = {pipe: pipeline.get_pipe_meta(pipe).factory for pipe in pipeline.pipe_names}
    if set(factories.values()) - _NO_ENTITIES - {"ner"}:
        return []
    needed = {pipe for pipe, factory in factories.items() if factory == "ner"}
    return [
        name
        for name, pipe in pipeline.pipeline
        if needed.isdisjoint([name, *getattr(pipe, "listening_components", ())])
    ]


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Pieces that end at a line or a word, with "?" for lone surrogates, which spaCy refuses."""
    text, start = text.encode(errors="replace").decode(), 0
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            end = text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
        yield start, text[start:end]
        start = end
