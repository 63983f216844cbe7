import bz2
import gzip
import io
import lzma
import os
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from streamlink.articles.errors import Rejected
from streamlink.articles.files import read_articles
from streamlink.articles.limits import FREELY_EXPANDED_BYTES
from streamlink.text.zstd import zstd
from tests.support.reading import read_clean, read_file

LINES = b'{"id": "a", "text": "A"}\n{"id": "b", "text": "B"}\n'
COMPRESSORS = {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}


def from_stdin(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    return list(read_articles(["-"]))


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_compressed_file_is_read_across_its_members(tmp_path, suffix):
    data = COMPRESSORS[suffix].compress(LINES) * 2
    assert [a.id for a in read_clean(tmp_path, f"a.jsonl.{suffix}", data)] == ["a", "b"] * 2


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_compressed_file_that_is_cut_short_says_so(tmp_path, suffix):
    member = COMPRESSORS[suffix].compress(LINES)
    articles, rejected = read_file(tmp_path, f"a.{suffix}", member + member[:20])
    assert [article.id for article in articles[:2]] == ["a", "b"]
    assert "cut short" in rejected[-1].reason


def test_decompression_bomb_is_refused(tmp_path):
    bomb = zstd.compress(b"a" * (FREELY_EXPANDED_BYTES // 100)) * 110
    assert "expands past the limit" in read_file(tmp_path, "a.jsonl.zst", bomb)[1][-1].reason


def test_bad_lines_name_their_file_and_line_and_the_rest_goes_on(tmp_path):
    articles, rejected = read_file(tmp_path, "a.jsonl", b'oops\n\n{"id": "x"}\n' + LINES)
    assert [article.id for article in articles] == ["a", "b"]
    assert [r.origin for r in rejected] == [f"{tmp_path / 'a.jsonl'}, line {n}" for n in (1, 3)]


def test_folder_is_read_in_natural_order_without_litter(tmp_path):
    (tmp_path / "3").mkdir()
    for name in ("10.txt", "2.txt", "3/a.txt", ".DS_Store", "Thumbs.db"):
        (tmp_path / name).write_text(name)
    (tmp_path / "3/up").symlink_to(tmp_path)
    *articles, missing = read_articles([tmp_path, tmp_path / "missing"])
    assert [article.text for article in articles] == ["2.txt", "3/a.txt", "10.txt"]
    assert missing == Rejected(str(tmp_path / "missing"), "No such file or directory")


def test_text_file_is_one_article_with_the_same_id_however_it_is_saved(tmp_path):
    (windows,) = read_clean(tmp_path, "a.txt", "\ufeffZoe\u0308\r\nleft.\r\n")
    (unix,) = read_clean(tmp_path, "b.txt", "Zoë\nleft.")
    assert (windows.text, windows.extracted) == ("Zoe\u0308\r\nleft.\r\n", True)
    assert (windows.id, windows.meta) == (unix.id, {"file": "a.txt"})


def test_one_article_a_line_on_request(tmp_path):
    articles = read_clean(tmp_path, "a.txt", "One\r\n\r\nTwo", format="lines")
    assert [article.text for article in articles] == ["One", "Two"]


def test_spreadsheet_export(tmp_path):
    saved = '\ufeffNews;;\r\nID;Headline;Article Body\r\n007;H;"A;\nB"\r\n;;\r\n'
    (article,) = read_clean(tmp_path, "a.CSV", saved)
    assert (article.id, article.title, article.text) == ("007", "H", "A;\nB")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "text\nZoë"), ("a.json", '{"text": "Zoë"}'), ("a.txt", "Zoë")]
)
def test_other_encoding_is_refused_until_it_is_named(tmp_path, name, content, encoding):
    articles, rejected = read_file(tmp_path, name, content.encode(encoding))
    assert articles == []
    assert "--encoding" in rejected[0].reason
    assert read_clean(tmp_path, name, content.encode(encoding), encoding=encoding)[0].text == "Zoë"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.xlsx", b"PK\x03\x04....", "workbook"),
        ("a.bin", b"ab\0\1cd", "binary"),
        ("a.json", b"<html><body>Bad Gateway</body></html>", "expected a JSON object"),
    ],
)
def test_what_is_not_news_is_refused(tmp_path, name, content, reason):
    articles, (rejected,) = read_file(tmp_path, name, content)
    assert articles == []
    assert reason in rejected.reason


@pytest.mark.parametrize(
    ("data", "texts"),
    [
        (LINES, ["A", "B"]),
        (gzip.compress(LINES), ["A", "B"]),
        (b"a stray first line\n" + LINES, [None, "A", "B"]),
        (b"Export\nid,text\n1,A\n", ["A"]),
        (b"<p>A</p>", ["A"]),
        (b"<Hughes Capital Corp> said", ["<Hughes Capital Corp> said"]),
        (b"[Reuters] Rain", ["[Reuters] Rain"]),
        (b"They changed its title, content, date\n", ["They changed its title, content, date\n"]),
        (b"", []),
        (b"\n", []),
    ],
)
def test_format_of_stdin_is_told_from_its_content(monkeypatch, data, texts):
    assert [getattr(item, "text", None) for item in from_stdin(monkeypatch, data)] == texts


@pytest.mark.parametrize("start", [b'{"text": "A"}\n', b"id,text\n1,A\n", b'[{\n"text": "A"\n},\n'])
def test_article_on_a_slow_pipe_is_yielded_at_once(monkeypatch, start):
    reading, writing = os.pipe()
    with (
        ThreadPoolExecutor() as pool,
        os.fdopen(reading) as stdin,
        os.fdopen(writing, "wb", 0) as pipe,
    ):
        monkeypatch.setattr(sys, "stdin", stdin)
        pipe.write(start)
        assert pool.submit(next, read_articles(["-"])).result(timeout=20).text == "A"


@pytest.mark.parametrize(
    ("name", "start", "row", "end"),
    [
        ("a.jsonl", "", '{"text": "%s"}\n', ""),
        ("a.json", "[", '{"text": "%s"},', "]"),
        ("a.csv", "id,text\n", "1,%s\n", ""),
    ],
)
def test_memory_does_not_grow_with_the_file(tmp_path, name, start, row, end):
    path = tmp_path / name
    path.write_text(start + (row % ("the rain " * 2000)) * 500 + end)
    tracemalloc.start()
    count = sum(not isinstance(item, Rejected) for item in read_articles([path]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 500
    assert peak < path.stat().st_size / 5
