"""Cross-document coreference: the earlier full name that a short or doubtful name refers to."""

from typing import NamedTuple

from streamlink.memory.similarity import context_similarity
from streamlink.memory.stories.term_index import TERMS
from streamlink.memory.stories.window import SimilarArticles, Window
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.english.nicknames import names_in_handle
from streamlink.text.generic_names import is_generic_word
from streamlink.text.name_variants import core_of
from streamlink.text.terms import TERM
from streamlink.values.evidence import UNCOUNTED, Evidence, NameEvidence
from streamlink.values.records import NameType

# Confidences of a link.
CONFIDENT = 0.85  # below this, it may give way to an antecedent
TRUSTED = 0.6  # from this on, other articles may rely on it
_LIKELY = 0.5
_MARGIN = 0.1  # by which a link must be more confident than the NIL that it replaces

# The similarity that two articles need, for a person in the KB and for any other name. Such a
# person is in the news more often than a namesake, and a short article has few terms to share.
_NEEDED_IF_SHORT = (0.005, 0.05)
_NEEDED_IF_LONG = (0.04, 0.11)
_CLEAR_LEAD = 1.05  # of the likeliest full name over any other
_ARTICLES_ASKED = 4


class Antecedent(NamedTuple):
    similarity: float
    article: Evidence
    name: NameEvidence


def is_open(key: str, name_type: NameType, link_confidence: float) -> bool:
    """Whether a name may take an antecedent. A NIL has a `link_confidence` of 0."""
    return link_confidence < CONFIDENT or (name_type == "PER" and " " not in key)


def full_name_for(name: NameEvidence, evidence: Evidence, window: Window) -> Antecedent | None:
    """The full name in the most similar article, unless another is about as likely."""
    if name.key.rpartition(" ")[2] in COMPANY_SUFFIXES:
        return None
    core = core_of(name)
    full_names = window.full_names(core, evidence)
    if name.entity is None and name.name.rstrip("'’s").isupper():  # also a possessive
        full_names = full_names + window.full_names(core.upper(), evidence)
    if name.entity is None and " " not in name.name:
        for key in names_in_handle(name.name):
            by_surname = window.full_names(key.partition(" ")[2], evidence)
            full_names = full_names + [each for each in by_surname if each[1].key == key]
    possible = []
    for article, full in full_names:
        if _may_stand_for(name, full):
            similarity = context_similarity(evidence.terms, article.terms, core)
            if similarity >= _needed(core, evidence, full):
                # It counts double if that article itself uses the short name.
                weight = 1 + (name.name in full.aliases)
                possible.append(Antecedent(similarity * weight, article, full))
    return _choose(possible) if len(possible) > 1 else next(iter(possible), None)


def link_for(name: NameEvidence, similar: SimilarArticles) -> Antecedent | None:
    """A confident link that a similar article has for the very name that is NIL here."""
    if name.type == "PER" and " " not in name.key:  # it may be a given name
        return None
    needed = max(TRUSTED, name.confidence + _MARGIN)
    for article, similarity in similar[:_ARTICLES_ASKED]:
        for other in article.names:
            if other.key == name.key and other.entity and other.confidence >= needed:
                return Antecedent(similarity, article, other)
    return None


def _needed(core: str, evidence: Evidence, full: NameEvidence) -> float:
    is_short = len(evidence.terms) < TERMS * TERM.itemsize
    if_known, otherwise = _NEEDED_IF_SHORT if is_short else _NEEDED_IF_LONG
    is_known_surname = full.type == "PER" and full.entity and not full.key.startswith(core)
    return if_known if is_known_surname else otherwise


def _choose(possible: list[Antecedent]) -> Antecedent | None:
    """Similarity decides who is meant. Of the articles that agree, the most confident is taken.

    On a tie, the newest article wins.
    """
    best = max(reversed(possible), key=lambda each: each.similarity)
    agreeing = []
    for each in possible:
        if not _same_referent(each.name, best.name):
            if each.similarity * _CLEAR_LEAD > best.similarity:
                return None
        elif each.similarity >= best.similarity / 2:  # one less similar may be about a namesake
            agreeing.append(each)
    return max(reversed(agreeing), key=lambda a: (not _has_initial(a.name), a.name.confidence))


def _has_initial(name: NameEvidence) -> bool:
    return name.key[1:2] == " "


def _same_referent(one: NameEvidence, other: NameEvidence) -> bool:
    if one.entity and one.entity == other.entity:
        return True
    if _has_initial(one) or _has_initial(other):
        return one.key[0] == other.key[0]
    return one.key in other.key or other.key in one.key


def _may_stand_for(name: NameEvidence, full: NameEvidence) -> bool:
    """Whether `name` may be short for `full`. A linked place never is: Dubai is no airport."""
    if full.passages == UNCOUNTED or (full.entity and full.confidence < _LIKELY):
        return False
    is_surname = name.type == full.type == "PER"
    if not is_surname and not name.name.isupper() and is_generic_word(name.key):
        return False  # "Committee" or "the West" means what its own article makes it mean
    if name.entity is None and name.type == "LOC":  # a town may stand for its team
        return name.key in full.key and (full.type != "PER" or full.entity is not None)
    if name.entity is None:
        # Two letters are the initials of too many names.
        is_doubtful = name.type == "MISC" or len(name.key) <= 2
        return not is_doubtful or full.type != "ORG" or name.name in full.aliases
    if full.type == "PER":
        if full.key.startswith(name.key) or (full.entity is None and _has_initial(full)):
            return False
        return name.type == "PER" or name.confidence < (
            CONFIDENT if name.type == "ORG" else _LIKELY
        )
    if full.type != "ORG" or name.type != "ORG" or name.confidence >= min(TRUSTED, full.confidence):
        return False
    return full.entity is not None or name.name in full.aliases
