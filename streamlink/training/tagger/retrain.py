"""The steps from open text to weights. A step saves its result, so that a run can resume."""

import io
import json
import lzma
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from streamlink.names.tagger.weights import Weights, read_weights, write_weights
from streamlink.training.tagger.corpus.boundaries import adjust_boundaries
from streamlink.training.tagger.corpus.documents import Document, WeightedText, to_segments
from streamlink.training.tagger.corpus.restyle import DocumentSampler
from streamlink.training.tagger.corpus.teacher import Teacher, label_texts
from streamlink.training.tagger.distil import distil
from streamlink.training.tagger.fine_tune import Hyperparameters, fine_tune
from streamlink.training.tagger.vocabulary import Vocabulary, build_vocabulary
from streamlink.values.errors import StreamlinkError
from streamlink.values.files import replace_file

_REFINING = Hyperparameters(layer_rate=8e-5, table_rate=1e-3, dropout=0.1, word_dropout=0.03)


@dataclass(frozen=True)
class Recipe:
    news: Sequence[Path]
    dump: Sequence[Path]
    hold_out: Sequence[Path]
    work: Path
    out: Path
    refine: Path | None
    teacher: str
    vectors: str
    max_words: int
    vocabulary: int
    steps: int
    batch_size: int


def retrain(recipe: Recipe, progress: Callable[[str], None]) -> None:
    for folder in recipe.work, recipe.out.parent:
        folder.mkdir(parents=True, exist_ok=True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    excerpts = [
        WeightedText(*row)
        for row in _cached(recipe.work / "text.json.xz", lambda: _excerpts(recipe))
    ]
    texts = [text for excerpt in excerpts for text in (excerpt.title, excerpt.text)]
    progress(f"{len(excerpts):,} excerpts, {sum(len(text.split()) for text in texts):,} words")
    start = read_weights(recipe.refine) if recipe.refine else _vocabulary(recipe, texts)
    names = _cached(
        recipe.work / "labels.json.xz",
        lambda: label_texts(texts, Teacher(recipe.teacher, device), progress),
    )
    segmented = list(map(to_segments, texts, adjust_boundaries(texts, names)))
    documents = list(map(Document, segmented[::2], segmented[1::2]))
    shares = [excerpt.weight for excerpt in excerpts]
    sampler = DocumentSampler(documents, shares, recipe.batch_size)
    if isinstance(start, Weights):
        progress(f"Refining {recipe.refine}")
        weights = fine_tune(start, islice(sampler.draw(0), recipe.steps), recipe.steps, _REFINING)
    else:
        weights = distil(sampler, start, recipe.steps, device, progress)
    write_weights(weights, recipe.out)


def _excerpts(recipe: Recipe) -> list[WeightedText]:
    # Imported here, since a resumed run needs no readers.
    from streamlink.training.tagger.corpus.excerpts import collect_excerpts

    if excerpts := collect_excerpts(recipe.news, recipe.dump, recipe.hold_out, recipe.max_words):
        return excerpts
    raise StreamlinkError("There is no text to learn from. Give --news or --dump.")


def _vocabulary(recipe: Recipe, texts: Sequence[str]) -> Vocabulary:
    path = recipe.work / "vocabulary.npz"
    if not path.exists():
        built = build_vocabulary(texts, recipe.vectors, recipe.vocabulary)
        np.savez_compressed(packed := io.BytesIO(), **built._asdict())
        replace_file(path, packed.getvalue())
    with np.load(path) as arrays:
        return Vocabulary(**arrays)


def _cached(path: Path, make: Callable[[], list]) -> list[Any]:
    if not path.exists():
        replace_file(path, lzma.compress(json.dumps(make()).encode(), preset=1))
    return json.loads(lzma.decompress(path.read_bytes()))
