"""What surrounds an article's NIL names, by which the memory tells namesakes and boilerplate."""

from zlib import crc32

from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.decisions import Decision
from streamlink.text.english.credits import LABEL, is_in_credit
from streamlink.text.english.endings import bases
from streamlink.text.english.fragments import (
    follows_office,
    is_code,
    is_fragment,
    is_in_speech,
    is_run_on,
    labels_row,
    word_after_initials,
)
from streamlink.text.english.name_words import INSTITUTIONS
from streamlink.text.generic_names import is_common, is_in_common_words
from streamlink.text.name_variants import has_company_suffix
from streamlink.values.evidence import UNCOUNTED, NameEvidence

_PASSAGE = 96  # characters beside a name: more than a person's title and employer take up
_MOST_MENTIONS = 3  # the article is about a name that it uses more often
_SAME_WORDS = 32  # characters after two mentions, which show that one repeats the other
_BRIEF = 300  # characters; in a shorter text, no name is in passing
_CLIPPED = 3  # letters
_MOST_COUNTRIES = 4


def countries_of(names: list[NameEvidence], decisions: list[Decision]) -> tuple[str, ...]:
    """The countries of the linked entities, the one with most mentions first."""
    mentions: dict[str, int] = {}
    for name, decision in zip(names, decisions, strict=True):
        if decision.entity is not None:
            country = (decision.details.attributes or {}).get("country")
            if decision.details.kind == "country":
                country = decision.entity["title"]
            if isinstance(country, str):  # a user's own column may hold anything
                mentions[country] = mentions.get(country, 0) + name.count
    return tuple(sorted(mentions, key=mentions.__getitem__, reverse=True)[:_MOST_COUNTRIES])


def note_regions(
    names: list[NameEvidence], article: GroupedArticle, decisions: list[Decision]
) -> None:
    """Sets `region` for each NIL place that is written as "Town, Region"."""
    for name, group in zip(names, article.groups, strict=True):
        if group.region and name.entity is None:
            for other, decision in zip(names, decisions, strict=True):
                if other.key == group.region and decision.details.kind == "region":
                    name.region = other.entity


def note_passages(names: list[NameEvidence], article: GroupedArticle) -> None:
    """Sets `passages` for each NIL name that may be boilerplate, or is no name of its own."""
    mentions, first = article.mentions, article.mentions.in_title
    text, in_title = mentions.text, set(article.group_of[:first])
    in_full: dict[int, list[tuple[int, int]]] = {}
    for mention, group in enumerate(article.group_of[first:], first):
        if (name := names[group]).entity is None:
            start, end = mentions.starts[mention], mentions.ends[mention]
            if end - start >= len(name.name):
                in_full.setdefault(group, []).append((start, end))
    if text and mentions.title.isupper():
        _note_headline_words(names, article)
    for group, spans in in_full.items():
        name = names[group]
        if name.type == "PER" and " " in name.name:
            is_broken = is_run_on(name.name)
        else:
            is_broken = is_fragment(text, *spans[0]) and is_fragment(text, *spans[-1])
        if is_broken:
            name.passages = UNCOUNTED
        elif group not in in_title and _is_seldom_used(text, spans):
            uncredited = [span for span in spans if not is_in_credit(text, *span, mentions.credits)]
            if len(spans) == name.count and (not uncredited or _is_vague(name, text, *spans[0])):
                name.passages = UNCOUNTED
            elif uncredited:
                name.passages = _passages(text, uncredited)
    if words := [name for name in names if name.entity is None and " " not in name.key]:
        last_words = {name.key.rpartition(" ")[2] for name in names}
        for name in words:
            if _is_derived(name, last_words):
                name.passages = UNCOUNTED


def _note_headline_words(names: list[NameEvidence], article: GroupedArticle) -> None:
    """Capitals hide where a name ends, so the body, a legal form or a ticker must vouch for it."""
    mentions, first = article.mentions, article.mentions.in_title
    in_body = set(article.group_of[first:])
    for group, end in zip(article.group_of[:first], mentions.ends, strict=False):
        name = names[group]
        is_firm = has_company_suffix(name.key) or "<" in mentions.title[end : end + 2]
        if name.entity is None and group not in in_body and not is_firm:
            name.passages = UNCOUNTED


def _is_seldom_used(text: str, spans: list[tuple[int, int]]) -> bool:
    """A notice that stands several times on one page counts once."""
    return (
        len(spans) <= _MOST_MENTIONS
        or len({text[start : end + _SAME_WORDS] for start, end in spans}) <= _MOST_MENTIONS
    )


def _is_derived(name: NameEvidence, last_words: set[str]) -> bool:
    """A word made from another name of the article: "Okafors", "Okaforism", or a clipped "Dem"."""
    if name.name.isupper():
        return False
    if not last_words.isdisjoint(bases(name.key)):
        return True
    clipped = name.key.removesuffix("s")
    return len(clipped) == _CLIPPED and any(
        word.startswith(clipped) and len(word) > 2 * _CLIPPED for word in last_words
    )


def _is_vague(name: NameEvidence, text: str, start: int, end: int) -> bool:
    """For a name in passing: whether it says too little to mean one thing in other articles."""
    written, key = name.name, name.key
    if text.startswith("<", end + 1):  # a ticker
        return False
    if len(text) > _BRIEF and is_code(written):
        return True
    if " " not in written:
        is_ambiguous = name.type == "PER" or is_in_common_words(key)
        if (is_ambiguous and len(text) > _BRIEF) or labels_row(text, start, end):
            return True
    elif name.type != "PER":
        if (word := word_after_initials(written)) and (is_code(word) or is_common(word.lower())):
            return True
        if follows_office(text, start) and not has_company_suffix(key) and is_in_common_words(key):
            return True
    last = key.rpartition(" ")[2]
    is_phrase = last != key and last not in INSTITUTIONS and not has_company_suffix(key)
    if is_phrase and is_common(last) and is_in_speech(text, start, end):
        return True
    # A quoted "Border Security" is no name in an article that also writes "border security".
    return written.istitle() and f" {written.lower()} " in text


def _passages(text: str, spans: list[tuple[int, int]]) -> tuple[int, ...]:
    """Hashes of the text that ends with the name, and of the text that begins with it.

    Neither leaves the sentence, so a footer gives the same hashes whatever stands before it.
    """
    before, after = set(), set()
    for start, end in spans:
        low, high = max(start - _PASSAGE, 0), end + _PASSAGE
        left = text[low:start].rpartition("\n")[2].rpartition(". ")[2]
        right = text[end:high].partition("\n")[0].partition(". ")[0]
        # A side that is cut short is filled up from the other.
        before.add(_hash(left + right[: _PASSAGE - len(left)]))
        label = LABEL.match(text, end, high) if not left.isupper() else None
        after.add(_hash(label[0] if label else (left + right)[-_PASSAGE:]))
    return (sum(before),) if before == after else (sum(before), sum(after))


def _hash(passage: str) -> int:
    return crc32(passage.rstrip(". \r").encode(errors="replace"))
