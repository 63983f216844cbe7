"""What a rule can do to a name. Each gives the spans that replace it, or None to leave it."""

from itertools import accumulate

from streamlink.names.mending.site import Cue, Site
from streamlink.text.english import name_edges as english
from streamlink.text.english.acronyms import bracketed_full_form
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import acronyms

Repair = list[tuple[int, int]] | None
_MOST_PARTS = 6  # of a person's name


def drop(site: Site, cue: Cue) -> Repair:
    return []


def cut(site: Site, cue: Cue) -> Repair:
    """Takes out what matched inside the name. At an edge this trims it, and elsewhere splits it."""
    return [(site.start, cue.inner_start), (cue.inner_end, site.end)]


def extend(site: Site, cue: Cue) -> Repair:
    """Takes in what matched before and after the name."""
    return [(cue.before, cue.then)]


def extend_one_word(site: Site, cue: Cue) -> Repair:
    """The Times needs its article to be recognised, and the New York Times does not."""
    if " " in site.name:
        return None
    known, name = site.field.known, site.field.text[cue.before : site.end]
    # A paper may be named with a word that mostly means something else, as The Observer is.
    may_be_paper = site.type == "ORG" and english.INNER_ARTICLE.match(site.field.text, cue.before)
    is_named = known.is_exact_title(name) or (may_be_paper and known.is_linked_title(name))
    return extend(site, cue) if is_named else None


def join(site: Site, cue: Cue) -> Repair:
    """Takes in the next name."""
    following = site.field.name_from(site.end)
    return [(site.start, following.end)] if following else None


def join_at_cue(site: Site, cue: Cue) -> Repair:
    following = site.field.name_from(site.end)
    return join(site, cue) if following and following.start == cue.then else None


def join_cause(site: Site, cue: Cue) -> Repair:
    """Takes in what a body is for. That is no person, no place and no well-known name."""
    cause = site.field.name_from(site.end)
    if cause is None or cause.type in ("PER", "LOC") or site.field.known.is_famous(cause.name):
        return None
    return join_at_cue(site, cue)


def join_person(site: Site, cue: Cue) -> Repair:
    """Takes in each further part of a person's name, as in Faisal bin Ali bin Jassem."""
    end, start = site.end, cue.then
    between = site.field.text[end:start]
    if "(" in between and site.field.known.is_famous(between.strip(" ()")):
        return None  # no nickname, but a country in a list of results: Ana Quill (Peru) Varley
    for _ in range(_MOST_PARTS):
        following = site.field.name_from(start)
        if following is None or (following.start, following.type) != (start, "PER"):
            break
        end = following.end
        if not (particle := english.THEN_PARTICLE.match(site.field.text, end)):
            break
        start = particle.end()
    return [(site.start, end)] if end > site.end else None


def split_joined(site: Site, cue: Cue) -> Repair:
    """Splits "U.S.-China" and "Trump-Kim": each part is famous, or stands alone in the text."""
    field, known, name = site.field, site.field.known, site.name
    parts = english.JOINER.split(name)
    if english.ONE_NAME.search(name):
        return None
    obscure = [part for part in parts if not known.is_famous(part)]
    if not field.names.issuperset(obscure) or (obscure == parts and site.type != "PER"):
        return None
    if not known.is_rarer_than(name, parts) or (site.type == "PER" and name in field.surnames):
        return None
    starts = accumulate((len(part) + 1 for part in parts), initial=site.start)
    return [(start, start + len(part)) for start, part in zip(starts, parts, strict=False)]


def drop_before_famous(site: Site, cue: Cue) -> Repair:
    return [] if site.field.known.is_famous(site.field.text[cue.inner_end : site.end]) else None


def keep_famous_start(site: Site, cue: Cue) -> Repair:
    """Of "Bangladesh Commerce Minister", only the country is a name."""
    first = site.name.partition(" ")[0]
    return [(site.start, site.start + len(first))] if site.field.known.is_famous(first) else []


def add_next(site: Site, cue: Cue) -> Repair:
    """Makes a second name of the words that matched after this one."""
    words = site.field.text[site.end : cue.then].lstrip(", ")
    return [(site.start, site.end), (cue.then - len(words), cue.then)]


def split_after_famous(site: Site, cue: Cue) -> Repair:
    first = site.field.text[site.start : cue.inner_start]
    return (
        cut(site, cue) if first in english.CHAMBERS or site.field.known.is_famous(first) else None
    )


def split_after_title(site: Site, cue: Cue) -> Repair:
    first = site.field.text[site.start : cue.inner_start]
    return cut(site, cue) if " " in first and site.field.known.is_exact_title(first) else None


def split_before_title(site: Site, cue: Cue) -> Repair:
    last = site.field.text[cue.inner_end : site.end]
    return cut(site, cue) if " " in last and site.field.known.is_exact_title(last) else None


def add_later_heads(site: Site, cue: Cue) -> Repair:
    """After "Church of Norway", makes a name of the noun in "the Church"."""
    field, spans = site.field, [(site.start, site.end)]
    head = field.text[site.start : cue.inner_end].rpartition(" ")[2]
    if head in field.heads_sought:
        return None
    field.heads_sought.add(head)
    words, end = english.BEFORE_HEAD + head, site.end
    while (at := field.text.find(words, end)) >= 0:
        end = at + len(words)
        if not (field.is_in_name(end - 1) or english.THEN_MORE_NAME.match(field.text, end)):
            spans.append((end - len(head), end))
    return spans if len(spans) > 1 else None


def spell_out(site: Site, cue: Cue) -> Repair:
    """The words that the acronym in brackets stands for, if they start before the name."""
    text = site.field.text
    acronym = text[site.end : cue.then].strip(" ()")
    start = text.index(acronym, site.end)
    full = bracketed_full_form(text, start, start + len(acronym))
    if full and len(full) > len(site.name) and acronym.lower() in acronyms(name_key(full)):
        return [(site.end - len(full), site.end)]
    return None
