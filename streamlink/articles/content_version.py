"""A version for feed items that have none, so that an item sent twice is seen to be a repeat."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

import orjson
from msgspec.structs import replace

from streamlink.articles.errors import Rejected
from streamlink.articles.options import ReadOptions
from streamlink.articles.reader import ReadItem, articles_of
from streamlink.values.article import Article

DIGEST_BYTES = 8
# Versions with digits are ordered by number, and a digest says nothing about order.
_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")


def content_digest(article: Article, *others: object) -> bytes:
    """Leaves out the kept fields, among which a count of comments changes all the time."""
    said = (article.title, article.text, article.url, article.published, article.language)
    content = orjson.dumps([*said, article.spans, article.meta, *others])
    return blake2b(content, digest_size=DIGEST_BYTES).digest()


def versioned_articles(
    items: Iterable[ReadItem], options: ReadOptions
) -> Iterator[Article | Rejected]:
    """As `articles_of`. An RSS or Atom item with no update time takes its digest as its version."""
    for item in items:
        for each in articles_of([item], options):
            if item.format == "feed" and isinstance(each, Article) and not each.withdrawn:
                version = each.revision.version or content_digest(each).hex().translate(_AS_LETTERS)
                each.revision = replace(each.revision, version=version)
            yield each
