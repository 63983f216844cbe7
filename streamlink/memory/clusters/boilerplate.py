"""Learns which passages a feed repeats across unrelated articles: footers, notices, teasers."""

from collections.abc import Callable

from streamlink.memory.clusters.cluster import Observation
from streamlink.memory.clusters.index import IndexEntry
from streamlink.memory.similarity import context_similarity
from streamlink.memory.storage.table import Overlay

_MOST_PASSAGES = 24  # of one name
_REPEATS = 2  # earlier articles with a passage that make it boilerplate
_REWRITTEN = 0.5  # an article this similar tells the same story, and may well repeat a sentence


def learn_passages(
    entries: Overlay[IndexEntry],
    core: str,
    passages: tuple[int, ...],
    seen: Observation,
    context_in: Callable[[str, str, float | None], bytes | None],
) -> list[str] | None:
    """None unless the name stands in boilerplate. Then, the articles that counted it wrongly.

    A passage counts in its first article only, and its third makes it boilerplate for good. A
    name's latest passages are kept in its entry of the cluster index.
    `context_in` takes an article, the core and the time. It gives the context of the cluster that
    counts that name. That is empty if there is none or the article is of other days, and None if
    the article was withdrawn.
    """
    first_seen, entry = (seen.article,), entries.get(core)
    if entry is None:
        entries.put(core, IndexEntry(seen.last_used, {}, dict.fromkeys(passages, first_seen)))
        return None
    known = entry.passages.copy()
    wrong: list[str] | None = None
    for passage in passages:
        articles = known.pop(passage, None)
        if articles is None:
            known[passage] = first_seen
            continue
        contexts = {
            article: context
            for article in articles
            if article != seen.article
            and (context := context_in(article, core, seen.time)) is not None
        }
        if articles and any(
            context_similarity(seen.terms, context, core) >= _REWRITTEN
            for context in contexts.values()
        ):
            known[passage] = articles
        elif articles and len(contexts) < _REPEATS:
            # An article that comes again keeps its place, since only the first counts.
            is_first = not contexts or articles[0] == seen.article
            known[passage] = (seen.article, *contexts) if is_first else (*contexts, seen.article)
            if not is_first:
                wrong = wrong or []
        else:
            known[passage], wrong = (), [*(wrong or ()), *contexts]
    while len(known) > _MOST_PASSAGES:
        # Passages that were seen once go first, or a much-used name would forget its footer.
        del known[next((each for each in known if len(known[each]) == 1), next(iter(known)))]
    entries.put(core, IndexEntry(seen.last_used, entry.cores, known, entry.revision))
    return wrong
