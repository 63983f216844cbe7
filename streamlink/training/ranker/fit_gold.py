"""Fits the default ranker to a user's gold documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

import numpy as np

from streamlink.evaluation.alignment import queries
from streamlink.evaluation.evaluate import gold_article
from streamlink.evaluation.gold import GoldDocument
from streamlink.evaluation.gold_entities import locate
from streamlink.linking.candidates.search import LearnedPriors
from streamlink.linking.linker import Linker
from streamlink.linking.ranking.default_ranker import Featurizer
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.network import Network
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, Model, read_model
from streamlink.names.recogniser import Recogniser
from streamlink.text.name_key import name_key
from streamlink.training.ranker.descent import Schedule
from streamlink.training.ranker.examples import gold_example, label
from streamlink.training.ranker.fit import fit_ranker
from streamlink.training.ranker.fit_corrections import fit_corrections, fit_trust
from streamlink.training.ranker.story_folds import story_folds

_FOLDS = 4
_SCHEDULE = Schedule(epochs=4, rate=0.001)
_PULL_BACK = 0.25

# For one document: a name's key and an answer to it -> whether the untrained linker missed that.
_Meanings = dict[tuple[str, str], bool]


def fit_to_gold(
    documents: Sequence[GoldDocument], untrained: Linker, recognisers: Sequence[Recogniser]
) -> Model:
    """Starts from the KB's ranker, and also learns the names that it mostly gets wrong.

    Each fold gets the learned priors of the others, so that no story gives away its own answers.
    The documents are read once with each of `recognisers`, since a tagger that was adapted to them
    types them better than it will type new text. The last is the one that the model will run with.
    """
    kb = untrained.kb
    examples = [gold_example(document, kb) for document in documents]
    meanings = list(_meanings(documents, untrained))
    folds, unseen = story_folds(documents, _FOLDS), []
    for fold in np.unique(folds):
        featurizer = Featurizer(kb, _learned_priors(compress(meanings, folds != fold)))
        for recogniser in recognisers:
            unseen += label(list(compress(examples, folds == fold)), featurizer, recogniser)
    start, priors = read_model(kb.model_dir or SHIPPED_MODEL), _learned_priors(meanings)
    weights = _pulled_back(fit_ranker(unseen, start, _SCHEDULE, priors), start)
    trust = fit_trust(unseen, weights, kb)
    corrections = fit_corrections(examples, recognisers[-1], weights, trust, kb)
    return weights._replace(corrections=corrections).as_model()


def _meanings(documents: Sequence[GoldDocument], untrained: Linker) -> Iterator[_Meanings]:
    for document in locate(documents, untrained.kb):
        article = gold_article(document, document.spans)
        record = untrained.link(article, remember=False, explain=True)
        meanings: _Meanings = defaultdict(bool)
        for query in queries([document], [record]):
            if query.decision:  # a short name is looked up under its group's full one
                for name in (query.decision["text"], query.decision["explanation"]["searched"][0]):
                    answer = next(iter(query.gold.entities), "")
                    meanings[name_key(name), answer] |= not query.is_right
        yield meanings


def _learned_priors(documents: Iterable[_Meanings]) -> LearnedPriors:
    """Counts the answers to each name that was missed in most of its documents.

    Where the context mostly tells the answer, a count would only mislead in other news: after a
    summer of baseball, "Boston" would be the Red Sox in a table of basketball. There, an answer
    that was missed is only made a candidate, with a count of 0.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    misses: dict[str, Counter[str]] = defaultdict(Counter)
    for meanings in documents:
        for (key, entity_id), is_missed in meanings.items():
            counts[key][entity_id] += 1
            if is_missed:
                misses[key][entity_id] += 1
    return {
        key: dict(counts[key])
        if 2 * missed.total() > counts[key].total()
        else dict.fromkeys(missed, 0)
        for key, missed in misses.items()
    }


def _pulled_back(fitted: Model, start: Model) -> DefaultWeights:
    """Interpolates toward the start, which keeps most of the gain and loses less on other news."""

    def between(new: Network, old: Network) -> Network:
        return Network(*(a + _PULL_BACK * (b - a) for a, b in zip(new, old, strict=True)))

    new, old = DefaultWeights.of(fitted), DefaultWeights.of(start)
    return new._replace(local=between(new.local, old.local), final=between(new.final, old.final))
