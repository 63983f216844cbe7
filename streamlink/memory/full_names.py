"""Whom a short or doubtful name means, by the earlier articles of its story."""

from streamlink.memory.likeness import likeness
from streamlink.memory.name_variants import Kinship, core_of, kinship
from streamlink.memory.window import Held, Similar
from streamlink.values.evidence import Evidence, NameEvidence

_PERSON_LIKENESS = 0.015
_OTHER_LIKENESS = 0.06
_MARGIN = 0.15  # by which an earlier decision on the very same name must be surer
WEAK = 0.7  # a link less sure than this may give way to a fuller name
_TRUSTED = 0.6

Loan = tuple[NameEvidence, Held, float]  # the name, its article, and that article's similarity


def borrow(name: NameEvidence, evidence: Evidence, similar: Similar) -> Loan | None:
    """The most alike article that knows better decides, unless it knows two who might be meant."""
    core = core_of(name)
    words = f" {core} "
    for held, similarity in similar:
        if words not in held.keys:
            continue
        meant = [other for other in held.bearers(words) if _knows_better(name, core, other)]
        if len(meant) > 1:
            meant = [other for other in meant if name.name in other.aliases]
            if len(meant) != 1:
                return None
        if meant:
            needed = _PERSON_LIKENESS if meant[0].type == "PER" else _OTHER_LIKENESS
            if likeness(evidence.terms, held.evidence.terms, core) >= needed:
                return meant[0], held, similarity
    return None


def _knows_better(name: NameEvidence, core: str, other: NameEvidence) -> bool:
    if other.key == name.key:
        return (
            name.entity is None
            and other.entity is not None
            and other.confidence >= max(_TRUSTED, name.confidence + _MARGIN)
        )
    other_core = core_of(other)
    is_weak = name.entity is None or name.confidence < WEAK
    if other.type == "PER":
        if name.type != "PER" and (not is_weak or (name.entity and name.type == "LOC")):
            return False
        if " " not in other_core or len(other_core) <= len(core):
            return False
        return name.name in other.aliases or kinship(core, other_core, True) is Kinship.SHORT
    if (
        other.type == "MISC"
    ):  # "Saints" for "New Orleans Saints", but not "Rwandan" for "Rwandan Hutu"
        return (
            not (name.entity or other.entity)
            and other_core.endswith(core)
            and other_core.count(" ") > 1
            and kinship(core, other_core, False) is Kinship.SHORT
        )
    if other.type != "ORG" or not is_weak or len(other.key) < len(name.key):
        return False
    if name.name in other.aliases:
        return name.entity is None or name.confidence < other.confidence
    if name.entity is not None and (
        name.type != "ORG" or other.entity is None or other.confidence < name.confidence
    ):
        return False
    return name.type != "MISC" and kinship(core, other_core, False) in (Kinship.SHORT, Kinship.SAME)
