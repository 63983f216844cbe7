import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import sys

import click
import httpx
import pytest
from click.testing import CliRunner

from streamlink.cli.main import streamlink
from tests.support.processes import wait_until

DEMO = [sys.executable, "-m", "streamlink", "demo", "--pause", "0"]


def run(*arguments):
    result = CliRunner().invoke(streamlink, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def records():
    return {record["id"]: record for record in map(json.loads, run("demo").splitlines())}


def mentions_of(record, name):
    return [mention for mention in record["mentions"] if mention["text"] == name]


def test_a_pipe_gets_a_record_for_each_article(records):
    articles = [json.loads(line) for line in run("demo", "--articles").splitlines()]
    assert list(records) == [article["id"] for article in articles]
    for article in articles:
        mentions = records[article["id"]]["mentions"]
        assert mentions
        for mention in mentions:
            assert article[mention["field"]][mention["start"] : mention["end"]] == mention["text"]


def test_the_sample_file_links_as_the_demo_does(records, tmp_path):
    sample = tmp_path / "articles.jsonl"
    sample.write_text(run("demo", "--articles"), encoding="utf-8")
    linked = run("link", str(sample), "--kb", "starter", "--include-text", "--jobs", "1")
    assert list(map(json.loads, linked.splitlines())) == list(records.values())


@pytest.mark.parametrize(
    ("article", "name", "title"),
    [
        ("demo-02", "Georgia", "Georgia (U.S. state)"),
        ("demo-03", "Georgia", "Georgia (country)"),
        ("demo-06", "Amazon", "Amazon River"),
        ("demo-07", "Amazon", "Amazon (company)"),
        ("demo-09", "Jordan", "Jordan"),
        ("demo-10", "Jordan", "Michael Jordan"),
        ("demo-11", "Washington", "Washington, D.C."),
        ("demo-12", "Washington", "Washington (state)"),
    ],
)
def test_namesakes_are_told_apart(records, article, name, title):
    assert {m["entity"]["title"] for m in mentions_of(records[article], name)} == {title}


def test_a_nil_cluster_grows_across_articles(records):
    articles = [records[article] for article in ("demo-01", "demo-05", "demo-08", "demo-20")]
    clusters = {mentions_of(record, "Zentrovia Labs")[0]["nil"]["cluster"] for record in articles}
    assert len(clusters) == 1


def test_a_brief_gets_its_full_name_from_an_earlier_article(records):
    [surname] = mentions_of(records["demo-04"], "Orvelle")
    assert surname["nil"] == mentions_of(records["demo-01"], "Tamsin Orvelle")[0]["nil"]


def test_only_the_syndicated_copy_is_marked(records):
    copies = {key: r["duplicate_of"] for key, r in records.items() if "duplicate_of" in r}
    assert copies == {"demo-05": "demo-01"}


def test_a_terminal_gets_highlights_and_remarks():
    screen, terminal = pty.openpty()
    with subprocess.Popen(DEMO, stdout=terminal, stderr=terminal) as demo:
        os.close(terminal)
        written = b""
        with os.fdopen(screen, "rb", buffering=0) as file, contextlib.suppress(OSError):
            while chunk := file.read(65536):  # Linux ends a terminal's output with an OSError
                written += chunk
    assert demo.returncode == 0
    assert "\x1b[4mZentrovia Labs" in written.decode()
    shown = click.unstyle(written.decode())
    assert 'Only "Orvelle" is written here; demo-01 gave "Tamsin Orvelle".' in shown
    assert "The cluster of Zentrovia Labs now has 4 articles." in shown
    assert "demo-01, demo-05, demo-08, demo-20" in shown


def test_serve_shows_the_feed_until_interrupted():
    command = [*DEMO, "--serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as demo:
        try:
            url = re.search(r"http://[\w.]+:\d+", demo.stderr.readline())[0]

            def overview():
                return httpx.get(f"{url}/overview", timeout=90, trust_env=False).text

            wait_until(lambda: "demo-20" in overview(), "the last article")
            assert "Zentrovia Labs" in overview()
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


def test_articles_and_serve_exclude_each_other():
    assert CliRunner().invoke(streamlink, ["demo", "--articles", "--serve"]).exit_code == 2
