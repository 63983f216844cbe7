"""Builds the data of HIT's entity language model from a KB and its pages' text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress, islice
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from streamlink.kb.records import CANDIDATE, WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.papers.hit.features import ALIAS_SOURCES
from streamlink.linking.papers.hit.language_model import LanguageModel, id_hash
from streamlink.linking.papers.hit.name_list import NameList, name_hashes
from streamlink.linking.ranking.ranker import Model, checking, read_model, write_model
from streamlink.text.lexicon import load_lexicon
from streamlink.text.stems import split_stems

Item = TypeVar("Item")

FOLDER = "language-model"

_BATCH_SIZE = 20_000
_MOST_COUNTED = np.iinfo(np.uint16).max


def build_language_model(kb: KnowledgeBase, passages: Iterable[WikiPassage], out: Path) -> None:
    """Writes to `out` what `train --ranker hit` takes from the KB's FOLDER."""
    write_model(Model(FOLDER, {}, count_names(kb, passages)._asdict()), out)


def language_model_of(kb: KnowledgeBase, progress: Callable[[str], None]) -> LanguageModel:
    """The KB's own, else one from the sample of passages that every built KB keeps."""
    if (kb.folder / FOLDER).is_dir():
        with checking(kb.folder / FOLDER):
            return LanguageModel.of(read_model(kb.folder / FOLDER).arrays)
    progress(
        "Counting names in the KB's sample of passages. "
        "`kb build --language-model` counts them in every page."
    )
    return count_names(kb, kb.passages())


def count_names(kb: KnowledgeBase, passages: Iterable[WikiPassage]) -> LanguageModel:
    names, entities = _names_and_entities(kb)
    hashes, sources, counts = _names_by_page(names, passages)
    used, sources_with_text = NameList.of(np.unique(hashes)), np.unique(sources)
    by_name = sparse.csr_array(
        (counts, (used.slots(hashes), np.searchsorted(sources_with_text, sources))),
        shape=(len(used.table), len(sources_with_text)),
    )
    entity_hashes, by_entity = _pages_of_entities(kb, entities, sources_with_text)
    return LanguageModel(
        name_table=used.table,
        name_bounds=by_name.indptr.astype(np.int64),
        name_pages=by_name.indices.astype(np.uint32),
        name_counts=np.minimum(by_name.data, _MOST_COUNTED).astype(np.uint16),
        background=(by_name.sum(axis=1) / max(by_name.sum(), 1)).astype(np.float32),
        entity_hashes=entity_hashes,
        entity_bounds=by_entity.indptr.astype(np.int64),
        entity_pages=by_entity.indices.astype(np.uint32),
        entity_lengths=by_entity @ by_name.sum(axis=0).astype(np.int64),
    )


def _names_and_entities(kb: KnowledgeBase) -> tuple[NameList, NDArray[np.void]]:
    """The name list without stop words, and a CANDIDATE row for each entity."""
    hashes, rows = [np.zeros(0, np.uint32)], [np.zeros(0, CANDIDATE)]
    for batch in _batches(kb.names()):
        candidates = np.frombuffer(b"".join(found.tobytes() for _, found in batch), CANDIDATE)
        owners = np.repeat(np.arange(len(batch)), [len(found) for _, found in batch])
        is_alias = candidates["sources"] & ALIAS_SOURCES > 0
        listed = np.bincount(owners[is_alias], minlength=len(batch))
        hashes.append(name_hashes([key for key, _ in compress(batch, listed)]))
        rows.append(candidates[is_alias])
    lexicon = load_lexicon()
    stop_words = lexicon.table[lexicon.idf[lexicon.rows] == 0]
    candidates = np.concatenate(rows)
    _, firsts = np.unique(candidates["entity"], return_index=True)
    return NameList.of(np.setdiff1d(np.concatenate(hashes), stop_words)), candidates[firsts]


def _names_by_page(names: NameList, passages: Iterable[WikiPassage]) -> NDArray[np.uint32]:
    """(3, pairs): a name's hash, a page's number and a count. A pair may come more than once."""
    parts = [np.zeros((3, 0), np.uint32)]
    for batch in _batches(passages):
        stems = split_stems([passage.text for passage in batch])
        found = names.segment(stems)
        numbers = np.array([passage.source for passage in batch], dtype=np.uint64)
        sources = np.repeat(numbers, np.diff(stems.bounds))[found.words]
        pairs, counts = np.unique(sources << 32 | names.table[found.slots], return_counts=True)
        parts.append(np.array([pairs & 0xFFFFFFFF, pairs >> 32, counts]).astype(np.uint32))
    return np.hstack(parts)


def _pages_of_entities(
    kb: KnowledgeBase, entities: NDArray[np.void], sources: NDArray[np.uint32]
) -> tuple[NDArray[np.uint64], sparse.csr_array]:
    """Ascending id hashes, and for each a row that marks its own page and those linking to it."""
    spoken_of = (entities["in_links"] > 0) | np.isin(entities["entity"], sources)
    pages = {}
    for number in entities["entity"][spoken_of].tolist():
        entity = kb.entity(number)
        pages[id_hash(entity.id)] = entity.in_links + number.to_bytes(4, "little")
    hashes = sorted(pages)
    numbers = np.frombuffer(b"".join(pages[key] for key in hashes), "<u4")
    rows = np.repeat(np.arange(len(hashes)), [len(pages[key]) // 4 for key in hashes])
    has_text = np.isin(numbers, sources)
    marks = sparse.csr_array(
        (has_text[has_text], (rows[has_text], np.searchsorted(sources, numbers[has_text]))),
        shape=(len(hashes), len(sources)),
    )
    return np.array(hashes, dtype=np.uint64), marks


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, _BATCH_SIZE)):
        yield batch
