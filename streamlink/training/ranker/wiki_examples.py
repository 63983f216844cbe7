"""Makes training examples from the links that Wikipedia's editors made."""

import random
from collections.abc import Iterator, Sequence
from typing import cast

from streamlink.evaluation.gold import GoldDocument
from streamlink.kb.records import NameSource, WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.ranking.default_ranker import Featurizer
from streamlink.names.recogniser import Recogniser
from streamlink.text.english.name_words import LEGAL_SUFFIXES
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import without_suffixes
from streamlink.training.ranker.augmentation import NewsAugmenter
from streamlink.training.ranker.examples import LabelledBatch, TrainingExample, gold_example, label
from streamlink.training.ranker.held_out import HeldOutKb, with_fewer_facts
from streamlink.training.ranker.invented import Inventor
from streamlink.values.records import NAME_TYPES

# News is harder than these examples, so a ranker fitted to them is too sure. Set on aida-a.
TEMPERATURE = 1.1
_FOLDS = 6
_PASSAGES_IN_ARTICLE = (1, 1, 1, 1, 1, 1, 2, 3, 5)
_LONGEST_NAME = 7  # words


def label_passages(
    kb: KnowledgeBase, passages: Sequence[WikiPassage], tagger: Recogniser, seed: int = 0
) -> Iterator[LabelledBatch]:
    """Scores each fold by a KB without its links."""
    rng = random.Random(seed)
    for held in folds(passages):
        examples, hidden = augment(kb, held, tagger, rng)
        view = cast(KnowledgeBase, HeldOutKb(kb, held, hidden))
        yield from label(examples, Featurizer(view, {}), tagger)


def folds(passages: Sequence[WikiPassage]) -> Iterator[list[WikiPassage]]:
    """Divides the passages into folds: news by date, and prose by page.

    An item then gets no help from the links of the same week, which live news would not have.
    """
    news = sorted((each for each in passages if each.date), key=lambda passage: passage.date or "")
    prose = [passage for passage in passages if not passage.date]
    for fold in range(_FOLDS):
        held = news[fold * len(news) // _FOLDS : (fold + 1) * len(news) // _FOLDS]
        held += [passage for passage in prose if passage.source % _FOLDS == fold]
        yield list(map(_with_names_only, held))


def label_news(
    kb: KnowledgeBase, documents: Sequence[GoldDocument], tagger: Recogniser
) -> list[LabelledBatch]:
    """For editors' links in news items that the KB has not seen. They too are rewritten."""
    passages = [
        WikiPassage(0, example.date, example.text, list(_links_of(example)))
        for example in (gold_example(document, kb) for document in documents)
    ]
    examples, hidden = augment(kb, list(map(_with_names_only, passages)), tagger, random.Random(0))
    return label(examples, Featurizer(cast(KnowledgeBase, HeldOutKb(kb, [], hidden)), {}), tagger)


def _links_of(example: TrainingExample) -> Iterator[tuple[int, int, int | None]]:
    for (start, end), answer in zip(example.spans, example.answers, strict=True):
        if answer is not None:
            yield start, end, answer[0] if answer else None


def label_for_other_kb(
    kb: KnowledgeBase, passages: Sequence[WikiPassage], other: KnowledgeBase, tagger: Recogniser
) -> list[LabelledBatch]:
    """Scores one KB's passages by another KB, which may lack most of their answers."""

    def in_other(answer: list[int] | None) -> list[int] | None:
        if answer is None:
            return None
        numbers = (other.number_of_title(kb.entity(number).title) for number in answer)
        return [number for number in numbers if number is not None]

    named = list(map(_with_names_only, passages))
    examples, _ = augment(kb, named, tagger, random.Random(0), hiding=0.0)
    moved = [example._replace(answers=list(map(in_other, example.answers))) for example in examples]
    return label(moved, Featurizer(other, {}), tagger)


def augment(
    kb: KnowledgeBase,
    passages: Sequence[WikiPassage],
    tagger: Recogniser,
    rng: random.Random,
    hiding: float = 0.3,
) -> tuple[list[TrainingExample], set[int]]:
    """Rewrites passages as news. Also picks entities to hide, mostly obscure, to make NILs."""
    links = [number for each in passages for *_, number in each.links if number is not None]
    entities = {
        number: with_fewer_facts(kb.entity(number), number) for number in sorted(set(links))
    }
    well_known = 8 * max(kb.info.links, 1) / max(kb.info.entities, 1)
    hidden = {
        number
        for number, entity in entities.items()
        if rng.random() < hiding / (1 + entity.in_link_count / well_known)
    }
    # A title that differs only in accents, capitals or a legal form is often the same thing.
    keys = {name_key(entities[number].title) for number in hidden}
    keys |= {without_suffixes(key, LEGAL_SUFFIXES) for key in keys}
    rows = (row for key in keys for row in kb.candidates(key).tolist())
    hidden |= {number for number, _, _, sources, _ in rows if sources & NameSource.TITLE}
    spans = [[(start, end) for start, end, _ in passage.links] for passage in passages]
    types = tagger.classify([passage.text for passage in passages], spans).types
    likeliest = (NAME_TYPES[column] for column in types.argmax(axis=1).tolist())
    augmenter = NewsAugmenter(kb, entities, hidden, rng)
    examples = [augmenter.augment(passage, likeliest) for passage in passages]
    examples = list(_some_joined(examples, rng))
    examples += filter(None, map(augmenter.scoreboard, passages))
    examples += Inventor(links, entities, augmenter, rng).examples(len(passages))
    return examples, hidden


def _some_joined(examples: list[TrainingExample], rng: random.Random) -> Iterator[TrainingExample]:
    """Joins some neighbours, since a real article is longer and has unrelated names in it."""
    first = 0
    while first < len(examples):
        joined = examples[first]
        count = rng.choice(_PASSAGES_IN_ARTICLE)
        for text, spans, answers, *_ in examples[first + 1 : first + count]:
            shift = len(joined.text) + 1
            joined = joined._replace(
                text=f"{joined.text}\n{text}",
                spans=joined.spans + [(start + shift, end + shift) for start, end in spans],
                answers=joined.answers + answers,
            )
        yield joined
        first += count


def _with_names_only(passage: WikiPassage) -> WikiPassage:
    """Drops the links on common nouns, dates and whole clauses."""
    links = [
        (start, end, number)
        for start, end, number in passage.links
        if (words := passage.text[start:end].split())
        and len(words) <= _LONGEST_NAME
        and any(letter.isupper() for letter in words[0] + words[-1])
    ]
    return WikiPassage(passage.source, passage.date, passage.text, links)
