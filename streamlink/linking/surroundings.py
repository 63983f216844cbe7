"""What surrounds an article's NIL names, by which the memory tells namesakes and boilerplate."""

from zlib import crc32

from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.decisions import Decision
from streamlink.text.english.credits import LABEL, credit_spans, is_in_credit
from streamlink.values.evidence import UNCOUNTED, NameEvidence

_PASSAGE = 48  # characters beside a name: about eight words, which seldom recur by chance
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
    """Sets `passages` for each NIL name that is written in full only a few times, in the body."""
    mentions, spans = article.mentions, dict[int, list[tuple[int, int]]]()
    in_title = set(article.group_of[: mentions.in_title])
    for group, start, end in zip(article.group_of, mentions.starts, mentions.ends, strict=True):
        name = names[group]
        if name.entity is None and end - start >= len(name.name) and group not in in_title:
            spans.setdefault(group, []).append((start, end))
    text = mentions.text
    credits = credit_spans(text) if spans else []
    for group, found in spans.items():
        if len(found) > _MOST_MENTIONS:
            continue
        name = names[group]
        uncredited = [span for span in found if not is_in_credit(text, *span, credits)]
        if len(found) == name.count and (not uncredited or _is_common_phrase(name.name, text)):
            name.passages = UNCOUNTED
        elif uncredited:
            name.passages = _passages(text, uncredited)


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
