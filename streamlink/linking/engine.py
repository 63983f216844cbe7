"""The two passes. The engine knows nothing of Kafka, files or the memory's insides."""

from collections.abc import Container, Sequence
from copy import copy
from functools import partial
from pathlib import Path

import msgspec

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import MAX_MENTIONS
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.find_names import find_names
from streamlink.linking.coreference.mention_groups import ArticleNames, Name
from streamlink.linking.coreference.short_names import settle_parts
from streamlink.linking.ranking.ranker import (
    SHIPPED_MODEL,
    TAGGER_FILE,
    entity_ref,
    load_ranker,
    read_model,
)
from streamlink.linking.stopwatch import Stopwatch
from streamlink.names.load import load_recogniser
from streamlink.text.terms import TextTerms
from streamlink.values.article import Article
from streamlink.values.errors import isolating_failures
from streamlink.values.evidence import Evidence, NameEvidence, Story

_EVIDENCE_TERMS = 32
_LENT_CERTAINTY = 0.95


class Draft(msgspec.Struct):
    """An article after the first pass."""

    found: ArticleNames
    evidence: Evidence
    skipped: str | None


class Engine:
    def __init__(self, kb: KnowledgeBase, model: Path | None, ner: str | None) -> None:
        folder = model or kb.model_dir or SHIPPED_MODEL
        self.kb = kb
        self.stopwatch = Stopwatch()
        self._ranker = load_ranker(read_model(folder), kb)
        adapted = folder / TAGGER_FILE
        self._recogniser = load_recogniser(ner, adapted if adapted.exists() else None)

    def first_pass(self, articles: Sequence[Article], explained: int) -> list[Draft | Exception]:
        """Depends only on each article, the KB and the model. A failed article gives its error."""
        return isolating_failures(partial(self._first_pass, explained=explained), articles)

    def _first_pass(self, articles: Sequence[Article], explained: int) -> list[Draft | Exception]:
        self.stopwatch.start()
        reasons = [self._reason_to_skip(article) for article in articles]
        readable = [
            Article(id=article.id, text="") if reason or article.withdrawn else article
            for article, reason in zip(articles, reasons, strict=True)
        ]
        found = find_names(readable, self._recogniser)
        self.stopwatch.lap("names")
        if not (accepted := [names for names in found if names is not None]):
            return [_too_many_mentions() for _ in articles]
        terms = TextTerms([names.whole_text for names in accepted])
        self._ranker.rank(accepted, terms, explained)
        for names in accepted:
            settle_parts(names)
        self.stopwatch.lap("ranking")
        summaries = zip(terms.packed(_EVIDENCE_TERMS), terms.fingerprints, strict=True)
        drafts: list[Draft | Exception] = [
            Draft(names, _evidence(article, names, *next(summaries)), reason)
            if names
            else _too_many_mentions()
            for article, names, reason in zip(articles, found, reasons, strict=True)
        ]
        self.stopwatch.lap("evidence")
        return drafts

    def second_pass(
        self, drafts: Sequence[Draft], stories: Sequence[Story | None], explained: int
    ) -> list[list[NameEvidence]]:
        """Decides again what a story bears on, and returns each article's final names."""
        told = [(d.found, story) for d, story in zip(drafts, stories, strict=True) if story]
        reopened: list[ArticleNames] = []
        affected: list[tuple[Name, Story]] = []
        inherited: set[int] = set()
        for found, story in told:
            for index, full_name in story.antecedents.items():
                if self._lend(found.names[index], full_name):
                    inherited.add(id(found.names[index]))
                affected.append((found.names[index], story))
            if story.entities and (unsure := [n for n in found.names if not n.settled]):
                found.story = story
                reopened.append(found)
                affected += [(name, story) for name in unsure]
        if reopened:
            self._rank_again(reopened, explained)
        for name, story in affected:
            if name.explanation is not None:
                name.explanation["earlier_articles"] = story.articles
        return [
            _name_evidence(draft.found, inherited)
            if story and (story.antecedents or draft.found.story)
            else draft.evidence.names
            for draft, story in zip(drafts, stories, strict=True)
        ]

    def _rank_again(self, articles: list[ArticleNames], explained: int) -> None:
        """A story may make a link surer. It is too loose a witness to undo one."""
        before = [(n, copy(n)) for article in articles for n in article.names if not n.settled]
        self._ranker.rank(articles, TextTerms([a.whole_text for a in articles]), explained)
        for name, first in before:
            if name.entity is None or name.confidence < first.confidence:
                name.entity, name.confidence = first.entity, first.confidence
                name.type, name.explanation = first.type, first.explanation

    def _lend(self, name: Name, full_name: NameEvidence) -> bool:
        """The short name means whatever the full one meant, if this KB still has it."""
        number = None if full_name.entity is None else self.kb.number_of(full_name.entity)
        if number is not None and self.kb.is_blocked(name.key, number):
            return False
        if name.entity is None or name.entity["id"] != full_name.entity:
            name.entity = None if number is None else entity_ref(self.kb.entity(number), self.kb)
            name.confidence = 0.0
        name.confidence = max(name.confidence, round(full_name.confidence * _LENT_CERTAINTY, 3))
        name.aliases = (name.text, *name.aliases)
        name.text, name.key, name.type = full_name.name, full_name.key, full_name.type
        name.settled, name.nil_label = True, None
        if name.explanation is not None:
            name.explanation["searched"].insert(0, full_name.name)
        return True

    def _reason_to_skip(self, article: Article) -> str | None:
        if article.language is None:
            return None
        language = article.language.partition("-")[0].lower()
        if language == self.kb.info.language:
            return None
        return f"The article's language is {language}, and the KB's is {self.kb.info.language}."


def _too_many_mentions() -> BadArticle:
    return BadArticle(f"The article has more than {MAX_MENTIONS:,} mentions. Split it.")


def _evidence(article: Article, found: ArticleNames, terms: bytes, fingerprint: bytes) -> Evidence:
    revision = article.revision
    return Evidence(
        article.id,
        revision.label,
        article.time,
        (revision.place and revision.place.partition) or 0,
        revision.retracts,
        _name_evidence(found, ()),
        terms,
        fingerprint,
        revision,
    )


def _name_evidence(found: ArticleNames, inherited: Container[int]) -> list[NameEvidence]:
    return [
        NameEvidence(
            name.text,
            name.key,
            name.type,
            name.entity["id"] if name.entity else None,
            name.confidence,
            name.count,
            name.aliases,
            id(name) in inherited,
        )
        for name in found.names
    ]
