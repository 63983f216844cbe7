"""What the earlier articles of a story lend to a new one."""

from streamlink.memory.stories.antecedents import TRUSTED, WEAK, fuller_name, surer_link
from streamlink.memory.stories.window import MOST_NAMES, Similar, Window
from streamlink.text.terms import TERM
from streamlink.values.evidence import Evidence, NameEvidence, Story

# Only a brief gains from its story's decisions. A longer article has context enough of its own.
_BRIEF_BYTES = 24 * TERM.itemsize
_BRIEF_NAMES = 16
_LENDERS = 4
_FULL_WEIGHT_SIMILARITY = 0.33


def lend(
    evidence: Evidence, similar: Similar, window: Window
) -> tuple[Story | None, dict[str, str]]:
    """No story unless something could change a decision, since a second pass is costly.

    Also returns the article behind the key of each lent name.
    """
    is_brief = len(evidence.terms) <= _BRIEF_BYTES and len(evidence.names) <= _BRIEF_NAMES
    full_names: dict[int, NameEvidence] = {}
    sources: dict[str, str] = {}
    lenders: dict[str, float] = {}
    in_doubt = False
    for index, name in enumerate(evidence.names[:MOST_NAMES]):
        if name.entity and name.confidence >= WEAK and (name.type != "PER" or " " in name.key):
            continue
        loan = fuller_name(name, evidence, window)
        if loan is None and is_brief and name.entity is None:
            loan = surer_link(name, similar)
        if loan is None:
            in_doubt |= name.confidence < WEAK
        else:
            alike, lender, full_names[index] = loan
            sources[full_names[index].key] = lender.article
            lenders[lender.article] = alike
    entities: dict[str, float] = {}
    terms = b""
    if in_doubt and is_brief:
        for lender, similarity in similar[:_LENDERS]:
            lenders[lender.article] = similarity
            terms = terms or lender.terms
            _add_entities(entities, lender, similarity)
    if not lenders:
        return None, sources
    articles = sorted(lenders, key=lenders.__getitem__, reverse=True)
    return Story(articles, full_names, entities, terms), sources


def _add_entities(entities: dict[str, float], lender: Evidence, similarity: float) -> None:
    weight = min(1.0, similarity / _FULL_WEIGHT_SIMILARITY)
    for name in lender.names:
        if name.entity is not None and name.confidence >= TRUSTED:
            entities.setdefault(name.entity, weight * name.confidence)
