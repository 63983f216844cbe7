"""Divides gold documents into folds that share few names."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from streamlink.evaluation.gold import GoldDocument
from streamlink.text.name_key import name_key

_STORIES_PER_FOLD = 8


def story_folds(documents: Sequence[GoldDocument], count: int) -> NDArray[np.intp]:
    """Each document's fold. Documents with the same names stay together, as in a story.

    A fold is then about as new to the others as the news of some months later.
    """
    names = [
        frozenset(name_key(d.text[mention.start : mention.end]) for mention in d.mentions) | {""}
        for d in documents
    ]
    vectors = TfidfVectorizer(analyzer=sorted).fit_transform(names)
    clusters = min(count * _STORIES_PER_FOLD, len(set(names)))
    stories = KMeans(clusters, n_init=1, random_state=0).fit_predict(vectors)
    sizes = np.bincount(stories, [len(each) for each in names])
    folds, loads = np.zeros(len(sizes), np.intp), np.zeros(count)
    for story in np.argsort(-sizes, kind="stable"):
        folds[story] = loads.argmin()
        loads[folds[story]] += sizes[story]
    return folds[stories]
