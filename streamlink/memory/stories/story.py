"""What the earlier articles of a story know that bears on a new one."""

from streamlink.memory.stories.antecedents import (
    CONFIDENT,
    TRUSTED,
    full_name_for,
    is_open,
    link_for,
)
from streamlink.memory.stories.window import SimilarArticles, Window
from streamlink.text.story_names import MOST_NAMES
from streamlink.text.terms import TERM
from streamlink.values.evidence import Evidence, NameEvidence, Story

# A brief is an article this short. Only briefs use the story's links: others have enough context.
_BRIEF_BYTES = 24 * TERM.itemsize
_BRIEF_NAMES = 16
_CONTEXT_ARTICLES = 4
_FULL_WEIGHT_SIMILARITY = 0.33


def story_of(
    evidence: Evidence, similar: SimilarArticles, window: Window
) -> tuple[Story | None, dict[str, str]]:
    """The story is None unless it could change a decision, since a second pass is costly.

    Also returns the article of each antecedent, by the antecedent's key.
    """
    is_brief = len(evidence.terms) <= _BRIEF_BYTES and len(evidence.names) <= _BRIEF_NAMES
    antecedents: dict[int, NameEvidence] = {}
    article_of: dict[str, str] = {}
    similarities: dict[str, float] = {}
    in_doubt = False
    for index, name in enumerate(evidence.names[:MOST_NAMES]):
        if not is_open(name.key, name.type, name.confidence if name.entity else 0):
            continue
        found = full_name_for(name, evidence, window)
        if found is None and is_brief and name.entity is None:
            found = link_for(name, similar)
        if found is None:
            in_doubt |= name.confidence < CONFIDENT
        else:
            antecedents[index] = found.name
            article_of[found.name.key] = found.article.article
            similarities[found.article.article] = found.similarity
    entities: dict[str, float] = {}
    terms = b""
    if in_doubt and is_brief:
        for earlier, similarity in similar[:_CONTEXT_ARTICLES]:
            similarities[earlier.article] = similarity
            terms = terms or earlier.terms
            _add_entities(entities, earlier, similarity)
    if not similarities:
        return None, article_of
    articles = sorted(similarities, key=similarities.__getitem__, reverse=True)
    return Story(articles, antecedents, entities, terms), article_of


def _add_entities(entities: dict[str, float], earlier: Evidence, similarity: float) -> None:
    weight = min(1.0, similarity / _FULL_WEIGHT_SIMILARITY)
    for name in earlier.names:
        if name.entity is not None and name.confidence >= TRUSTED:
            entities.setdefault(name.entity, weight * name.confidence)
