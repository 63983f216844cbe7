"""What every recogniser's names go through before they are linked to a KB."""

from collections.abc import Sequence

from streamlink.kb.store import KnowledgeBase
from streamlink.names.listed_names import ListedNames
from streamlink.names.recogniser import Recogniser, Spans, article_fields
from streamlink.names.tickers import without_tickers


class Amending:
    """A recogniser that adds the user's listed names to another's, and takes out tickers."""

    def __init__(self, recogniser: Recogniser, kb: KnowledgeBase) -> None:
        self._find, self.classify = recogniser.find, recogniser.classify
        self._listed = ListedNames(kb) if kb.listed_names() else None

    def find(self, titles: Sequence[str], texts: Sequence[str]) -> Spans:
        spans, fields = self._find(titles, texts), article_fields(titles, texts)
        if self._listed:
            spans = self._listed.added_to(spans, fields)
        return without_tickers(spans, fields)
