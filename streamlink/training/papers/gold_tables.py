"""Computes a paper's features for gold documents, and marks the right candidates."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from streamlink.evaluation.evaluate import gold_article
from streamlink.evaluation.gold import GoldDocument
from streamlink.evaluation.gold_entities import gold_numbers
from streamlink.evaluation.tac.target_kb import TargetKb
from streamlink.evaluation.text_files import BadGold
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.grouping import group_by_spelling
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.coreference.mentions import find_mentions
from streamlink.linking.papers.candidate_table import CandidateTable
from streamlink.linking.papers.hit.features import HitFeaturizer
from streamlink.linking.papers.hit.language_model import LanguageModel
from streamlink.linking.papers.ploch.ranker import PlochFeaturizer
from streamlink.names.load import load_recogniser
from streamlink.text.terms import TextTerms
from streamlink.training.papers.fit_hit import SMOOTHINGS
from streamlink.training.papers.labelled_table import LabelledTable

LEAST_NAMES = 5


def ploch_table(
    documents: Sequence[GoldDocument],
    kb: KnowledgeBase,
    features: Sequence[str],
    target: TargetKb | None = None,
) -> LabelledTable:
    featurizer = PlochFeaturizer(kb, features)
    return _labelled(
        documents,
        kb,
        target,
        lambda article: featurizer.featurize([article], TextTerms([article.mentions.whole_text])),
    )


def hit_table(
    documents: Sequence[GoldDocument],
    kb: KnowledgeBase,
    language_model: LanguageModel,
    target: TargetKb | None = None,
) -> LabelledTable:
    featurizer = HitFeaturizer(kb, language_model, SMOOTHINGS)
    return _labelled(documents, kb, target, lambda article: featurizer.featurize([article])[0])


def _labelled(
    documents: Sequence[GoldDocument],
    kb: KnowledgeBase,
    target: TargetKb | None,
    featurize: Callable[[GroupedArticle], CandidateTable],
) -> LabelledTable:
    """One query for each distinct pair of a mention group and a gold answer in a document."""
    recogniser = load_recogniser()
    tables, answers, places, counts = [], [], [], list[int]()
    for place, document in enumerate(documents):
        (mentions,) = find_mentions([gold_article(document, document.spans)], recogniser)
        if mentions is None:
            raise BadGold(f"Gold document {document.id!r} has too many mentions. Split it.")
        article = group_by_spelling(mentions)
        table = featurize(article)
        group_of = dict(zip(document.spans, article.group_of, strict=True))
        asked = Counter(
            (group_of[mention.span], tuple(gold_numbers(mention, kb)))
            for mention in document.scored_mentions
            if mention.has_answer
        )
        tables.append(table.take(np.array([group for group, _ in asked], dtype=np.intp)))
        answers += [numbers for _, numbers in asked]
        places += [place] * len(asked)
        counts += asked.values()
    table = CandidateTable.joined(tables)
    rows = zip(table.entities.tolist(), table.query_of_row.tolist(), strict=True)
    right = np.array([entity in answers[query] for entity, query in rows], dtype=bool)
    if right.sum() < LEAST_NAMES:
        raise BadGold(
            f"Only {right.sum()} gold names have their entity among this KB's candidates, and "
            f"fitting needs {LEAST_NAMES}. Label more names, or use a KB that has their entities."
        )
    listed = None if target is None else np.array(sorted(target.numbers), np.uint32)
    in_kb = [any(target is None or n in target.numbers for n in numbers) for numbers in answers]
    return LabelledTable(table, right, np.array(in_kb), np.array(places), np.array(counts), listed)
