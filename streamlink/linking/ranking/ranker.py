"""What every ranker does, and the model folders that rankers are loaded from."""

import importlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec
import numpy as np
import orjson
from numpy.typing import NDArray

from streamlink.compiled.arrays import Damaged, read_arrays
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.decisions import Decision, StoryContext
from streamlink.text.terms import TextTerms
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import decode_versioned

MODEL_FORMAT = 1
SHIPPED_MODEL = Path(__file__).with_name("model")
TAGGER_FILE = "tagger.npz"
MODEL_FILES = frozenset({"model.json", "arrays.npz", TAGGER_FILE})
_NEEDS_ANOTHER_RELEASE = "Use the release of streamlink-news that made it, or train it again."

# Each module has `load(model: Model, kb: KnowledgeBase) -> Ranker`.
RANKERS = {
    "default": "streamlink.linking.ranking.default_ranker",
    "ploch": "streamlink.linking.papers.ploch.ranker",
    "hit": "streamlink.linking.papers.hit.ranker",
}


class Ranker(Protocol):
    """A choice of grouping, candidates, features and scorer.

    It changes none of its arguments, and an article's result never depends on the rest of the
    batch. If `explained` is not 0, each decision explains at most that many candidates.
    """

    def group_mentions(self, mentions: Mentions) -> GroupedArticle:
        """Says which mentions get one decision."""
        ...

    def rank(
        self, articles: Sequence[GroupedArticle], terms: TextTerms, explained: int
    ) -> list[list[Decision]]:
        """A decision for each group of each article. `terms` is of the articles' whole texts."""
        ...

    def rerank(
        self, articles: Sequence[GroupedArticle], contexts: Sequence[StoryContext], explained: int
    ) -> list[list[Decision]]:
        """As `rank`, with each article's story. Settled decisions come back as they are."""
        ...


class UnknownFeature(ValueError):
    """A model was fitted with a feature that this release does not compute."""


class Model(NamedTuple):
    """A fitted ranker, as plain settings and arrays."""

    ranker: str
    settings: dict[str, Any]
    arrays: Mapping[str, NDArray[Any]]
    folder: Path | None = None  # where it was read from


class _Description(msgspec.Struct):
    """What `model.json` holds besides its format."""

    ranker: str
    settings: dict[str, Any]


def write_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / "arrays.npz", allow_pickle=False, **model.arrays)
    description = {"format": MODEL_FORMAT, "ranker": model.ranker, "settings": model.settings}
    (folder / "model.json").write_bytes(orjson.dumps(description, option=orjson.OPT_APPEND_NEWLINE))


def read_model(folder: Path) -> Model:
    if not (folder / "model.json").is_file():
        raise StreamlinkError(f"{folder} is not a model. Make one with `streamlink train`.")
    with checking(folder):
        data = (folder / "model.json").read_bytes()
        description = decode_versioned(data, _Description, what=_called(folder), known=MODEL_FORMAT)
        arrays = read_arrays(folder / "arrays.npz")
    return Model(description.ranker, description.settings, arrays, folder)


def load_ranker(model: Model, kb: KnowledgeBase) -> Ranker:
    if model.ranker not in RANKERS:
        raise StreamlinkError(
            f"{_called(model.folder)} is for the ranker {model.ranker!r:.80}, and this release has "
            f"{', '.join(RANKERS)}. {_NEEDS_ANOTHER_RELEASE}"
        )
    ranker: Ranker = importlib.import_module(RANKERS[model.ranker]).load(model, kb)
    return ranker


@contextmanager
def checking(folder: Path | None) -> Iterator[None]:
    """Turns what is found wrong with the model from `folder` into a StreamlinkError."""
    try:
        yield
    except UnknownFeature as error:
        raise StreamlinkError(
            f"{_called(folder)} uses the feature {str(error)!r:.80}, which this release lacks. "
            f"{_NEEDS_ANOTHER_RELEASE}"
        ) from error
    except (Damaged, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        fault = error if isinstance(error, Damaged) else f"in model.json, {error}"
        raise StreamlinkError(
            f"{_called(folder)} is damaged: {fault}. Restore it from a copy, or make it again."
        ) from error


def _called(folder: Path | None) -> str:
    return f"The model in {folder}" if folder else "The model"


def check_features(stored: Sequence[str], known: Collection[str]) -> None:
    if not stored:
        raise Damaged("its list of features is empty")
    if unknown := [name for name in stored if name not in known]:
        raise UnknownFeature(unknown[0])


def by_feature(rows: NDArray[Any], stored: Sequence[str], known: Sequence[str]) -> NDArray[Any]:
    """Puts `rows`, one for each `stored` feature, in the order of `known`. The others are zero."""
    check_features(stored, known)
    if len(set(stored)) < len(stored):
        raise Damaged("its list of features names one twice")
    matched = np.zeros((len(known), *rows.shape[1:]), rows.dtype)
    matched[[known.index(name) for name in stored]] = rows
    return matched
