"""What every ranker does, and how a model folder names its ranker."""

import importlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import orjson
from numpy.typing import NDArray

from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.article_names import ArticleNames
from streamlink.text.terms import TextTerms
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import check_format
from streamlink.values.records import EntityRef

MODEL_FORMAT = 1
SHIPPED_MODEL = Path(__file__).with_name("model")
TAGGER_FILE = "tagger.npz"
MODEL_FILES = frozenset({"model.json", "arrays.npz", TAGGER_FILE})

# Each module has `load(model: Model, kb: KnowledgeBase) -> Ranker`.
RANKERS = {
    "default": "streamlink.linking.default_ranker",
    "ploch": "streamlink.linking.papers.ploch",
    "hit": "streamlink.linking.papers.hit",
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


def write_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / "arrays.npz", allow_pickle=False, **model.arrays)
    description = {"format": MODEL_FORMAT, "ranker": model.ranker, "settings": model.settings}
    (folder / "model.json").write_bytes(orjson.dumps(description, option=orjson.OPT_APPEND_NEWLINE))


def read_model(folder: Path) -> Model:
    if not (folder / "model.json").is_file():
        raise StreamlinkError(f"{folder} is not a model. Make one with `streamlink train`.")
    description = orjson.loads((folder / "model.json").read_bytes())
    check_format(f"The model in {folder}", description["format"], MODEL_FORMAT)
    with np.load(folder / "arrays.npz") as arrays:
        return Model(description["ranker"], description["settings"], dict(arrays))


def load_ranker(model: Model, kb: KnowledgeBase) -> Ranker:
    ranker: Ranker = importlib.import_module(RANKERS[model.ranker]).load(model, kb)
    return ranker


def entity_ref(entity: Entity, kb: KnowledgeBase) -> EntityRef:
    return {"id": entity.id, "qid": entity.qid, "title": entity.title, "url": kb.url(entity)}
