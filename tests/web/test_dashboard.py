"""The dashboard in Chromium."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.kb import make_kb
from tests.support.programs import serving, user_environment
from tests.support.stream.kafka import as_record, produce, unique_topics
from tests.support.stream.workers import Group

MARKUP = "<img src=x onerror=alert(1)>"
TITLE = "Quillmarsh <b>Press</b>"


@pytest.fixture(scope="module")
def live(broker, tmp_path_factory):
    """A group of one worker, and the address of its dashboard."""
    folder = tmp_path_factory.mktemp("live")
    entities = [{"title": "Paris"}, {"title": TITLE, "aliases": ["Quillmarsh"]}]
    kb = make_kb(folder / "kb", [entity | {"popularity": 5000} for entity in entities])
    with Group(broker, unique_topics(), folder) as group:
        group.environment["STREAMLINK_KB"] = str(kb)
        group.start()
        with serving("serve", environment=group.environment) as client:
            group.workers[0].wait_ready()
            yield group, str(client.base_url)


def send(group, *records):
    with ThreadPoolExecutor() as other_thread:  # this one has Playwright's event loop
        other_thread.submit(produce, group.broker, group.topics.input, records).result()


def with_spans(article_id, text, *names, **fields):
    spans = [[text.index(name), text.index(name) + len(name)] for name in names]
    return as_record({"id": article_id, "text": text, "spans": spans, **fields})


def test_highlights_are_right_after_an_emoji(page, live):
    group, url = live
    text = "Cheers 🎉👩‍👩‍👧 rang out in Paris 🇫🇷 as Ysolde Varnek spoke."
    send(group, with_spans("emoji", text, "Paris", "Ysolde Varnek"))
    page.goto(url)
    article = page.locator("#feed article", has_text="emoji")
    expect(article.locator(".passage")).to_have_text(text)
    expect(article.locator(".mention")).to_have_text(["Paris", "Ysolde Varnek"])
    expect(article.locator(".mention.nil")).to_have_attribute("title", re.compile("NIL-"))

    page.fill("#text", "🎉🎉 The mayor flew to Paris on Monday.")
    page.get_by_role("button", name="Link", exact=True).click()
    expect(page.locator("#linked .mention")).to_have_text(["Paris"])


def test_markup_stays_text_wherever_it_is_shown(page, live):
    group, url = live
    name, text = f"Zed {MARKUP}", f"<b>Bold</b> Zed {MARKUP} met Quillmarsh."
    fields = {"title": f"Title {MARKUP}", "url": "javascript:alert(1)"}
    bad = {"key": MARKUP.encode(), "value": b'{"no article": 1}'}
    send(group, with_spans(f"id {MARKUP}", text, name, "Quillmarsh", **fields), bad)
    page.goto(url)
    article = page.locator("#feed article", has_text=f"id {MARKUP}")
    expect(article.locator(".passage")).to_have_text([fields["title"], text])
    emerging = page.locator("#clusters article", has=page.locator("h3", has_text=name))
    expect(emerging.locator("li")).to_have_text([fields["title"]])
    expect(page.locator("#dead-letters")).to_contain_text(MARKUP)
    expect(page.locator("#dead")).to_have_text("1")

    pasted = f"{MARKUP} It was bought by Quillmarsh on Monday."
    page.fill("#text", pasted)
    page.press("#text", "Control+Enter")
    expect(page.locator("#linked .passage")).to_have_text(pasted)
    page.locator("#linked button", has_text="Quillmarsh").click()
    expect(page.locator("#reasons")).to_contain_text(TITLE)
    assert (
        page.locator(
            "main img, #feed b, #reasons h3 b, #reasons span b, a[href^=javascript]"
        ).count()
        == 0
    )


def test_an_embargoed_article_is_listed_without_its_text(page, live):
    group, url = live
    send(group, as_record({"id": "e", "text": "Secret results.", "embargoed": "2999-01-01"}))
    page.goto(url)
    expect(page.locator("#dead-letters article", has_text="embargoed")).to_contain_text("2999")
    assert "Secret" not in page.content()


def test_a_correction_replaces_its_article_and_a_withdrawal_removes_it(page, live):
    group, url = live
    page.goto(url)
    article = page.locator("#feed article", has_text="changing")
    for text in ("Ten people came.", "Twelve people came."):
        send(group, as_record({"id": "changing", "text": text}))
        expect(article.locator(".passage")).to_have_text([text])
    page.get_by_role("button", name="Pause").click()
    send(group, {"key": b"changing", "value": None})
    with page.expect_response(lambda answer: "changing" not in answer.text()):
        pass
    expect(article).to_have_count(1)
    page.get_by_role("button", name="Resume").click()
    expect(article).to_have_count(0)


def test_lag_rises_when_the_workers_stop_and_falls_when_they_return(page, live):
    group, url = live
    page.goto(url)
    expect(page.locator("#health")).to_have_text("Keeping up")
    expect(page.locator("#partitions tbody th")).to_contain_text(
        [str(group.workers[0].process.pid)]
    )

    assert group.workers[0].stop() == 0
    expect(page.locator("#health")).to_have_text("No workers")
    long_ago = int(1000 * (time.time() - 3000))
    for start in (0, 20):
        articles = [{"id": f"n{n}", "text": "It rained."} for n in range(start, start + 20)]
        send(group, *(as_record(article, timestamp_ms=long_ago) for article in articles))
        expect(page.locator("#lag")).to_have_text(str(start + 20))
    expect(page.locator("#age")).to_have_text(re.compile(r"5\d min"))
    expect(page.locator("#partitions tbody th")).to_have_text(["no worker"])

    group.start()
    expect(page.locator("#lag")).to_have_text("0")
    expect(page.locator("#health")).to_have_text("Keeping up")
    points = page.locator("#lag-chart polyline").get_attribute("points").split()
    heights = [-float(point.split(",")[1]) for point in points]
    assert heights[0] < max(heights) > heights[-1]
    expect(page.locator("#rate")).not_to_have_text("0")


def test_a_phone_does_not_scroll_sideways(page, live):
    group, url = live
    send(group, as_record({"id": "wide" * 100, "title": "W" * 300, "text": "It rained."}))
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url)
    expect(page.locator("#feed")).to_contain_text("widewide")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360


def test_without_a_broker_the_box_works_once_the_token_is_given(page):
    environment = user_environment(STREAMLINK_TOKEN="sesame")
    with serving("serve", "--kb", "starter", environment=environment) as client:
        page.goto(str(client.base_url))
        page.fill("#token", "wrong")
        page.press("#token", "Enter")
        expect(page.locator("#problem")).to_have_text("That token was refused.")
        page.fill("#token", "sesame")
        page.press("#token", "Enter")
        page.fill("#text", "The president of Georgia spoke in Tbilisi.")
        page.press("#text", "Control+Enter")
        expect(page.locator("#reasons h3")).to_have_text("Georgia → Georgia (country)")
        expect(page.locator("#reasons")).to_contain_text("Georgia (U.S. state)")
        expect(page.locator("#reasons .features li").first).to_be_visible()
        expect(page.locator("#group")).to_be_hidden()
    expect(page.locator("#health")).to_have_text("Offline")


def test_the_demo_shows_a_feed_and_clusters_with_no_broker(page):
    with serving("demo", "--serve", "--pause", 0) as client:
        page.goto(str(client.base_url))
        expect(page.locator("#feed article")).to_have_count(20)
        emerging = page.locator("#clusters article", has_text="Zentrovia Labs").first
        expect(emerging).to_contain_text(re.compile(r"\d articles"))
        expect(emerging.locator("li").first).not_to_have_text(re.compile("^demo-"))
