"""What surrounds an article's NIL names, by which the memory tells namesakes and boilerplate."""

from zlib import crc32

from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.decisions import Decision
from streamlink.text.english.credits import LABEL, credit_spans, is_in_credit
from streamlink.text.english.fragments import is_fragment, is_run_on
from streamlink.text.name_variants import has_company_suffix
from streamlink.values.evidence import UNCOUNTED, NameEvidence

_PASSAGE = 96  # characters beside a name: more than a person's title and employer take up
_MOST_MENTIONS = 3  # the article is about a name that it uses more often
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
    credits = credit_spans(text) if in_full else []
    for group, spans in in_full.items():
        name = names[group]
        if name.type == "PER" and " " in name.name:
            is_broken = is_run_on(name.name)
        else:
            is_broken = is_fragment(text, *spans[0]) and is_fragment(text, *spans[-1])
        if is_broken:
            name.passages = UNCOUNTED
        elif len(spans) <= _MOST_MENTIONS and group not in in_title:
            uncredited = [span for span in spans if not is_in_credit(text, *span, credits)]
            if len(spans) == name.count and (not uncredited or _is_common_phrase(name.name, text)):
                name.passages = UNCOUNTED
            elif uncredited:
                name.passages = _passages(text, uncredited)


def _note_headline_words(names: list[NameEvidence], article: GroupedArticle) -> None:
    """Capitals hide where a name ends, so the body, a legal form or a ticker must vouch for it."""
    mentions, first = article.mentions, article.mentions.in_title
    in_body = set(article.group_of[first:])
    for group, end in zip(article.group_of[:first], mentions.ends, strict=False):
        name = names[group]
        is_firm = has_company_suffix(name.key) or "<" in mentions.title[end : end + 2]
        if name.entity is None and group not in in_body and not is_firm:
            name.passages = UNCOUNTED


def _is_common_phrase(name: str, text: str) -> bool:
    """A quoted "Border Security" is no name in an article that also writes "border security"."""
    return name.istitle() and f" {name.lower()} " in text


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
