"""Decides whether a name in an article and a cluster mean the same thing."""

from streamlink.memory.clusters.cluster import Cluster, Observation
from streamlink.memory.similarity import context_similarity, topic_similarity
from streamlink.text.generic_names import is_common, is_generic_body, is_generic_word
from streamlink.text.name_variants import NameMatch, has_company_suffix, name_match
from streamlink.values.evidence import NameEvidence

# Similarities of terms.
_SAME_SUBJECT = 0.05  # enough for a firm or a town of the very same name
_SAME_STORY = 0.1  # needed to join by a variant, or by any name of a person
_MERGING = 0.15  # an article this similar to two clusters of one name shows that they are one
_SAME_EVENT = 0.3  # needed to join by a common word, or a firm of other countries

_SAME_FIELD = 0.3  # the similarity of topics below which two firms are unrelated
_INTERNATIONAL = 4  # countries of a cluster, after which another one is no sign of a namesake
_ESTABLISHED = 3  # articles


def similarity_if_same(
    name: NameEvidence,
    core: str,
    seen: Observation,
    cluster: Cluster,
    *,
    is_exact: bool,
    is_taken: bool,
) -> float | None:
    """The similarity of their contexts, or None if they are different things.

    With `is_exact`, the cluster has or had this very name. With `is_taken`, another name of the
    article is in the cluster.
    """
    if name.region and cluster.region and name.region != cluster.region:
        return None
    about_person = name.type == "PER" or cluster.type == "PER"
    if is_exact and (mark := cluster.mark) and mark.holds_name(about_person):
        return context_similarity(seen.terms, cluster.context, core)
    if is_exact and not about_person:
        similarity = context_similarity(seen.terms, cluster.context, core)
        if " " not in core and core not in cluster.core and similarity < _SAME_STORY:
            return None  # an acronym that one of its articles gave it
        return similarity if _is_no_namesake(name, core, seen, cluster, similarity) else None
    if about_person and " " not in core and name.name in cluster.support and not is_taken:
        # Its own articles call it so: by a given name, or by a surname that is a common word.
        similarity = context_similarity(seen.terms, cluster.context, core)
        if similarity >= _SAME_EVENT:
            return similarity
    # Comparing with the cluster's own name keeps a surname from joining a whole family.
    match = name_match(core, cluster.core, about_person)
    if match is None:
        return None
    similarity = context_similarity(seen.terms, cluster.context, core)
    is_short = match is NameMatch.SHORT and not name.type == cluster.type == "PER"
    # If the cluster is taken, the article itself keeps the long and the short name apart.
    if is_short and (is_taken or not _may_shorten(name, core, cluster, similarity)):
        return None
    needed = _SAME_EVENT if _is_bare_word(name, core) else _SAME_STORY
    return similarity if similarity >= needed else None


def are_one(best: Cluster, other: Cluster, similarity: float) -> bool:
    """Whether two clusters that one name matches are the same. `similarity` is to `other`."""
    about_person = best.type == "PER" or other.type == "PER"
    if best.region and other.region and best.region != other.region:
        return False
    if best.core != other.core:
        match = name_match(best.core, other.core, about_person)
        is_acronym = _is_acronym_of(best, other) or _is_acronym_of(other, best)
        return (is_acronym or match is NameMatch.VARIANT) and similarity >= _MERGING
    if about_person:
        return similarity >= _MERGING
    if is_generic_body(best.core):
        return best.countries[:1] == other.countries[:1] and similarity >= _MERGING
    is_international = max(len(best.countries), len(other.countries)) >= _INTERNATIONAL
    return similarity >= _SAME_SUBJECT and (
        is_international or not _differ(best.countries, other.countries)
    )


def _is_no_namesake(
    name: NameEvidence, core: str, seen: Observation, cluster: Cluster, similarity: float
) -> bool:
    """For the same name of a firm, a town or another thing, which seldom has a namesake."""
    ours, theirs = seen.countries, cluster.countries
    if is_generic_body(core):
        if ours and theirs and ours[0] != theirs[0]:
            return False
        if " " in core:
            return bool(ours and theirs) or similarity >= _SAME_STORY
    if _is_bare_word(name, core):  # as a place, such as "the South", it is never a name
        return similarity >= _SAME_EVENT and name.type != "LOC"
    if " " not in name.key and is_common(core):  # a plural: a team, or anyone's "Prosecutors"
        return similarity >= _SAME_EVENT
    if name.type == "MISC" or (name.region and name.region == cluster.region):
        return True
    if _differ(ours, theirs) and len(theirs) < _INTERNATIONAL:
        return name.type == "ORG" and similarity >= _SAME_EVENT
    if name.type == "LOC" and ours and theirs:  # a town is in the news for anything
        return True
    return (
        similarity >= _SAME_SUBJECT
        or topic_similarity(seen.terms, cluster.context, core) >= _SAME_FIELD
    )


def _is_acronym_of(short: Cluster, long: Cluster) -> bool:
    return short.core not in long.core and short.core.upper() in long.support


def _differ(countries: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return bool(countries and others) and set(countries).isdisjoint(others)


def _is_bare_word(name: NameEvidence, core: str) -> bool:
    """A common word is a name only with a region, or a legal form as in "Holiday Corp"."""
    return is_generic_word(core) and not (name.region or has_company_suffix(name.key))


def _may_shorten(name: NameEvidence, core: str, cluster: Cluster, similarity: float) -> bool:
    """Whether the shorter of the two names may stand for the longer. One is no person's."""
    if "LOC" in (name.type, cluster.type):  # a town is neither its police force nor its airport
        return False
    is_longer = len(core) > len(cluster.core)
    short, written = (cluster.core, cluster.name) if is_longer else (core, name.name)
    # A name with its legal form is complete, so a longer one is another firm, such as its unit.
    if has_company_suffix(written.lower()) or is_generic_word(short) or is_generic_body(short):
        return False
    # A longer form of a name that several articles found enough mostly names something else.
    is_extended = is_longer and cluster.articles >= _ESTABLISHED
    # A slogan, a law or a disease gives its name to all manner of bodies and campaigns.
    short_type, long_type = (cluster.type, name.type) if is_longer else (name.type, cluster.type)
    if short_type == "MISC" and (is_extended or (long_type == "ORG" and " " in short)):
        return False
    # Two letters are the initials of too many names.
    return similarity >= _SAME_EVENT or not (is_extended or len(short) <= 2)
