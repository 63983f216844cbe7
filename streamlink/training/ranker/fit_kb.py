"""Fits the shipped ranker to a KB, on the links that the KB kept of its own dump."""

from collections.abc import Callable
from pathlib import Path

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, read_model, write_model
from streamlink.names.load import load_recogniser
from streamlink.training.ranker.descent import Schedule
from streamlink.training.ranker.fit import fit_ranker, share_right
from streamlink.training.ranker.wiki_examples import TEMPERATURE, label_passages

_FEWEST_LINKS = 20_000
_MOST_EXAMPLES = 12_000
_HELD_BACK_EVERY = 4  # batches
_LEAST_GAIN = 0.005  # a smaller one on passages is outweighed by the loss on whole articles
# A low rate, or the ranker would forget what it learned from whole articles: a KB has passages.
_SCHEDULE = Schedule(epochs=1, rate=0.00015)


def fit_to_kb(kb: KnowledgeBase, out: Path, progress: Callable[[str], None]) -> bool:
    """Writes a model to `out`, unless links are too few or the shipped ranker does as well."""
    passages = list(kb.passages())
    if sum(len(passage.links) for passage in passages) < _FEWEST_LINKS:
        progress("Too few links to fit a ranker, so the shipped one will be used")
        return False
    passages = passages[:: len(passages) // _MOST_EXAMPLES + 1]
    progress(f"Fitting the ranker to {len(passages):,} passages")
    labelled = list(label_passages(kb, passages, load_recogniser()))
    held = labelled[::_HELD_BACK_EVERY]
    rest = [each for index, each in enumerate(labelled) if index % _HELD_BACK_EVERY]
    shipped = read_model(SHIPPED_MODEL)
    fitted = fit_ranker(rest or held, shipped, _SCHEDULE, {}, TEMPERATURE)
    gain = share_right(held, fitted) - share_right(held, shipped)
    if gain < _LEAST_GAIN:
        progress(f"That gains {gain:+.1%} on held-back passages, so the shipped one will be used")
        return False
    write_model(fitted, out)
    return True
