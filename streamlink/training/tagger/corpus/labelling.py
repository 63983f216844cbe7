"""Has the teacher label excerpts, a few sentences at a time."""

import re
from collections.abc import Callable, Sequence

from streamlink.training.tagger.corpus.documents import Name
from streamlink.training.tagger.corpus.teacher import Teacher

_STRETCH = re.compile(r".{400,900}?(?:[a-z)]{3}\.(?= [A-Z])|$)|.{1,900}", re.MULTILINE)
_TEXTS_AT_ONCE = 10_000


def label(
    texts: Sequence[str], teacher: Teacher, progress: Callable[[str], None]
) -> list[list[Name]]:
    names: list[list[Name]] = [[] for _ in texts]
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        stop = min(first + _TEXTS_AT_ONCE, len(texts))
        stretches = [(i, each) for i in range(first, stop) for each in _STRETCH.finditer(texts[i])]
        found = teacher.label([stretch.group() for _, stretch in stretches])
        for (i, stretch), of_stretch in zip(stretches, found, strict=True):
            at = stretch.start()
            names[i] += [(at + start, at + end, name_type) for start, end, name_type in of_stretch]
        progress(f"Labelled {stop:,} of {len(texts):,} texts")
    return names
