from typing import NamedTuple

from streamlink.values.records import LinkedArticle
from streamlink.values.revision import Revision


class Outcome(NamedTuple):
    """The linker's answer for one article: a record, or the error that the article caused."""

    revision: Revision  # as the memory admitted it
    record: LinkedArticle | None = None
    error: Exception | None = None
    outdated: bool = False  # a newer revision is known, so the record must not be published
