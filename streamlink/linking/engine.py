"""The two passes. The engine knows nothing of Kafka, files or the memory's insides."""

import pickle
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from time import perf_counter
from zlib import crc32

import msgspec
from msgspec.structs import replace

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import MAX_MENTIONS
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.aboutness.mention_arrays import mention_arrays
from streamlink.linking.aboutness.salience import saliences
from streamlink.linking.aboutness.story_terms import story_terms
from streamlink.linking.coreference.mention_groups import GroupedArticle, MentionGroup
from streamlink.linking.coreference.mentions import find_mentions
from streamlink.linking.coreference.short_names import merge_unlinked_parts
from streamlink.linking.corrections import corrected, edited_mentions
from streamlink.linking.decisions import (
    NO_DETAILS,
    Decision,
    StoryContext,
    entity_details,
)
from streamlink.linking.escapes import unescaped
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, TAGGER_FILE, load_ranker, read_model
from streamlink.linking.surroundings import countries_of, note_passages, note_regions
from streamlink.names.amending import Amending
from streamlink.names.load import load_recogniser
from streamlink.text.english.respellings import equivalents
from streamlink.text.story_names import pack_short_forms
from streamlink.text.terms import FINGERPRINT_SIZE, TextTerms
from streamlink.values.article import Article
from streamlink.values.errors import isolating_failures
from streamlink.values.evidence import Evidence, NameEvidence, Story
from streamlink.values.records import NAME_TYPES, NameType

_EVIDENCE_TERMS = 32
_BEST_CANDIDATES = 6
_CACHED_NAMES = 20_000
_NO_WORDS_FINGERPRINT = b"\xff" * 4 * FINGERPRINT_SIZE
# How much of its antecedent's confidence a name keeps, as benchmarks.memory_accuracy measures it.
_SHORT_NAME_CERTAINTY = 0.9
_SAME_NAME_CERTAINTY = 0.65  # lower, since the first pass saw this very name and chose NIL


class FirstPass(msgspec.Struct, frozen=True):
    """What the first pass made of an article. The second pass only reads it."""

    article: GroupedArticle | None  # None if it was not read: skipped, withdrawn or held
    decisions: list[Decision]  # one for each group
    evidence: Evidence
    skipped: str | None = None  # the reason
    saliences: list[float] = []  # one for each group
    # From another process, only the evidence is unpacked, since most articles need no more.
    pickled: bytes | None = None

    def whole(self) -> "FirstPass":
        return pickle.loads(self.pickled) if self.pickled else self

    def names(self, decisions: list[Decision]) -> list[NameEvidence]:
        """The groups with their final decisions, as the memory takes them."""
        if self.article is None or decisions is self.decisions:
            return self.evidence.names
        return [
            name
            if final is first
            else replace(
                _name_evidence(group, final),
                passages=name.passages,
                region=name.region,
                ruled_out=(id_hash(name.entity),) if name.entity else name.ruled_out,
            )
            for name, group, first, final in zip(
                self.evidence.names, self.article.groups, self.decisions, decisions, strict=True
            )
        ]


class Stopwatch:
    """Adds up the seconds that each stage takes."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}
        self.start()

    def start(self) -> None:
        self._last = perf_counter()

    def lap(self, stage: str) -> None:
        now = perf_counter()
        self.seconds[stage] = self.seconds.get(stage, 0.0) + now - self._last
        self._last = now


class Engine:
    """In both passes, `explained` is how many candidates to explain for each group, or 0."""

    def __init__(self, kb: KnowledgeBase, model: Path | None, ner: str | None) -> None:
        folder = model or kb.model_dir or SHIPPED_MODEL
        self.kb = kb
        self.stopwatch = Stopwatch()
        self.best_candidates = lru_cache(_CACHED_NAMES)(partial(_best_candidates, kb))
        self._ranker = load_ranker(read_model(folder), kb)
        adapted = folder / TAGGER_FILE
        recogniser = load_recogniser(ner, adapted if adapted.exists() else None, kb)
        self._recogniser = Amending(recogniser, kb)

    def first_pass(
        self, articles: Sequence[Article], explained: int
    ) -> list[FirstPass | Exception]:
        """Depends only on each article, the KB and the model. A failed article gives its error."""
        unread = list(map(self._unread, articles))
        readable = [a for a, result in zip(articles, unread, strict=True) if result is None]
        read = iter(isolating_failures(partial(self._read, explained=explained), readable))
        return [result or next(read) for result in unread]

    def second_pass(
        self, firsts: Sequence[FirstPass], stories: Sequence[Story | None], explained: int
    ) -> list[list[Decision]]:
        """Returns each article's final decisions, given what earlier articles say of it."""
        final = [first.decisions for first in firsts]
        reranked: dict[int, GroupedArticle] = {}
        contexts = []
        for index, (first, story) in enumerate(zip(firsts, stories, strict=True)):
            if story is None or first.article is None:
                continue
            if story.antecedents:
                final[index] = self._with_antecedents(first.article, first.decisions, story)
            if story.entities and not all(decision.settled for decision in final[index]):
                reranked[index] = first.article
                contexts.append(StoryContext(final[index], story))
        if reranked:
            seconds = self._ranker.rerank(list(reranked.values()), contexts, explained)
            for index, (before, story), after in zip(reranked, contexts, seconds, strict=True):
                final[index] = [
                    old if old.settled else _citing(story, _more_confident(old, new))
                    for old, new in zip(before, after, strict=True)
                ]
        return final

    def link_names(
        self, names: Sequence[tuple[str, NameType, Story]], explained: int
    ) -> list[Decision]:
        """Links names that have no article, each as a brief of its story."""
        briefs = [Article(id="", text=name, spans=[(0, len(name))]) for name, *_ in names]
        grouped, contexts = [], []
        for found, (_, kind, story) in zip(
            find_mentions(briefs, self._recogniser), names, strict=True
        ):
            assert found is not None
            found.types, found.type_confidences = [kind], [1.0]
            found.type_probabilities[0] = [each == kind for each in NAME_TYPES]
            grouped.append(self._ranker.group_mentions(found))
            contexts.append(StoryContext([Decision(None, 0.0, kind)], story))
        return [decisions[0] for decisions in self._ranker.rerank(grouped, contexts, explained)]

    def _unread(self, article: Article) -> FirstPass | None:
        """The result for an article that is in another language, or only a notice of its status."""
        reason, known = None, self.kb.info.language
        if article.language is not None:
            language = article.language.partition("-")[0].lower()
            if language != known:
                reason = f"The article's language is {language}, and the KB's is {known}."
        if reason is None and article.revision.status == "usable":
            return None
        return FirstPass(None, [], _evidence(article, [], b"", _NO_WORDS_FINGERPRINT), reason)

    def _read(self, articles: Sequence[Article], explained: int) -> list[FirstPass | Exception]:
        self.stopwatch.start()
        found = find_mentions(list(map(unescaped, articles)), self._recogniser)
        ignored, corrections = self.kb.decisions.ignored, self.kb.decisions.corrections
        if ignored or corrections:
            found = [
                edited_mentions(each, ignored, corrections.get(article.id, {}))
                if each and (ignored or article.id in corrections)
                else each
                for article, each in zip(articles, found, strict=True)
            ]
        grouped = {i: self._ranker.group_mentions(each) for i, each in enumerate(found) if each}
        self.stopwatch.lap("names")
        results: dict[int, FirstPass] = {}
        if grouped:
            terms = TextTerms([article.mentions.whole_text for article in grouped.values()])
            ranked = self._ranker.rank(list(grouped.values()), terms, explained)
            merged = list(map(merge_unlinked_parts, grouped.values(), ranked))
            self.stopwatch.lap("ranking")
            for place, index in enumerate(grouped if corrections else ()):
                if own := corrections.get(articles[index].id):
                    merged[place] = corrected(merged[place], own, self.kb)
            mentions = mention_arrays(merged)
            for index, (article, decisions), packed, fingerprint, of_story, salience in zip(
                grouped,
                merged,
                terms.packed(_EVIDENCE_TERMS),
                terms.fingerprints,
                story_terms(terms, mentions),
                saliences(terms, mentions),
                strict=True,
            ):
                names = list(map(_name_evidence, article.groups, decisions))
                for name in names:
                    if name.entity is None:
                        name.ruled_out = self.best_candidates(name.key)
                note_regions(names, article, decisions)
                if articles[index].spans is None:  # a name that the user marked is no boilerplate
                    note_passages(names, article)
                evidence = _evidence(articles[index], names, packed, fingerprint)
                evidence.countries = countries_of(names, decisions)
                evidence.story_terms = of_story
                evidence.short_forms = pack_short_forms(names)
                results[index] = FirstPass(article, decisions, evidence, None, salience)
            self.stopwatch.lap("evidence")
        return [results.get(index) or _too_many_mentions() for index in range(len(articles))]

    def _with_antecedents(
        self, article: GroupedArticle, decisions: list[Decision], story: Story
    ) -> list[Decision]:
        resolved = list(decisions)
        for index, antecedent in story.antecedents.items():
            own = decisions[index]
            if own.is_given or (own.is_taught and own.entity_id != antecedent.entity):
                continue
            decision = self._resolve(article.groups[index], own, antecedent)
            resolved[index] = _citing(story, decision)
        return resolved

    def _resolve(self, group: MentionGroup, own: Decision, antecedent: NameEvidence) -> Decision:
        """A short name takes its antecedent's entity, or NIL if this KB lacks that entity."""
        number = None if antecedent.entity is None else self.kb.number_of(antecedent.entity)
        if number is not None and self.kb.is_blocked(group.key, number):
            return own
        certainty = _SAME_NAME_CERTAINTY if group.key == antecedent.key else _SHORT_NAME_CERTAINTY
        confidence = round(antecedent.confidence * certainty, 3)
        if (entity := own.entity) and entity["id"] == antecedent.entity:
            confidence, details = max(own.confidence, confidence), own.details
        elif number is None:
            entity, details = None, NO_DETAILS
        else:
            stored = self.kb.entity(number)
            entity, details = self.kb.ref(stored), entity_details(stored, self.kb)
        if explanation := own.explanation:
            explanation = explanation | {"searched": [antecedent.name, *explanation["searched"]]}
        return Decision(
            entity,
            confidence,
            antecedent.type,
            settled=True,
            explanation=explanation,
            antecedent=antecedent,
            details=details,
        )


def id_hash(entity: str) -> int:
    return crc32(entity.encode())


def _best_candidates(kb: KnowledgeBase, key: str) -> tuple[int, ...]:
    """The `id_hash` of each. When the KB changes, they tell which of its entities are new."""
    keys = dict.fromkeys((key, *equivalents(key)))
    rows = [row for each in keys for row in kb.candidates(each)[:_BEST_CANDIDATES].tolist()]
    return tuple([id_hash(kb.entity(row[0]).id) for row in rows])


def _more_confident(first: Decision, second: Decision) -> Decision:
    """A story is too noisy to overrule the first pass, except with a link that is as confident."""
    return first if second.entity is None or second.confidence < first.confidence else second


def _citing(story: Story, decision: Decision) -> Decision:
    """Adds the story's articles to the explanation, if there is one."""
    if decision.explanation is None:
        return decision
    explanation = decision.explanation | {"earlier_articles": story.articles}
    return replace(decision, explanation=explanation)


def _too_many_mentions() -> BadArticle:
    return BadArticle(f"The article has more than {MAX_MENTIONS:,} mentions. Split it.")


def _evidence(
    article: Article, names: list[NameEvidence], terms: bytes, fingerprint: bytes
) -> Evidence:
    revision = article.revision
    return Evidence(
        article.id,
        revision.label,
        article.time,
        (revision.place and revision.place.partition) or 0,
        revision.retracts,
        names,
        terms,
        fingerprint,
        revision,
        article.key,
        sequence=article.sequence,
    )


def _name_evidence(group: MentionGroup, decision: Decision) -> NameEvidence:
    """A group with an antecedent goes by that full name, and its own name becomes an alias."""
    full = decision.antecedent or group
    return NameEvidence(
        full.name,
        full.key,
        decision.type,
        decision.entity["id"] if decision.entity else None,
        decision.confidence,
        group.count,
        group.aliases if full is group else (group.name, *group.aliases),
        full is not group,
    )
