"""Fits the default ranker to a user's gold documents."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from streamlink.evaluation.gold import GoldDocument
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.search import LearnedPriors
from streamlink.linking.ranking.default_ranker import Featurizer
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, TAGGER_FILE, Model, read_model
from streamlink.names.load import load_recogniser
from streamlink.names.recogniser import Recogniser
from streamlink.text.name_key import name_key
from streamlink.training.ranker.descent import Schedule
from streamlink.training.ranker.examples import TrainingExample, gold_example, label
from streamlink.training.ranker.fit import fit_ranker
from streamlink.training.tagger.adapt import adapt_tagger

_FOLDS = 5
_SCHEDULE = Schedule(epochs=6, rate=0.003)
_LABELLED_SHARE = 0.7


def train_default(
    documents: Sequence[GoldDocument],
    kb: KnowledgeBase,
    progress: Callable[[str], None],
    tagger_folder: Path | None,
) -> Model:
    """With a `tagger_folder`, adapts the tagger too, and writes it there."""
    recognisers = [load_recogniser()]
    if tagger_folder is not None:
        whole = [d for d in documents if not d.queries_only and d.eval_span is None]
        if _labelled_share(whole, recognisers[0]) < _LABELLED_SHARE:
            progress("The documents leave many names unlabelled, so the tagger stays as it is")
        else:
            progress("Adapting the tagger")
            adapt_tagger(whole, tagger_folder / TAGGER_FILE)
            recognisers.append(load_recogniser(weights=tagger_folder / TAGGER_FILE))
    progress("Fitting the ranker")
    return fit_to_gold(documents, kb, recognisers)


def _labelled_share(documents: Sequence[GoldDocument], tagger: Recogniser) -> float:
    """The number of gold mentions, as a share of those that the tagger finds."""
    sample = documents[:: len(documents) // 200 + 1]
    if not sample:
        return 0.0
    found = tagger.find([""] * len(sample), [document.text for document in sample])
    return sum(len(document.mentions) for document in sample) / max(len(found.starts), 1)


def fit_to_gold(
    documents: Sequence[GoldDocument], kb: KnowledgeBase, recognisers: Sequence[Recogniser]
) -> Model:
    """Starts from the KB's ranker, and also learns what each name meant in these documents.

    Each fold gets the learned priors of the others, so that no document gives away its own answers.
    The documents are read once with each of `recognisers`, since a tagger that was adapted to them
    types them better than it will type new text.
    """
    examples = [gold_example(document, kb) for document in documents]
    labelled = []
    for fold in range(_FOLDS):
        first, last = fold * len(examples) // _FOLDS, (fold + 1) * len(examples) // _FOLDS
        featurizer = Featurizer(kb, _learned_priors(examples[:first] + examples[last:], kb))
        for recogniser in recognisers:
            labelled += label(examples[first:last], featurizer, recogniser)
    start = read_model(kb.model_dir or SHIPPED_MODEL)
    return fit_ranker(labelled, start, _SCHEDULE, _learned_priors(examples, kb))


def _learned_priors(examples: Iterable[TrainingExample], kb: KnowledgeBase) -> LearnedPriors:
    priors: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        meanings = {
            (name_key(example.text[start:end]), kb.entity(answer[0]).id if answer else "")
            for (start, end), answer in zip(example.spans, example.answers, strict=True)
            if answer is not None
        }
        for key, entity_id in sorted(meanings):
            priors[key][entity_id] += 1
    return {key: dict(meanings) for key, meanings in priors.items()}
