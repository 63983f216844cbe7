"""Makes the shipped lexicon from a spaCy pipeline's word vectors and a KB's titles.

python -m streamlink.training.lexicon en_core_web_lg --kb KB
"""

from collections import Counter
from pathlib import Path

import click
import numpy as np
import spacy
from numpy.typing import NDArray
from scipy.sparse import csr_array

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.kb.records import NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.text.english.training.news_style import MORE_STOP_WORDS
from streamlink.text.lexicon import LEXICON_PATH, TOPIC_SIZE, VECTOR_LENGTH, Lexicon
from streamlink.text.stems import split_stems

_STEMS = 65_000
_WORDS_PER_ARTICLE = 300
_ZIPF_CONSTANT = 0.075
_UNKNOWN_IDF = 9.0
_YEARS, _YEAR_IDF = range(1900, 2100), 3.0  # half of all articles give the current one


def make_lexicon(pipeline: str, kb: KnowledgeBase) -> Lexicon:
    """The vectors' keys stand in order of frequency, so Zipf's law gives each word's share."""
    nlp = spacy.load(pipeline, enable=[])
    vectors = nlp.vocab.vectors
    words = [nlp.vocab.strings[key] for key in vectors.key2row]
    ranked = [(rank, word) for rank, word in enumerate(words, start=1) if _is_plain(word)]
    word_rows = vectors.find(keys=[word for _, word in ranked])
    shares = _ZIPF_CONSTANT / np.array([rank for rank, _ in ranked])
    hashes, stem_of = np.unique(
        split_stems([word for _, word in ranked]).hashes, return_inverse=True
    )
    spellings = csr_array((shares, (stem_of, np.arange(len(ranked)))))
    kept = np.argsort(-spellings.sum(axis=1), kind="stable")[:_STEMS]
    hashes, spellings = hashes[kept], spellings[kept]

    frequency = spellings.sum(axis=1)
    idf = -np.log1p(-np.exp(-_WORDS_PER_ARTICLE * frequency))
    stop_words = [word for word in nlp.Defaults.stop_words if word.isalpha()]
    idf[np.isin(hashes, split_stems([*stop_words, *MORE_STOP_WORDS]).hashes)] = 0
    capitalised = spellings @ np.array([word[0].isupper() for _, word in ranked]) / frequency
    topics = _principal_parts(spellings @ np.asarray(vectors.data)[word_rows] / frequency[:, None])

    years = split_stems([str(year) for year in _YEARS]).hashes
    hashes = np.r_[hashes, years]
    idf, capitalised = np.r_[idf, [_YEAR_IDF] * len(years)], np.r_[capitalised, [1] * len(years)]
    topics = np.vstack([topics, np.zeros((len(years), TOPIC_SIZE))])

    table = np.zeros(table_size(len(hashes)), np.uint32)
    rows = np.zeros(len(table), np.int32)
    for row, stem in enumerate(hashes, start=1):
        slot = slot_of(table, stem)
        table[slot], rows[slot] = stem, row
    return Lexicon(
        table,
        rows,
        np.r_[_UNKNOWN_IDF, np.minimum(idf, _UNKNOWN_IDF)].astype(np.float32),
        np.r_[1.0, capitalised].astype(np.float32),
        np.r_[0, np.log1p(_bearers(hashes, kb))].astype(np.float32),
        np.vstack([np.zeros(TOPIC_SIZE), topics * VECTOR_LENGTH]).round().astype(np.int8),
    )


def _bearers(stems: NDArray[np.uint32], kb: KnowledgeBase) -> list[int]:
    """How many two-word titles have each stem. Most are people's, so this measures namesakes."""
    own = NameSource.TITLE | NameSource.BASE_TITLE
    titles = [
        key for key, rows in kb.names() if key.count(" ") == 1 and rows["sources"][0] & own.value
    ]
    counts = Counter(split_stems(titles).hashes.tolist())
    return [counts[stem] for stem in stems.tolist()]


def _is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha()


def _principal_parts(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    """Unit vectors of TOPIC_SIZE. The first component only tells frequency, so it is dropped."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    common = vectors[:20_000]
    variances, axes = np.linalg.eigh(np.cov(common, rowvar=False))
    chosen = np.argsort(-variances)[1 : TOPIC_SIZE + 1]
    reduced = (vectors - common.mean(axis=0)) @ axes[:, chosen] / variances[chosen] ** 0.25
    return reduced / np.linalg.norm(reduced, axis=1, keepdims=True)


@click.command(help=__doc__)
@click.argument("pipeline")
@click.option("--kb", required=True)
@click.option("--out", type=click.Path(path_type=Path), default=LEXICON_PATH)
def command(pipeline: str, kb: str, out: Path) -> None:
    np.savez(out, **make_lexicon(pipeline, KnowledgeBase.open(kb))._asdict())


if __name__ == "__main__":
    command()
