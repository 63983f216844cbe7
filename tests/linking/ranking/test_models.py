"""A model's weights are matched to features by name, and a damaged model is refused."""

import shutil

import numpy as np
import orjson
import pytest

from streamlink import Linker, StreamlinkError
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, TAGGER_FILE, read_model, write_model
from streamlink.names.tagger.weights import SHIPPED_WEIGHTS, read_weights
from tests.support.engine.linking import demo_lines
from tests.support.engine.models import assert_every_array_is_checked, spoiled


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED_MODEL, tmp_path / "model")


def records(model, folder):
    write_model(model, folder)
    with Linker.open("starter", model=folder, explain=True) as linker:
        return linker.link_many(map(orjson.loads, demo_lines()))


def refusal(folder):
    with pytest.raises(StreamlinkError) as raised:
        Linker.open("starter", model=folder)
    assert str(folder) in str(raised.value) and "\n" not in str(raised.value)
    return str(raised.value)


def with_features(model, choose):
    """The model with the features that `choose` picks from each list, in that order."""
    arrays, settings = dict(model.arrays), dict(model.settings)
    for stage, names in (("local", "local_features"), ("final", "features")):
        settings[names] = choose(model.settings[names])
        rows = [model.settings[names].index(name) for name in settings[names]]
        arrays[f"{stage}_first"] = arrays[f"{stage}_first"][[*rows, -1]]
    own = range(len(model.settings["features"]), len(arrays["listed_first"]))
    arrays["listed_first"] = arrays["listed_first"][[*rows, *own]]
    return model._replace(settings=settings, arrays=arrays | {"usual": arrays["usual"][rows]})


def test_the_order_of_features_changes_no_result(folder):
    model = read_model(SHIPPED_MODEL)
    expected = records(model, folder)
    assert records(with_features(model, lambda names: names[::-1]), folder) == expected


def test_a_feature_that_a_model_lacks_has_weight_zero(folder):
    model = read_model(SHIPPED_MODEL)
    whole = records(model, folder)
    older = with_features(model, lambda names: [name for name in names if name != "prior"])
    for array in ("local_first", "final_first"):
        model.arrays[array][model.settings["features"].index("prior")] = 0
    assert records(older, folder) == records(model, folder) != whole


def test_a_feature_that_the_release_lacks_is_refused(folder):
    model = read_model(folder)
    model.settings["features"][-1] = "star_sign"
    write_model(model, folder)
    assert "the feature 'star_sign', which this release lacks" in refusal(folder)


def test_every_array_of_the_ranker_is_checked(folder):
    assert_every_array_is_checked("starter", folder)


def test_every_array_of_the_tagger_is_checked(tmp_path):
    arrays = dict(np.load(SHIPPED_WEIGHTS))
    unused = len(arrays["words"]) - 10  # a smaller file is quicker to write
    arrays |= {name: arrays[name][:-unused] for name in ("words", "codes", "scales")}
    np.savez(file := tmp_path / TAGGER_FILE, **arrays)
    assert len(read_weights(file).words) == 10
    for damaged in spoiled(arrays):
        np.savez(file, **damaged)
        with pytest.raises(StreamlinkError, match=r"tagger\.npz is missing, damaged.*the array"):
            read_weights(file)


@pytest.mark.parametrize(
    ("description", "reason"),
    [
        (b"", "truncated"),
        (b'{"format":1,"ranker":"def', "truncated"),
        (b'{"format":1,"ranker":"\xff","settings":{}}', "damaged"),
        (b"[1]", "Expected `object`"),
        (b'{"format":"1"}', "Expected `int`"),
        (b'{"format":2}', "has format 2"),
        (b'{"format":1,"ranker":"default"}', "`settings`"),
        (b'{"format":1,"ranker":"default","settings":{}}', "`taught`"),
        (b'{"format":1,"ranker":"default","settings":{"taught":{"a":{"Q1":"x"}}}}', "`int`"),
        (b'{"format":1,"ranker":"default","settings":{"taught":{},"features":7}}', "`array`"),
        (b'{"format":1,"ranker":"oracle","settings":{}}', "'oracle', and this release has default"),
        (b'{"format":1,"ranker":"ploch","settings":{"features":["XY"]}}', "the feature 'XY'"),
        (b'{"format":1,"ranker":"hit","settings":{"target":null}}', "weights is missing"),
    ],
)
def test_a_damaged_description_is_refused(folder, description, reason):
    (folder / "model.json").write_bytes(description)
    assert reason in refusal(folder)


@pytest.mark.parametrize("name", ["arrays.npz", TAGGER_FILE])
def test_a_damaged_file_of_arrays_is_refused(folder, name):
    whole = (folder / "arrays.npz").read_bytes()
    np.save(folder / "one.npy", np.zeros(3))
    flipped = whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:]
    for data in (b"", b"text", whole[:9000], flipped, (folder / "one.npy").read_bytes()):
        (folder / name).write_bytes(data)
        assert f"{name} is not a whole .npz file" in refusal(folder)


def test_a_missing_file_of_arrays_is_refused(folder):
    (folder / "arrays.npz").unlink()
    assert "arrays.npz cannot be read (No such file" in refusal(folder)
