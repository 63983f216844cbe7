"""Whole web pages. They are model-written."""

import pytest

from streamlink.articles.files import read_articles
from tests.support.reading import read_clean, read_file

TIME = "2026-03-02T09:15:00Z"
STORY = "Zoë Quenell’s union met the port’s owners in São Paulo on Monday, and spoke for hours."


def page(head="", story=STORY, language="en"):
    return f"""<!doctype html><html lang="{language}"><head>{head}
      <meta property="og:title" content="Dockers meet owners | Harbour News"></head>
      <body><nav><a href="/w">World</a> <a href="/s">Sport</a></nav>
      <article><h1>Dockers meet owners</h1><p>{story}</p></article>
      <div id="comments"><p>Bruno Tarhouni wrote: I do not believe a word of this story.</p></div>
      <footer>Privacy Policy</footer></body></html>"""


def test_a_page_gives_its_article_and_headline_alone(tmp_path):
    head = '<link rel="canonical" href="https://example.com/a">'
    (article,) = read_clean(tmp_path, "a.html", page(head, language="de"))
    assert (article.title, article.text) == ("Dockers meet owners", STORY)
    assert (article.url, article.published) == ("https://example.com/a", None)
    assert article.language in (None, "en")


@pytest.mark.parametrize(
    ("head", "published"),
    [
        ('<meta property="article:published_time" content="2026-03-02T04:15:00-05:00">', TIME),
        (f'<script type="application/ld+json">{{"datePublished": "{TIME}"}}</script>', TIME),
        ('<meta name="date" content="2026-03-02">', "2026-03-02T00:00:00Z"),
    ],
)
def test_the_date_in_the_metadata_is_read(tmp_path, head, published):
    assert read_clean(tmp_path, "a.html", page(head))[0].published == published


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-8"])
def test_the_declared_encoding_counts_wherever_it_stands_unless_the_page_is_utf8(
    tmp_path, saved_as
):
    head = f"<script>{'var a = 1;' * 500}</script><meta charset='iso-8859-1'>"
    assert read_clean(tmp_path, "a.html", page(head).encode(saved_as))[0].text == STORY


def test_a_page_in_an_undeclared_encoding_or_with_no_article_is_refused(tmp_path):
    assert "--encoding" in read_file(tmp_path, "a.html", page().encode("cp1252"))[1][0].reason
    assert "no article" in read_file(tmp_path, "a.html", "<html><body></body></html>")[1][0].reason


def test_jobs_give_the_same_articles_in_the_same_order(tmp_path):
    for number in range(40):
        saved = page(story=f"{number}. {STORY}").encode("cp1252" if number == 30 else "utf-8")
        (tmp_path / f"{number}.html").write_bytes(saved)
    (tmp_path / "35.txt").write_text("Not a page.")
    alone = list(read_articles([tmp_path]))
    assert (len(alone), list(read_articles([tmp_path], jobs=2))) == (41, alone)


def test_an_empty_file_is_no_article(tmp_path):
    assert read_file(tmp_path, "a.html", "\n") == ([], [])
