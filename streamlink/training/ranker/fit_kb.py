"""Fits the shipped ranker to a KB, on the links that the KB kept of its own dump."""

from collections.abc import Callable
from pathlib import Path

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, read_model, write_model
from streamlink.names.load import load_recogniser
from streamlink.training.ranker.descent import Schedule
from streamlink.training.ranker.fit import fit_ranker
from streamlink.training.ranker.wiki_examples import TEMPERATURE, label_passages

_FEWEST_LINKS = 20_000
_MOST_EXAMPLES = 12_000
# Gentle, or the ranker would forget what whole articles taught it: a KB has only passages.
_SCHEDULE = Schedule(epochs=1, rate=0.00015)


def fit_to_kb(kb: KnowledgeBase, out: Path, progress: Callable[[str], None]) -> bool:
    """Writes a model to `out`. Returns False, having written nothing, if links are too few."""
    passages = list(kb.passages())
    if sum(len(passage.links) for passage in passages) < _FEWEST_LINKS:
        return False
    passages = passages[:: len(passages) // _MOST_EXAMPLES + 1]
    progress(f"Fitting the ranker to {len(passages):,} passages")
    labelled = list(label_passages(kb, passages, load_recogniser()))
    write_model(fit_ranker(labelled, read_model(SHIPPED_MODEL), _SCHEDULE, {}, TEMPERATURE), out)
    return True
