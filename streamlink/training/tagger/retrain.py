"""The steps from open text to weights. Each but the last leaves a file, and is not done twice."""

import json
import lzma
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from streamlink.names.tagger.weights import write_weights
from streamlink.training.tagger.conventions import mended
from streamlink.training.tagger.distil import distil
from streamlink.training.tagger.documents import Document, Excerpt, to_passage
from streamlink.training.tagger.labelling import label
from streamlink.training.tagger.teacher import Teacher
from streamlink.training.tagger.vocabulary import Vocabulary, build_vocabulary
from streamlink.values.errors import StreamlinkError


@dataclass(frozen=True)
class Recipe:
    news: Sequence[Path]
    dump: Sequence[Path]
    hold_out: Sequence[Path]
    work: Path
    out: Path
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
        Excerpt(*row) for row in _kept(recipe.work / "text.json.xz", lambda: _gather(recipe))
    ]
    texts = [text for excerpt in excerpts for text in (excerpt.title, excerpt.text)]
    progress(f"{len(excerpts):,} excerpts, {sum(len(text.split()) for text in texts):,} words")
    vocabulary = _vocabulary(recipe, texts)
    names = _kept(
        recipe.work / "labels.json.xz",
        lambda: label(texts, Teacher(recipe.teacher, device), progress),
    )
    passages = list(map(to_passage, texts, mended(texts, names)))
    weights = distil(
        list(map(Document, passages[::2], passages[1::2])),
        [excerpt.weight for excerpt in excerpts],
        vocabulary,
        steps=recipe.steps,
        batch_size=recipe.batch_size,
        device=device,
        progress=progress,
    )
    write_weights(weights, recipe.out)


def _gather(recipe: Recipe) -> list[Excerpt]:
    from streamlink.training.tagger.corpus import gather  # a resumed run needs no readers

    if excerpts := gather(recipe.news, recipe.dump, recipe.hold_out, recipe.max_words):
        return excerpts
    raise StreamlinkError("There is no text to learn from. Give --news or --dump.")


def _vocabulary(recipe: Recipe, texts: Sequence[str]) -> Vocabulary:
    path = recipe.work / "vocabulary.npz"
    if not path.exists():
        built = build_vocabulary(texts, recipe.vectors, recipe.vocabulary)
        np.savez_compressed(partial := path.with_suffix(".part.npz"), **built._asdict())
        partial.replace(path)
    with np.load(path) as arrays:
        return Vocabulary(**arrays)


def _kept(path: Path, make: Callable[[], list]) -> list[Any]:
    if not path.exists():
        partial = path.with_suffix(".part")
        partial.write_bytes(lzma.compress(json.dumps(make()).encode(), preset=1))
        partial.replace(path)
    return json.loads(lzma.decompress(path.read_bytes()))
