"""An endless supply of training documents."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from streamlink.training.tagger.corpus.documents import Document
from streamlink.training.tagger.corpus.restyle import Restyler


class Batches:
    """Freshly restyled copies of `size` documents, drawn in proportion to `weights`."""

    def __init__(self, documents: Sequence[Document], weights: Sequence[int], size: int) -> None:
        self._documents, self._cumulative, self._size = documents, list(accumulate(weights)), size
        self._restyler = Restyler(documents)

    def draw(self, seed: int) -> Iterator[list[Document]]:
        rng = Random(seed)
        while True:
            drawn = rng.choices(self._documents, cum_weights=self._cumulative, k=self._size)
            yield [self._restyler.restyle(document, rng) for document in drawn]
