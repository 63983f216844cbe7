"""`nlp.add_pipe("streamlink", config={"kb": ...})`: the linker as a spaCy component."""

import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

from streamlink.values.errors import StreamlinkError
from streamlink.values.records import Mention

NIL = "NIL"  # what spaCy's own EntityLinker writes
NUMERIC_LABELS = ["CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"]


@Language.factory(
    "streamlink",
    default_config={"kb": None, "model": None, "context": False, "skip_labels": NUMERIC_LABELS},
    assigns=["doc.ents", "token.ent_kb_id", "doc._.streamlink"],
)
def make_component(
    nlp: Language,
    name: str,
    kb: str | None,
    model: str | None,
    context: bool,
    skip_labels: list[str],
) -> "LinkerComponent":
    if kb is None:
        raise StreamlinkError(
            'No KB is set. Pass config={"kb": "starter"} for the small bundled one, '
            "or the folder that `streamlink kb build` made."
        )
    return LinkerComponent(kb, model, context, frozenset(skip_labels))


class LinkerComponent:
    """Sets `kb_id_` on a doc's entities, finding them first if no earlier component looked.

    With `context`, docs are one stream and share stories and NIL clusters; otherwise each doc
    stands alone. A saved pipeline holds these settings, and neither the KB nor the memory.
    """

    def __init__(
        self, kb: str, model: str | None, context: bool, skip_labels: frozenset[str]
    ) -> None:
        # spaCy imports this module for every pipeline, so the engine loads only when it is used.
        from streamlink.linking.linker import Linker

        self._arguments = (kb, model, context, skip_labels)
        self._context = context
        self._skip_labels = skip_labels
        self._linker = Linker.open(kb, model=model)
        self._lock = threading.Lock()
        Doc.set_extension("streamlink", default=None, force=True)
        Span.set_extension("streamlink", getter=_mention_of, force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """A process that `nlp.pipe` spawns opens the KB for itself."""
        return LinkerComponent, self._arguments

    def __call__(self, doc: Doc) -> Doc:
        self._link([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, size=batch_size):
            self._link(batch)
            yield from batch

    def _link(self, docs: list[Doc]) -> None:
        articles = [self._article(doc) for doc in docs]
        with self._lock:
            self._linker.refresh()
            records = self._linker.link_many(articles, remember=self._context)
        for doc, article, record in zip(docs, articles, records, strict=True):
            doc._.streamlink = record
            if "spans" in article:
                _set_ids(self._names(doc), record["mentions"])
            else:
                _set_entities(doc, record["mentions"])

    def _article(self, doc: Doc) -> dict[str, Any]:
        if not doc.has_annotation("ENT_IOB"):
            return {"text": doc.text}
        spans = [[name.start_char, name.end_char] for name in self._names(doc)]
        return {"text": doc.text, "spans": spans}

    def _names(self, doc: Doc) -> list[Span]:
        return [entity for entity in doc.ents if entity.label_ not in self._skip_labels]


def _kb_id(mention: Mention) -> str:
    return mention["entity"]["id"] if mention["entity"] else NIL


def _set_ids(names: list[Span], mentions: list[Mention]) -> None:
    for name, mention in zip(names, mentions, strict=True):
        for token in name:
            token.ent_kb_id_ = _kb_id(mention)


def _set_entities(doc: Doc, mentions: list[Mention]) -> None:
    """A name that ends inside a token takes the whole token; of two in one token, one stays."""
    spans = [
        doc.char_span(m["start"], m["end"], m["type"], _kb_id(m), alignment_mode="expand")
        for m in mentions
    ]
    doc.set_ents(filter_spans(span for span in spans if span is not None))


def _mention_of(span: Span) -> Mention | None:
    """The mention that gave the span its `kb_id_`."""
    if not span.kb_id_ or span.doc._.streamlink is None:
        return None
    mentions: list[Mention] = span.doc._.streamlink["mentions"]
    first = bisect_left(mentions, span.start_char, key=itemgetter("start"))
    last = bisect_left(mentions, span.end_char, key=itemgetter("start"))
    return next((m for m in mentions[first:last] if _kb_id(m) == span.kb_id_), None)
