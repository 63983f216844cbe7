"""What became of the articles that reached a topic under embargo.

A replay links such an article once its embargo has ended. But it may have been withdrawn or put
off in a record outside the replay's range, and then it was never public.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from streamlink.stream.inputs import Input
from streamlink.values.article import Article
from streamlink.values.revision import History, admit


class EmbargoHistories:
    def __init__(self, whole_topic: Iterable[Input]) -> None:
        """Each input must have been read as of the time at which it arrived."""
        self._histories: dict[str, History] = {}
        under_key: dict[str, str] = {}
        for article in (article for each in whole_topic for article in each.articles):
            is_tombstone = article.key == article.id
            name = under_key.get(article.id, article.id) if is_tombstone else article.id
            if name in self._histories or article.revision.status in ("embargoed", "withheld"):
                history = self._histories.get(name, ())
                self._histories[name] = admit(history, article.revision) or history
                under_key[article.key or name] = name

    def judged(self, article: Article, is_traced: bool) -> Article:
        """The article if it may be published, and otherwise a notice that keeps it held."""
        stands = is_traced and admit(self._histories.get(article.id, ()), article.revision)
        if stands or article.revision.status != "usable":
            return article
        held = replace(article.revision, status="embargoed")
        return Article(id=article.id, text="", revision=held, key=article.key)
