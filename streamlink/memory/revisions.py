"""Keeps each article's revisions, and which articles came under a Kafka key that is no id."""

from msgspec.structs import replace

from streamlink.memory.clusters.article_row import ArticleRow
from streamlink.memory.clusters.store import ClusterStore
from streamlink.values.evidence import Evidence
from streamlink.values.revision import Revision, admit, in_arrival_order, newest_public

_MOST_UNDER_KEY = 8


def with_target(store: ClusterStore, evidence: Evidence) -> Evidence:
    """A tombstone has only a key. It withdraws the article that last came under that key."""
    if evidence.key != evidence.article:
        return evidence
    row = store.articles.get(evidence.article) or ArticleRow(0, ())
    own = [(_offset(each), evidence.article) for each in row.history if not each.retracts]
    earlier = [each for each in (*row.under_key, *own) if each[0] < _offset(evidence.revision)]
    return replace(evidence, article=max(earlier)[1] if earlier else evidence.article, key=None)


def note_revision(store: ClusterStore, evidence: Evidence, watermark: float) -> Revision | None:
    """Returns the revision as it was admitted. If it is outdated, nothing is noted."""
    row = store.articles.get(evidence.article) or ArticleRow(watermark, ())
    if (history := admit(row.history, evidence.revision)) is None:
        return None
    row.last_used, row.revisions = watermark, history
    store.articles.put(evidence.article, row)
    if evidence.key is not None:
        _note_key(store, evidence.key, evidence.article, evidence.revision, watermark)
    return next(each for each in reversed(history) if each.status == evidence.revision.status)


def restore_revision(store: ClusterStore, evidence: Evidence, watermark: float) -> bool:
    """For a revision that was admitted once. Returns whether it is new, and the one that stands."""
    article, revision = evidence.article, evidence.revision
    row = store.articles.get(article) or ArticleRow(watermark, ())
    if is_new := revision not in row.history:
        row.revisions = in_arrival_order([*row.history, revision])
        store.articles.put(article, row)
    if evidence.key is not None:
        _note_key(store, evidence.key, article, revision, watermark)
    return is_new and newest_public(row.history) == revision


def _note_key(store: ClusterStore, key: str, article: str, revision: Revision, used: float) -> None:
    row = store.articles.get(key) or ArticleRow(used, ())
    newest = sorted({*row.under_key, (_offset(revision), article)})[-_MOST_UNDER_KEY:]
    row.last_used, row.under_key = used, tuple(newest)
    store.articles.put(key, row)


def _offset(revision: Revision) -> int:
    """Records with one key lie in one partition, so their offsets order them."""
    return revision.place.offset if revision.place else -1
