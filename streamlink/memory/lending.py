"""What the earlier articles of a story lend to a new one."""

from streamlink.memory.full_names import WEAK, borrow
from streamlink.memory.window import MOST_NAMES, Similar
from streamlink.values.evidence import Evidence, NameEvidence, Story

_LENDERS = 4
_DOUBTFUL = 0.6
_TRUSTED = 0.6
_STORY_SIMILARITY = 0.2
_MOST_NAMES_FOR_CONTEXT = 8


def lend(evidence: Evidence, similar: Similar) -> tuple[Story | None, dict[str, str]]:
    """No story unless something could change a decision, since a second pass is costly.

    Also returns the article behind the key of each lent name.
    """
    sources: dict[str, str] = {}
    full_names: dict[int, NameEvidence] = {}
    lenders: dict[str, float] = {}
    doubtful = False
    for index, name in enumerate(evidence.names[:MOST_NAMES]):
        if name.entity and name.confidence >= WEAK and (name.type != "PER" or " " in name.key):
            continue
        if loan := borrow(name, evidence, similar):
            full_names[index], held, similarity = loan
            lenders[held.evidence.article] = similarity
            sources[full_names[index].key] = held.evidence.article
        elif name.confidence < _DOUBTFUL:
            doubtful = True
    entities: dict[str, float] = {}
    terms = b""
    if doubtful and len(evidence.names) <= _MOST_NAMES_FOR_CONTEXT:
        for held, similarity in similar[:_LENDERS]:
            if similarity >= _STORY_SIMILARITY:
                lenders[held.evidence.article] = similarity
                terms = terms or held.evidence.terms
                _add_entities(entities, held.evidence, min(1.0, 3 * similarity))
    if not lenders:
        return None, sources
    articles = sorted(lenders, key=lenders.__getitem__, reverse=True)
    return Story(articles, min(1.0, lenders[articles[0]]), full_names, entities, terms), sources


def _add_entities(entities: dict[str, float], lender: Evidence, weight: float) -> None:
    for name in lender.names:
        if name.entity is not None and name.confidence >= _TRUSTED:
            entities.setdefault(name.entity, weight * name.confidence)
