import subprocess
import sys

import orjson
import pytest

from streamlink import Linker
from streamlink.articles.limits import MAX_MENTIONS
from streamlink.articles.parse import to_article
from streamlink.kb.edits.editor import Editor
from streamlink.kb.edits.log import save_edits
from streamlink.kb.storage.folder import KbFolder
from streamlink.kb.store import KnowledgeBase
from streamlink.linking import batches, parallel
from tests.support.engine.linking import demo_lines
from tests.support.kb import make_kb
from tests.support.programs import Background, user_environment

LINK = [sys.executable, "-m", "streamlink", "link"]


def link(*arguments, lines=()):
    return subprocess.run(
        [*LINK, *arguments], input="\n".join(lines), capture_output=True, encoding="utf-8"
    )


def test_no_kb_is_wrong_usage_and_names_both_ways_on():
    result = link()
    assert result.returncode == 2
    assert "--kb starter" in result.stderr
    assert "kb build" in result.stderr


def test_a_first_run_says_that_it_compiles_also_to_a_log_file(tmp_path):
    (tmp_path / "news.txt").write_text("Barack Obama spoke.")
    fresh = user_environment(NUMBA_CACHE_DIR=tmp_path / "numba", XDG_CACHE_HOME=tmp_path / "user")
    with Background([*LINK, tmp_path / "news.txt", "--kb", "starter"], env=fresh) as first:
        first.wait_for(lambda: "Compiling the engine" in first.stderr, "the notice")
        assert not first.stdout


def test_a_bad_line_is_reported_and_the_rest_goes_on():
    first, second = demo_lines()[:2]
    result = link("--kb", "starter", lines=[first, '{"text": 5', second])
    assert result.returncode == 1
    assert "line 2" in result.stderr
    assert len(result.stdout.splitlines()) == 2


def test_a_run_split_in_two_with_state_equals_the_whole(tmp_path):
    lines, clusters = demo_lines(), tmp_path / "clusters.jsonl"
    whole = link("--kb", "starter", "--clusters", str(clusters), lines=lines).stdout
    state = ("--kb", "starter", "--state", str(tmp_path / "state"))
    assert link(*state, lines=lines[:7]).stdout + link(*state, lines=lines[7:]).stdout == whole
    used = {e["id"] for r in whole.splitlines() for e in orjson.loads(r)["entities"] if e["nil"]}
    assert used
    assert used <= {orjson.loads(line)["id"] for line in clusters.read_bytes().splitlines()}


def test_a_line_on_a_slow_pipe_is_answered_at_once_and_a_closed_reader_ends_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*LINK, "--kb", "starter"], bufsize=0, **pipes) as process:
        process.stdin.write(b'{"id": "a", "text": "Barack Obama spoke."}\n')
        assert orjson.loads(process.stdout.readline())["id"] == "a"
        process.stdout.close()
        process.stdin.write(b'{"id": "b", "text": "Nobody reads this."}\n')
        assert process.wait(30) == 1
        assert process.stderr.read() == b""


@pytest.fixture
def helped(monkeypatch):
    """The batches that helpers read. They are small, and helpers are up after the first."""
    monkeypatch.setattr(batches, "_BATCH_CHARACTERS", 1000)
    helped = []

    class Helper(parallel._Helper):
        def __init__(self, *how, **keywords):
            super().__init__(*how, **keywords)
            self.started.result()

        def read(self, batch, explained):
            helped.append(batch)
            super().read(batch, explained)

    monkeypatch.setattr(parallel, "_Helper", Helper)
    return helped


@pytest.mark.parametrize("change", ["rebuild", "add"])
def test_helpers_use_the_kb_that_the_run_started_with(tmp_path, helped, change):
    kb = make_kb(tmp_path / "kb", [{"title": "Paris"}])
    articles = [{"id": str(n), "text": f"Zentrovia Labs sold {n} in Paris."} for n in range(20)]
    firm = {"title": "Zentrovia Labs", "type": "ORG"}
    with Linker.open(kb) as alone, Linker.open(kb) as linker:
        if change == "rebuild":
            make_kb(kb, [firm])
        else:
            with KnowledgeBase.open(kb) as opened:
                (editor := Editor(opened)).add(firm)
            save_edits(KbFolder(kb).edits, editor.edits)
        stream = linker.link_encoded(map(to_article, articles), jobs=2)
        records = [orjson.loads(each.encoded) for batch in stream for each in batch]
        assert records == alone.link_many(articles)
    assert helped


def test_two_jobs_give_the_records_of_one(helped):
    articles = [to_article(orjson.loads(line)) for line in demo_lines()]
    crowded = to_article({"id": "crowded", "text": "Ada Okafor met Kenya. " * MAX_MENTIONS})
    with Linker.open("starter") as linker:
        expected = linker.link_many(articles)
    with Linker.open("starter") as linker:
        assert [r for batch in linker.link_stream(articles, jobs=2) for r in batch] == expected
    assert helped
    helped.clear()
    with Linker.open("starter") as linker:
        stream = linker.link_encoded([*articles[:-1], crowded, articles[-1]], jobs=2)
        outcomes = [each for batch in stream for each in batch]
    assert helped
    assert "mentions" in str(outcomes.pop(-2).error)
    assert [orjson.loads(each.encoded) for each in outcomes] == expected


def test_a_failing_source_raises_after_the_articles_before_it():
    def articles():
        yield "Barack Obama spoke."
        raise OSError("gone")

    with Linker.open("starter") as linker:
        stream = linker.link_stream(articles())
        assert len(next(stream)) == 1
        with pytest.raises(OSError, match="gone"):
            next(stream)
