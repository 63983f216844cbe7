"""The news pages in Chromium."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from streamlink import Linker
from streamlink.database.connection import Database
from streamlink.database.sink import Sink
from tests.support.kb import make_kb
from tests.support.programs import serving

MARKUP = "<img src=x onerror=alert(1)>"
ODD_ID = f"https://news.example/a b?c=1%&d#{MARKUP}"
FIRM = f"Quillmarsh {MARKUP}"


def article(article_id, day, title, text, *names, **fields):
    spans = [[text.index(name), text.index(name) + len(name)] for name in names]
    published = f"2026-03-{day:02}"
    return dict(id=article_id, published=published, title=title, text=text, spans=spans, **fields)


def records(kb):
    weather = [
        article(f"day-{n}", n, f"Weather {n}", f"Paris had {n} showers.", "Paris")
        for n in range(1, 25)
    ]
    leads = ["🎉 Quillmarsh opens a shop in Lyon.", "Lyon queues for Quillmarsh books."]
    fields = {"url": "javascript:alert(1)"}
    shop = [
        article(ODD_ID, 25, f"Shop {MARKUP}", leads[0], "Quillmarsh", "Lyon", **fields),
        article("wide", 25, "W" * 200, leads[1], "Lyon", "Quillmarsh"),
        article("sale", 25, "Sale", "Quillmarsh sold out in Paris.", "Quillmarsh", "Paris"),
    ]
    with Linker.open(kb, include_text=True) as linker:
        yield from (each | {"story": each["id"]} for each in linker.link_many(weather))
        yield from (each | {"story": "shop"} for each in linker.link_many(shop))
        bare = article("bare", 2, "", "It snowed in Lyon.", "Lyon")
        yield linker.link(bare, include_text=False) | {"story": "bare"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    firm = {"title": FIRM, "aliases": ["Quillmarsh"], "kind": "company", "ticker": "QUIL"}
    entities = [{"title": "Paris"}, {"title": "Lyon"}, firm | {"description": f"Prints {MARKUP}"}]
    kb = make_kb(folder / "kb", [each | {"popularity": 5000} for each in entities])
    with Database(str(folder / "news.db")) as database:
        Sink(database).load(records(kb))
    with serving("serve", "--kb", kb, "--db", folder / "news.db") as client:
        yield str(client.base_url)


def panel(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading, exact=True))


def expect_heading(page, text):
    expect(page.locator("#view h2").first).to_contain_text(text)
    assert page.locator("main img, a[href^=javascript]").count() == 0


@pytest.mark.parametrize("width", [1400, 360])
def test_a_reader_goes_from_trending_through_every_page_and_back(page, url, width):
    def arrive(text):
        expect_heading(page, text)
        assert page.evaluate("() => document.documentElement.scrollWidth") == width

    page.set_viewport_size({"width": width, "height": 800})
    page.goto(url)
    arrive("Trending")
    expect(page.locator("#tabs a")).to_have_text(["Trending", "Stories", "Explain", "API"])
    expect(page.locator(".trend").first).to_contain_text("3 articles")
    page.locator(".trend h3 a").first.click()

    arrive(FIRM)
    expect(page.locator(".heading")).to_have_text(f"{FIRM}companyPrints {MARKUP}")
    expect(panel(page, "About")).to_contain_text("tickerQUIL")
    expect(panel(page, "Named with").locator("a")).to_have_text(["Lyon", "Paris"])
    expect(panel(page, "Articles").locator("mark")).to_have_text(["Quillmarsh"] * 3)
    panel(page, "Stories").locator("h3 a").click()

    expect(page.locator(".heading")).to_contain_text("Story · 3 articles · 25 Mar 2026")
    panel(page, "Articles").get_by_role("link", name="Shop").click()
    expect(page.locator(".annotated .mention")).to_have_text(["Quillmarsh", "Lyon"])
    page.reload()
    page.locator(".annotated .mention").first.click()
    expect(page.locator(".card")).to_contain_text(f"Prints {MARKUP}")
    expect(page.locator(".card input")).to_have_count(0)
    arrive(f"Shop {MARKUP}")

    page.go_back()
    expect(page.locator(".heading")).to_contain_text("Story")
    page.go_back()
    arrive(FIRM)
    page.get_by_role("link", name="Stories", exact=True).click()
    arrive("Stories")
    expect(page.locator("#view article")).to_have_count(1)


def test_a_search_leads_to_an_entity_whose_days_and_pages_can_be_chosen(page, url):
    page.goto(url)
    page.fill("#query", "par")
    page.press("#query", "Enter")
    expect(page.locator("#view .item")).to_have_text([re.compile("Paris.*25 articles")])
    page.locator("#view h3 a").click()
    expect(panel(page, "About")).to_contain_text("1 – 25 Mar 2026")
    articles = panel(page, "Articles").locator("h3")
    expect(articles).to_have_count(20)
    page.get_by_role("button", name="Show more").click()
    expect(articles).to_have_count(25)
    page.get_by_role("link", name="3 Mar 2026 · 1 mention in 1 article").first.click()
    expect(articles).to_have_text(["Weather 3"])
    expect(panel(page, "Named with").locator("a")).to_have_count(0)
    page.get_by_role("link", name="Last week").click()
    expect(articles).to_have_count(7)
    expect(panel(page, "Named with").locator("a")).to_have_text([FIRM])


def test_back_returns_to_the_same_place_in_a_list(page, url):
    page.goto(f"{url}#/entity/enwiki:Paris")
    page.get_by_role("button", name="Show more").click()
    (link := page.get_by_role("link", name="Weather 3")).click()
    expect_heading(page, "Weather 3")
    page.go_back()
    expect(link).to_be_in_viewport()


def test_an_article_without_text_shows_its_names(page, url):
    page.goto(f"{url}#/article/bare")
    expect(page.locator(".annotated .mention")).to_have_text(["Lyon"])
    expect(page.locator(".annotated")).to_contain_text("--include-text")


def test_a_wrong_address_says_what_is_wrong(page, url):
    for address, cause in {
        f"entity/{quote(MARKUP)}": "No entity has this id",
        "constructor": "no page at this address",
        "article/100%": "No article has this id",
        "review": "serve --edit",
    }.items():
        page.goto(f"{url}#/{address}")
        expect(page.locator("#view .problem")).to_contain_text(cause)


def test_without_edit_nothing_can_be_decided(page, url):
    decision = {"action": "correct", "article": "sale", "words": "Paris", "drop": True}
    assert page.request.post(f"{url}/decisions", data=decision).status == 404
