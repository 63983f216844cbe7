"""The dashboard in Chromium."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.kb import make_kb
from tests.support.programs import serving, user_environment
from tests.support.stream.kafka import as_record, unique_topics
from tests.support.stream.workers import Group
from tests.web.helpers import send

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


def with_spans(article_id, text, *names, **fields):
    spans = [[text.index(name), text.index(name) + len(name)] for name in names]
    return as_record({"id": article_id, "text": text, "spans": spans, **fields})


def choose(page, name):
    page.keyboard.press("Escape")
    name.click()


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
    expect(emerging.locator("li summary")).to_have_text([fields["title"]])
    expect(emerging.locator("li .quotation")).to_have_text([text])
    expect(emerging.locator("li mark")).to_have_text([name])
    expect(page.locator("#dead-letters")).to_contain_text(MARKUP)
    expect(page.locator("#dead")).to_have_text("1")

    pasted = f"{MARKUP} It was bought by Quillmarsh on Monday."
    page.fill("#text", pasted)
    page.press("#text", "Control+Enter")
    expect(page.locator("#linked .passage")).to_have_text(pasted)
    choose(page, page.locator("#linked .mention", has_text="Quillmarsh"))
    expect(page.locator(".card .answers")).to_contain_text(TITLE)
    planted = "main img, #feed b, .card :is(h3, li > span, .reasons) b, a[href^=javascript]"
    assert page.locator(planted).count() == 0


def test_an_embargoed_article_is_listed_without_its_text(page, live):
    group, url = live
    send(group, as_record({"id": "e", "text": "Secret results.", "embargoed": "2999-01-01"}))
    page.goto(url)
    letter = page.locator("#dead-letters details", has_text="embargoed")
    expect(letter.locator("summary .payload")).to_have_text("e")
    letter.locator("summary").click()
    expect(letter.get_by_text("Until 1 Jan 2999.")).to_be_visible()
    expect(letter.get_by_text(group.topics.input)).to_be_visible()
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


def test_an_example_has_its_own_day_in_new_york_and_unfolds(browser, live):
    group, url = live
    text = "It rained all day. Mr. Odo Brindlewick sold umbrellas. Nobody came."
    fields = {"title": "Rain", "published": "2026-03-02"}
    send(group, with_spans("rain", text, "Odo Brindlewick", **fields))
    with browser.new_context(timezone_id="America/New_York") as context:
        (page := context.new_page()).goto(url)
        example = page.locator("#clusters li", has_text="Brindlewick")
        expect(example.locator("> p")).to_have_text(
            ["2 Mar 2026", "Mr. Odo Brindlewick sold umbrellas."]
        )
        example.get_by_text("Rain", exact=True).click()
        expect(example.get_by_text("Nobody came.")).to_be_visible()


def test_a_name_that_the_kb_gains_leaves_the_list_unless_it_is_paused(page, live, tmp_path):
    group, url = live
    text = "The kite maker Zentrovia Labs hired engineers to build solar kites."
    send(group, with_spans("kites", text, "Zentrovia Labs"))
    page.goto(url)
    emerging = page.locator("#clusters h3", has_text="Zentrovia Labs")
    expect(emerging).to_be_visible()
    page.get_by_role("button", name="Pause").click()
    (rows := tmp_path / "firms.csv").write_text(
        "title,type,description\nZentrovia Labs,ORG,Maker of solar kites\n"
    )
    assert group.run("kb", "add", rows).returncode == 0
    for _ in range(2):
        with page.expect_response(lambda answer: "Zentrovia" not in names_in(answer)):
            pass
    expect(emerging).to_have_count(1)
    page.get_by_role("button", name="Resume").click()
    expect(emerging).to_have_count(0)


def names_in(answer):
    return str([each["name"] for each in answer.json()["news"]["clusters"]])


def test_before_its_first_measurement_a_group_is_no_demo_and_an_outage_is_a_gap(page, live):
    changes = {"lag": None}

    def change(route):
        route.fulfill(json=route.fetch().json() | {"problem": None} | changes)

    page.route("**/overview*", change)
    page.goto(live[1])
    expect(page.locator("#news")).to_be_visible()
    expect(page.locator("#health")).to_have_text("Connecting")
    point = {"lag": 1, "arriving": 1, "linked": 1}
    changes = {"history": [point | {"time": t, "after_gap": t == 60} for t in (0, 1, 60, 61)]}
    expect(page.locator("#lag-chart polyline")).to_have_count(2)
    expect(page.locator("#lag-chart .gap")).to_have_count(1)
    page.unroute_all(behavior="ignoreErrors")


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
    runs = page.locator("#lag-chart polyline")
    points = runs.evaluate_all("all => all.map(each => each.getAttribute('points')).join(' ')")
    heights = [-float(point.split(",")[1]) for point in points.split()]
    assert heights[0] < max(heights) > heights[-1]
    expect(page.locator("#rate")).not_to_have_text("0")


def test_a_phone_does_not_scroll_sideways(page, live):
    group, url = live
    send(group, as_record({"id": "wide" * 100, "title": "W" * 300, "text": "It rained."}))
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url)
    expect(page.locator("#feed")).to_contain_text("widewide")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360


@pytest.fixture(scope="module")
def guarded():
    """A server with a token, and with no broker."""
    environment = user_environment(STREAMLINK_TOKEN="sesame")
    with serving("serve", "--kb", "starter", environment=environment) as client:
        yield str(client.base_url)


def sign_in(page, token):
    page.fill("#token", token)
    page.press("#token", "Enter")


def test_the_token_is_asked_for_until_it_is_right_and_after_signing_out(page, guarded):
    page.goto(guarded)
    sign_in(page, "wrong")
    expect(page.locator("#token-problem")).to_have_text("That token was refused.")
    sign_in(page, "ses’ame")
    expect(page.locator("#token-problem")).to_contain_text("ASCII")
    page.reload()
    sign_in(page, " “sesame”\u200b")
    page.get_by_role("link", name="API").click()
    expect(page.get_by_text("POST /link")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download openapi.json").click()
    assert '"openapi"' in download.value.path().read_text()
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("#sign-in")).to_be_visible()
    assert "POST /link" not in page.content()
    assert page.evaluate("() => sessionStorage.length") == 0


@pytest.mark.parametrize("width", [1400, 360])
def test_a_link_is_explained_in_sentences_beside_its_name(page, guarded, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(guarded)
    sign_in(page, "sesame")
    page.fill("#text", "Rain fell.\n" * 200 + "He flew from Atlanta to Tbilisi, Georgia.")
    page.press("#text", "Control+Enter")
    name, card = page.locator("#linked .mention", has_text="Georgia"), page.locator(".card")
    expect(name).to_be_visible()
    expect(card).to_have_count(int(width > 980))  # unasked, it would cover a narrow text
    choose(page, name)
    expect(card.locator("h3")).to_have_text("Georgia → Georgia (country)")
    expect(card.locator("h4").first).to_have_text("Why not Georgia (U.S. state)")
    expect(card.locator(".reasons li").first).to_have_text(re.compile(r"^[^_]*Georgia[^_]*\.$"))
    rival = card.locator(".answers li", has_text="Georgia (U.S. state)")
    expect(rival.locator("a")).to_have_attribute("href", re.compile("wikipedia.org"))
    expect(rival.locator("p")).not_to_be_empty()
    assert sum(int(each[:-1]) for each in card.locator(".answers b").all_inner_texts()) == 100
    expect(name).to_be_in_viewport()
    assert abs(card.bounding_box()["y"] - name.bounding_box()["y"]) < 40
    assert page.evaluate("() => document.documentElement.scrollWidth") == width


def test_the_demo_has_a_feed_news_pages_and_review_with_no_broker(page):
    with serving("demo", "--serve", "--pause", 0) as client:
        page.goto(str(client.base_url))
        expect(page.locator("#feed article")).to_have_count(20)
        emerging = page.locator("#clusters article", has_text="Tamsin Orvelle").first
        expect(emerging).to_contain_text(re.compile(r"\d articles"))
        expect(emerging.locator("li").first).not_to_have_text(re.compile("^demo-"))
        emerging.get_by_role("link", name="Tamsin Orvelle").click()
        page.get_by_role("button", name="Promote").click()
        page.locator("#notice").get_by_role("link", name="Tamsin Orvelle").click()
        expect(page.locator(".heading h2")).to_have_text("Tamsin Orvelleperson")
        page.get_by_role("link", name="Trending").click()
        expect(page.locator(".trend").first).to_be_visible()
    expect(page.locator("#health")).to_have_text("Offline")
