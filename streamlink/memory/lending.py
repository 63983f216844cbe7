"""What the earlier articles of a story lend to a new one."""

from streamlink.memory.likeness import likeness
from streamlink.memory.name_variants import Kinship, core_of, kinship
from streamlink.memory.window import MOST_NAMES, Held, Similar
from streamlink.values.evidence import Evidence, NameEvidence, Story

_LENDERS = 4
_SURE = 0.9
_TRUSTED = 0.6
_NAME_LIKENESS = 0.04
_STORY_SIMILARITY = 0.15
_MOST_NAMES_FOR_CONTEXT = 12


def lend(evidence: Evidence, similar: Similar) -> Story | None:
    """Returns None unless something could change a decision, since a second pass is costly."""
    full_names: dict[int, NameEvidence] = {}
    lenders: dict[str, float] = {}
    doubtful = False
    for index, name in enumerate(evidence.names[:MOST_NAMES]):
        if name.entity is not None and name.confidence >= _SURE and name.type != "PER":
            continue
        doubtful |= name.confidence < _SURE
        if name.key.count(" ") < 2 and (found := _full_name(name, evidence, similar)):
            full_names[index], held, similarity = found
            lenders[held.evidence.article] = similarity
    entities: dict[str, float] = {}
    terms = b""
    if doubtful and len(evidence.names) <= _MOST_NAMES_FOR_CONTEXT:
        for held, similarity in similar[:_LENDERS]:
            if similarity >= _STORY_SIMILARITY:
                lenders[held.evidence.article] = similarity
                terms = terms or held.evidence.terms
                _add_entities(entities, held.evidence, min(1.0, 2 * similarity))
    if not lenders:
        return None
    articles = sorted(lenders, key=lenders.__getitem__, reverse=True)
    return Story(articles, min(1.0, lenders[articles[0]]), full_names, entities, terms)


def _add_entities(entities: dict[str, float], lender: Evidence, weight: float) -> None:
    for name in lender.names:
        if name.entity is not None and name.confidence >= _TRUSTED:
            entities.setdefault(name.entity, weight * name.confidence)


def _full_name(
    name: NameEvidence, evidence: Evidence, similar: Similar
) -> tuple[NameEvidence, Held, float] | None:
    """The most alike article that knows the name decides who is meant."""
    core = core_of(name)
    words = f" {core} "
    for held, similarity in similar:
        if words not in held.keys:
            continue
        meant = [other for other in held.evidence.names if _is_fuller(other, core, words)]
        if len(meant) > 1:
            return None
        if meant and likeness(evidence.terms, held.evidence.terms, core) >= _NAME_LIKENESS:
            return meant[0], held, similarity
    return None


def _is_fuller(other: NameEvidence, core: str, words: str) -> bool:
    if len(other.key) <= len(core) or words not in f" {other.key} ":
        return False
    return kinship(core, core_of(other), other.type == "PER") in (Kinship.SHORT, Kinship.SAME)
