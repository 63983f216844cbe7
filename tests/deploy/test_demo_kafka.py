"""What `make demo-kafka` runs."""

import subprocess

import psutil

from tests.support.processes import free_port
from tests.support.programs import ROOT, Background, listens, local_client, user_environment
from tests.support.stream.kafka import need_kafka


def test_it_shows_two_workers_on_a_feed_and_ctrl_c_leaves_nothing(tmp_path):
    need_kafka()
    recipe = subprocess.run(
        ["make", "-ns", "--no-print-directory", "demo-kafka"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    command, port = recipe.stdout.splitlines()[-1], free_port()
    environment = user_environment(TMPDIR=tmp_path, STREAMLINK_KB="not for the demo")

    def is_live():
        overview = dashboard.get("/overview").json()
        has_workers = overview["lag"] and len(overview["lag"]["workers"]) == 2
        return has_workers and any(article["mentions"] for article in overview["news"]["feed"])

    def has_news_to_review():
        articles = dashboard.get("/articles").json()["articles"]
        has_headlines = articles and all(each["title"] for each in articles)
        trending = dashboard.get("/trending").json()["entities"]
        return has_headlines and trending and dashboard.get("/clusters").json()["clusters"]

    with (
        Background([ROOT / command, port], env=environment) as demo,
        local_client(port) as dashboard,
    ):
        try:
            demo.wait_for(lambda: listens(port), "the dashboard")
            demo.wait_for(is_live, "two workers and a linked article")
            demo.wait_for(has_news_to_review, "trending entities and clusters")
            parts = psutil.Process(demo.process.pid).children(recursive=True)
        finally:
            status = demo.interrupt()
        assert status == 0
        assert f"http://127.0.0.1:{port}/" in demo.stderr
    _, alive = psutil.wait_procs(parts, timeout=5)
    assert [part for part in alive if part.status() != psutil.STATUS_ZOMBIE] == []
    assert list(tmp_path.iterdir()) == []
