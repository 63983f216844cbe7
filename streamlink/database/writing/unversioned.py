"""Decides whether an article without a version may come back after its withdrawal.

A file labels every text of such an article "1", so the label cannot tell a new text from an old
file that is loaded again. The order within one input can, and so can what the record says.
"""

import zlib
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from streamlink.database.writing.decoding import Article, ArticleUpdate, Update
from streamlink.stream.subscription.revisions import Seen, after_record
from streamlink.values.revision import Revision, admit

_TEXT = Revision.from_label(Revision().label)
_WITHDRAWAL = Revision(status="withdrawn")


def order_marker() -> Callable[[Update, int], Update]:
    """Takes a run's updates, each with its input's number, and marks those after a withdrawal."""
    withdrawn: dict[str, int] = {}

    def marked(update: Update, source: int) -> Update:
        if not isinstance(update, ArticleUpdate):
            return update
        if update.result.revision == _WITHDRAWAL:
            withdrawn[update.id] = source
        if (where := withdrawn.get(update.id)) is None:
            return update
        return update._replace(withdrawn_in="this input" if where == source else "an earlier input")

    return marked


def after_update(seen: Seen | None, update: ArticleUpdate) -> tuple[Seen | None, bool]:
    """As `after_record`. A text without a version also enters the history under its checksum.

    The checksum's first letter says whether the text came after a withdrawal. If it did, it does
    so again when the same files are loaded again. Otherwise files may be given in any order.
    """
    if update.article is None or update.result.revision != _TEXT:
        return after_record(seen, update.result)
    checksum = _checksum(update.article)
    first, returned = Revision(f"f{checksum}"), Revision(f"e{checksum}")  # hashes, not numbers
    content = first
    if seen is not None:
        history, held = seen
        gone = {each for each in (first, returned) if _withdrawn(each) in history}
        is_replayed = returned in gone and update.withdrawn_in is not None
        if gone and not (is_replayed or update.withdrawn_in == "this input"):
            return None, False
        if _WITHDRAWAL in history or returned in history:
            content = returned
        lifted = {*map(_withdrawn, (*gone, _TEXT) if held.revision == _WITHDRAWAL else gone)}
        seen = tuple(each for each in history if each not in lifted), held
    seen, is_new = after_record(seen, update.result)
    return seen and (admit(seen[0], content) or seen[0], seen[1]), is_new


def _withdrawn(revision: Revision) -> Revision:
    return replace(revision, status="withdrawn")


def _checksum(article: Article) -> str:
    """Leaves out the links and the optional text, which change when a file is linked again."""
    said = article.published, article.url, [mention.text for mention in article.mentions]
    return f"{zlib.crc32(msgspec.json.encode(said)):08x}"
