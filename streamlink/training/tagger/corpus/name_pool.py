"""Names and plain words of the training text, to be drawn into other settings."""

import re
from collections import Counter
from collections.abc import Iterable
from random import Random

from streamlink.training.tagger.corpus.documents import PLAIN, Document, Segment, text_of
from streamlink.values.records import NAME_TYPES

_PLAIN_WORD = re.compile(r"(?<= )[a-z]{3,12}(?= )")
_SIMPLE_NAME = re.compile(r"[^\W\d_][\w .&'-]{1,50}")
_MIN_WORD_USES = 5


class NamePool:
    """Draws by the square root of frequency, so that rare names come up often."""

    def __init__(self, documents: Iterable[Document]) -> None:
        names: Counter[Segment] = Counter()
        words: Counter[str] = Counter()
        for document in documents:
            names.update({segment for segment in document.body if segment[1] != PLAIN})
            words.update(_PLAIN_WORD.findall(text_of(document.body[:9])))
        self._names: list[list[str]] = [[] for _ in NAME_TYPES]
        for (name, name_type), uses in sorted(names.items()):
            if _SIMPLE_NAME.fullmatch(name):
                self._names[name_type] += [name] * round(uses**0.5)
        self._short = [[name for name in of if name.count(" ") < 2] for of in self._names]
        self._words = [
            word for word, uses in words.items() for _ in range(int((uses / _MIN_WORD_USES) ** 0.6))
        ]

    def name(self, name_type: int, rng: Random) -> Segment:
        return rng.choice(self._names[name_type] or ["Acme"]), name_type

    def short_name(self, name_type: int, rng: Random) -> Segment:
        """One or two words."""
        return rng.choice(self._short[name_type] or ["Acme"]), name_type

    def words(self, count: int, rng: Random) -> str:
        return " ".join(rng.choices(self._words or ["word"], k=count))
