"""Cuts linked articles and dead letters down to what the dashboard shows."""

from typing import NamedTuple

from streamlink.stream.dead_letters.letters import unwrap
from streamlink.text.english.sentences import sentence_around
from streamlink.values.article import Article
from streamlink.values.records import (
    DeadLetter,
    LinkedArticle,
    Mention,
    NilCluster,
    referent_id,
    status_remarks,
)
from streamlink.web.dashboard.overview import DeadLetterSummary, Example, Excerpt, Sentence

_TITLE_LENGTH = 200
_TEXT_LENGTH = 420
_FURTHER_NAMES = 12
_KEY_LENGTH = 200
_REASONS = {
    "unreadable": "It cannot be read as an article.",
    "embargoed": "It is under embargo.",
    "too-large": "Its result is too large for the broker.",
    "failed": "Linking it failed.",
}


class Quoted(NamedTuple):
    """All that the dashboard keeps of an article."""

    excerpt: Excerpt
    sentences: dict[str, Sentence]  # by each NIL cluster's id, and by its name


def quote(record: LinkedArticle, source: Article | None = None) -> Quoted:
    """The text is the record's own, else that of `source` if the mentions fit it."""
    fields = {"title": record.get("title", ""), "text": record.get("text", "")}
    if source and "text" not in record:
        fields = {"title": source.title, "text": source.text}
    if any(fields[m["field"]][m["start"] : m["end"]] != m["text"] for m in record["mentions"]):
        fields = {"title": "", "text": ""}
    return Quoted(_excerpt(record, fields), _sentences(record["mentions"], fields["text"]))


def _sentences(mentions: list[Mention], text: str) -> dict[str, Sentence]:
    found: dict[str, Sentence] = {}
    for mention in mentions if text else ():
        if mention["field"] == "text" and (nil := mention["nil"]) and nil["cluster"] not in found:
            start, end = mention["start"], mention["end"]
            first, last = sentence_around(text, start, end)
            sentence = Sentence(text[first:last], start - first, end - first)
            found[nil["cluster"]] = found[nil["name"]] = sentence
    return found


def _excerpt(record: LinkedArticle, fields: dict[str, str]) -> Excerpt:
    mentions = record["mentions"]
    title, title_end = _shortened(fields["title"], _TITLE_LENGTH)
    text, text_end = _shortened(fields["text"], _TEXT_LENGTH)
    shown = [m for m in mentions if m["end"] <= (text_end if m["field"] == "text" else title_end)]
    return Excerpt(
        id=record["id"],
        published=record["published"],
        url=record.get("url"),
        title=title,
        text=text,
        mentions=shown,
        further=_not_among(shown, mentions),
        remarks=record.get("warnings", []) + [r[0].upper() + r[1:] for r in status_remarks(record)],
    )


def example(article: str, cluster: NilCluster, quoted: Quoted | None) -> Example:
    if quoted is None:
        return Example(article)
    known, sentences = quoted
    # After a merge the article still has the old id, but its name is one of the cluster's.
    keys = [
        key for key in (cluster["id"], cluster["name"], *cluster["aliases"]) if key in sentences
    ]
    sentence = sentences[keys[0]] if keys else None
    headline, opening = known.title or None, known.text or None
    return Example(article, headline, known.url, known.published, opening, sentence)


def summarise(letter: DeadLetter) -> DeadLetterSummary:
    """Leaves out the letter's content, and its reason, which may quote the content.

    An unreadable record may have been under embargo, or its article withdrawn since.
    """
    key, value = letter["key"], unwrap(letter["value"])
    return DeadLetterSummary(
        kind=letter["kind"],
        reason=_REASONS[letter["kind"]],
        rejected_at=letter["rejected_at"],
        embargoed_until=letter.get("embargoed_until"),
        origin=letter["origin"],
        key=None if key is None else key["data"][:_KEY_LENGTH],
        size=None if value is None else len(value),
    )


def _shortened(text: str, length: int) -> tuple[str, int]:
    """The text cut at a space, and how much of it is left."""
    if len(text) <= length:
        return text, len(text)
    end = max(text.rfind(" ", 0, length), length // 2)
    return text[:end] + " …", end


def _not_among(shown: list[Mention], mentions: list[Mention]) -> list[Mention]:
    first = {referent_id(mention): mention for mention in reversed(mentions)}
    for mention in shown:
        first.pop(referent_id(mention), None)
    return sorted(first.values(), key=lambda mention: mention["start"])[:_FURTHER_NAMES]
