"""What every ranker does, and how a model folder names its ranker."""

import importlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec
import numpy as np
import orjson
from numpy.typing import NDArray

from streamlink.compiled.arrays import Damaged, read_arrays
from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import ArticleNames
from streamlink.linking.ranking.feature_names import UnknownFeature
from streamlink.text.terms import TextTerms
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import decode_versioned
from streamlink.values.records import EntityRef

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
    """A choice of candidates, features and scorer."""

    def rank(self, articles: Sequence[ArticleNames], terms: TextTerms, explained: int) -> None:
        """Sets `entity` and `confidence` on every name that is not settled.

        `terms` is of the articles' `whole_text`. If `explained` is not 0, also sets each
        `explanation`, with at most that many candidates. An article's result never depends on
        the rest of the batch.
        """
        ...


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


def entity_ref(entity: Entity, kb: KnowledgeBase) -> EntityRef:
    return {"id": entity.id, "qid": entity.qid, "title": entity.title, "url": kb.url(entity)}
