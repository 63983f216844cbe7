import re
from functools import partial

import orjson
import pytest
from click.testing import CliRunner

from kb_builder.build import build_kb
from streamlink import Linker, StreamlinkError
from streamlink.cli.main import streamlink
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.ranker import SHIPPED_MODEL, read_model
from streamlink.training.ranker import __main__ as ranker
from streamlink.training.ranker import fit_kb, made_up_lists
from streamlink.training.ranker.held_out import HeldOutKb
from tests.support.engine.linking import answers, marked
from tests.support.kb import titles_of, write_dump
from tests.support.mercury_wiki import write_gold

run = partial(CliRunner().invoke, streamlink, catch_exceptions=False)


@pytest.fixture(scope="module")
def kb_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki")
    build_kb([write_dump(folder / "dump.xml")], folder / "kb")
    return folder / "kb"


@pytest.fixture
def gold(tmp_path):
    """Labellers for whom "the Republic" is France."""
    documents = [
        {
            "id": number,
            "text": f"Republic officials met Barack Obama on day {number}.",
            "mentions": [
                {"start": 0, "end": 8, "title": "France", "type": "LOC"},
                {"start": 23, "end": 35, "title": "Barack Obama", "type": "PER"},
            ],
        }
        for number in range(300)
    ]
    path = tmp_path / "gold.jsonl"
    path.write_bytes(b"\n".join(map(orjson.dumps, documents)))
    return str(path)


def test_a_held_out_link_leaves_the_counts_and_the_graph(kb_folder):
    with KnowledgeBase.open(kb_folder) as kb:
        news = [example for example in kb.passages() if example.date]
        obama, texas = kb.number_of_title("Barack Obama"), kb.number_of_title("Paris, Texas")
        view = HeldOutKb(kb, news, hidden={texas})
        source = news[0].source.to_bytes(4, "little")
        assert view.candidates("obama")["anchors"] == kb.candidates("obama")["anchors"] - 1
        assert source in kb.entity(obama).in_links
        assert source not in view.entity(obama).in_links
        assert view.entity(obama).in_link_count == kb.entity(obama).in_link_count - 1
        assert set(titles_of(kb, "paris")) - set(titles_of(view, "paris")) == {"Paris, Texas"}


def test_train_learns_what_a_name_means_to_its_labellers(gold, tmp_path):
    out, article = tmp_path / "model", marked("[Republic] officials met the press.")
    printed = run(["train", gold, "--kb", "starter", "--out", str(out)]).output
    assert "holding back the latest 60 of 300 documents" in printed
    assert re.search(r"\n  accuracy +50\.0 +100\.0 +\+50\.0", printed)
    assert (out / "tagger.npz").exists()
    with Linker.open("starter") as before, Linker.open("starter", model=out) as after:
        assert answers(before.link(article)) != ["France"]
        assert answers(after.link(article)) == ["France"]


def test_train_names_a_title_that_the_kb_lacks(tmp_path):
    gold = write_gold(tmp_path / "gold.jsonl", ["[Peru|Perru] met [Chile]."])
    printed = run(["train", str(gold), "--kb", "starter", "--out", str(tmp_path / "model")]).output
    assert "The KB lacks 1 of the entities, which count as NIL: 'Perru'" in printed


def test_train_never_writes_into_a_folder_of_other_files(gold, tmp_path):
    with pytest.raises(StreamlinkError, match="holds other files"):
        run(["train", gold, "--kb", "starter", "--out", str(tmp_path)])


def test_a_kb_is_fitted_only_if_it_has_enough_links_and_gains(kb_folder, tmp_path, monkeypatch):
    with KnowledgeBase.open(kb_folder) as kb:
        assert not fit_kb.fit_to_kb(kb, tmp_path / "model", print)
        assert not (tmp_path / "model").exists()
        monkeypatch.setattr(fit_kb, "_FEWEST_LINKS", 1)
        said = []
        assert not fit_kb.fit_to_kb(kb, tmp_path / "model", said.append)
        assert "on held-back passages, so the shipped one will be used" in said[-1]
        monkeypatch.setattr(fit_kb, "_LEAST_GAIN", -1)
        assert fit_kb.fit_to_kb(kb, tmp_path / "model", print)
    with Linker.open(kb_folder, model=tmp_path / "model") as linker:
        assert answers(linker.link("Barack Obama spoke.")) == ["Barack Obama"]


def test_the_shipped_rankers_command_writes_a_model(kb_folder, gold, tmp_path):
    out = tmp_path / "model"
    arguments = [gold, "--kb", str(kb_folder), "--out", str(out)]
    CliRunner().invoke(ranker.command, arguments, catch_exceptions=False)
    assert read_model(out).settings["taught"] == {}


def test_the_network_for_listed_names_is_refitted_alone(kb_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(made_up_lists, "_LISTED_SHARE", 1)
    arguments = ["--kb", str(kb_folder), "--out", str(tmp_path), "--listed-only"]
    CliRunner().invoke(ranker.command, arguments, catch_exceptions=False)
    old, new = (DefaultWeights.of(read_model(folder)) for folder in (SHIPPED_MODEL, tmp_path))
    assert (old.final.first == new.final.first).all()
    assert (old.listed.first != new.listed.first).any()


def test_a_model_of_a_newer_format_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 2}')
    with pytest.raises(StreamlinkError, match="Install a newer release"):
        Linker.open("starter", model=tmp_path)
