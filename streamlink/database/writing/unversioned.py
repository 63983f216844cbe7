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


def order_marker() -> Callable[[Update], Update]:
    """A function for the updates of one input, which marks those that follow a withdrawal."""
    withdrawn: set[str] = set()

    def marked(update: Update) -> Update:
        if not isinstance(update, ArticleUpdate):
            return update
        if update.result.revision == _WITHDRAWAL:
            withdrawn.add(update.id)
        return update._replace(follows_withdrawal=True) if update.id in withdrawn else update

    return marked


def after_update(seen: Seen | None, update: ArticleUpdate) -> tuple[Seen | None, bool]:
    """As `after_record`. A text without a version also enters the history under its checksum."""
    if update.article is None or update.result.revision != _TEXT:
        return after_record(seen, update.result)
    content = Revision(_checksum(update.article))
    if seen is not None:
        history, held = seen
        same, any_text = (replace(each, status="withdrawn") for each in (content, _TEXT))
        if same in history and not update.follows_withdrawal:
            return None, False
        if held.revision == _WITHDRAWAL:
            history = tuple(each for each in history if each != any_text)
        seen = tuple(each for each in history if each != same), held
    seen, is_new = after_record(seen, update.result)
    return seen and (admit(seen[0], content) or seen[0], seen[1]), is_new


def _checksum(article: Article) -> str:
    """Leaves out the links and the optional text, which change when a file is linked again."""
    said = article.published, article.url, [mention.text for mention in article.mentions]
    return f"f{zlib.crc32(msgspec.json.encode(said)):08x}"  # a letter makes it a hash, not a number
