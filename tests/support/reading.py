"""Reads bytes as a file, for tests of the article reader."""

from streamlink.articles.errors import Rejected
from streamlink.articles.files import read_articles
from streamlink.articles.options import ReadOptions


def read_file(folder, name, content, **options):
    """The articles and the rejections of a file with this content."""
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    items = list(read_articles([path], ReadOptions(**options)))
    rejected = [item for item in items if isinstance(item, Rejected)]
    return [item for item in items if not isinstance(item, Rejected)], rejected


def read_clean(folder, name, content, **options):
    articles, rejected = read_file(folder, name, content, **options)
    assert rejected == []
    return articles
