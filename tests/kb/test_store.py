import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.kb.edits.log import Edit, decode_edit, encode_edit, newest, read_edits, save_edits
from streamlink.kb.entries import Entry
from streamlink.kb.starter import build as starter_kb
from streamlink.kb.storage.folder import KbFolder
from streamlink.kb.store import KnowledgeBase
from streamlink.values.errors import StreamlinkError
from tests.support.kb import make_kb, titles_of


@pytest.fixture
def folder(tmp_path):
    return make_kb(tmp_path / "kb", [{"title": "Paris", "qid": "Q90"}])


def put(version, public_id="crm:7", title="Zentrovia"):
    entry = Entry(id=public_id, title=title)
    return Edit(version=version, action="put", id=public_id, entry=entry)


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_a_workers_own_edits_apply_without_a_write_to_the_kb(folder, tmp_path):
    before, received = snapshot(folder), tmp_path / "state/edits.jsonl"
    with KnowledgeBase.open(folder, edits=received) as old:
        assert (old.edits, old.is_stale()) == (0, False)
        assert save_edits(received, [put(5)])
        assert old.is_stale() and titles_of(old, "zentrovia") == []
        with KnowledgeBase.open(folder, edits=received) as new:
            assert (new.edits, titles_of(new, "zentrovia")) == (5, ["Zentrovia"])
            assert not save_edits(received, [put(5), put(4, title="Older")])
            assert not new.is_stale()
    assert snapshot(folder) == before


def test_closing_gives_back_every_file(folder):
    before = len(os.listdir("/dev/fd"))  # noqa: PTH208
    with KnowledgeBase.open(folder) as kb:
        kb.similar_names("pariss", 1)
    assert len(os.listdir("/dev/fd")) <= before  # noqa: PTH208


edits = st.lists(
    st.builds(put, st.integers(0, 3), st.sampled_from("ab"), st.sampled_from("XY"))
    | st.builds(Edit, version=st.integers(0, 3), action=st.just("remove"), id=st.sampled_from("ab"))
)


@given(edits, st.randoms())
def test_edits_converge_whatever_their_order_and_repeats(sent, chance):
    received = [decode_edit(encode_edit(edit)) for edit in sent * 2]
    chance.shuffle(received)
    assert newest(received) == newest(sent)


def test_edits_saved_at_once_are_all_kept(tmp_path):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: save_edits(tmp_path / "e", [put(n, f"id{n}")]), range(20)))
    assert len(read_edits(tmp_path / "e")) == 20


@pytest.mark.parametrize(
    "data", [b"\xff", b"[]", b'{"format":1,"version":1,"action":"put","id":"a"}']
)
def test_a_damaged_edit_is_refused(data):
    with pytest.raises(StreamlinkError, match="damaged"):
        decode_edit(data)


@pytest.mark.parametrize("file", ["streamlink-kb.json", "edits.jsonl", "generations/*/info.json"])
def test_a_newer_format_is_refused(folder, file):
    save_edits(KbFolder(folder).edits, [put(1)])
    next(folder.glob(file)).write_text('{"format": 99}')
    with pytest.raises(StreamlinkError, match=r"has format 99.*newer release"):
        KnowledgeBase.open(folder)


def test_a_damaged_generation_is_named(folder):
    next(folder.rglob("*.sst")).write_bytes(b"cut")
    with pytest.raises(StreamlinkError, match=r"damaged.*Build it again"):
        KnowledgeBase.open(folder)


def test_a_folder_that_is_no_kb_is_named(tmp_path):
    with pytest.raises(StreamlinkError, match="is not a KB"):
        KnowledgeBase.open(tmp_path)


def test_starts_at_once_share_one_starter_until_its_content_changes(tmp_path, monkeypatch):
    file = tmp_path / "starter.jsonl"
    file.write_text('{"title": "Paris"}\n')
    monkeypatch.setattr(starter_kb, "_FILES", [file])
    monkeypatch.setattr(starter_kb, "user_cache", lambda: tmp_path / "cache")
    with ThreadPoolExecutor(4) as threads:
        opened = list(threads.map(KnowledgeBase.open, ["starter"] * 4))
    assert [titles_of(kb, "paris") for kb in opened] == [["Paris"]] * 4
    assert len(list((tmp_path / "cache").iterdir())) == 1
    file.write_text('{"title": "Rome"}\n')
    assert titles_of(KnowledgeBase.open("starter"), "rome") == ["Rome"]
