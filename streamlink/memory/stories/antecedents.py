"""Whom a short or doubtful name means, by the earlier articles of its story."""

from streamlink.memory.similarity import likeness
from streamlink.memory.stories.term_index import TERMS
from streamlink.memory.stories.window import Similar, Window
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.name_variants import core_of
from streamlink.text.terms import TERM
from streamlink.values.evidence import Evidence, NameEvidence

WEAK = 0.85  # a link less sure than this may give way to a fuller name
TRUSTED = 0.6
_LIKELY = 0.5
# The likeness needed for someone whom the KB has, who is in the news more than a namesake, and
# for any other name. A short article has few terms to share.
_NEEDED_IF_SHORT = (0.005, 0.05)
_NEEDED_IF_LONG = (0.04, 0.11)
_CLEAR_LEAD = 1.05  # of the likeliest full name over another
_VOTERS = 4
_MARGIN = 0.1  # by which a link must be surer than the NIL that it replaces

Loan = tuple[float, Evidence, NameEvidence]  # how alike the article is, the article, its name


def fuller_name(name: NameEvidence, evidence: Evidence, window: Window) -> Loan | None:
    """The full name from the most alike article, unless another is about as likely."""
    if name.key.rpartition(" ")[2] in COMPANY_SUFFIXES:
        return None
    core = core_of(name)
    offers = window.full_names(core, evidence)
    if name.entity is None and name.name.isupper():
        offers = offers + window.full_names(core.upper(), evidence)
    loans = []
    for lender, other in offers:
        if _may_stand_for(name, other):
            alike = likeness(evidence.terms, lender.terms, core)
            if alike >= _needed(core, evidence, other):
                # It counts double if that article itself uses the short name.
                loans.append((alike * (1 + (name.name in other.aliases)), lender, other))
    return _choose(loans) if len(loans) > 1 else next(iter(loans), None)


def _needed(core: str, evidence: Evidence, other: NameEvidence) -> float:
    is_short = len(evidence.terms) < TERMS * TERM.itemsize
    if_known, otherwise = _NEEDED_IF_SHORT if is_short else _NEEDED_IF_LONG
    is_known = other.type == "PER" and other.entity and not other.key.startswith(core)
    return if_known if is_known else otherwise


def _choose(loans: list[Loan]) -> Loan | None:
    """Likeness picks the referent. Of its articles, the one that is surest of it lends."""
    best, _, meant = max(reversed(loans), key=lambda loan: loan[0])
    agreeing = []
    for loan in loans:
        if not _same_referent(loan[2], meant):
            if loan[0] * _CLEAR_LEAD > best:
                return None
        elif loan[0] >= best / 2:  # a less alike one may be about a namesake
            agreeing.append(loan)
    return max(reversed(agreeing), key=_sureness)


def _sureness(loan: Loan) -> tuple[bool, float]:
    name = loan[2]
    return not _has_initial(name), name.confidence


def surer_link(name: NameEvidence, similar: Similar) -> Loan | None:
    """A link that the story has for the very name that is NIL here."""
    needed = max(TRUSTED, name.confidence + _MARGIN)
    for lender, similarity in similar[:_VOTERS]:
        for other in lender.names:
            if other.key == name.key and other.entity and other.confidence >= needed:
                return similarity, lender, other
    return None


def _has_initial(name: NameEvidence) -> bool:
    return name.key[1:2] == " "


def _same_referent(one: NameEvidence, other: NameEvidence) -> bool:
    if one.entity and one.entity == other.entity:
        return True
    if _has_initial(one) or _has_initial(other):
        return one.key[0] == other.key[0]
    return one.key in other.key or other.key in one.key


def _may_stand_for(name: NameEvidence, other: NameEvidence) -> bool:
    """A place that has a link is no short form: "Dubai" is not "Dubai Airport"."""
    if other.entity and other.confidence < _LIKELY:
        return False
    if name.entity is None:
        return name.type != "MISC" or other.type != "ORG" or name.name in other.aliases
    if other.type == "PER":
        if other.key.startswith(name.key) or (other.entity is None and _has_initial(other)):
            return False
        return name.type == "PER" or name.confidence < (WEAK if name.type == "ORG" else _LIKELY)
    if (
        other.type != "ORG"
        or name.type != "ORG"
        or name.confidence >= min(TRUSTED, other.confidence)
    ):
        return False
    return other.entity is not None or name.name in other.aliases
