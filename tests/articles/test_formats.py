"""The formats of news services. The samples are model-written."""

import json

import pytest

from streamlink.articles.parse import read_message, to_article
from streamlink.articles.records.markup import html_to_text
from tests.support.reading import read_clean, read_file

TIME = "2026-03-02T09:15:00Z"
RSS = """<?xml version="1.0" encoding="ISO-8859-1"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<language>en-gb</language>
<item><title>Undated flash from &lt;Hughes Capital Corp&gt;</title></item>
<item><guid>new</guid><title>AT&amp;T in Zürich</title><link>https://example.com/2</link>
  <pubDate>Mon, 02 Mar 2026 08:00:00 -0500</pubDate><description>Teaser</description>
  <content:encoded><![CDATA[<p>AT&amp;T</p><p>grew</p>]]></content:encoded></item>
<item><link>https://example.com/1</link><pubDate>Mon, 02 Mar 2026 09:15:00 GMT</pubDate>
  <description>&amp;lt;p&amp;gt;Escaped twice&amp;lt;/p&amp;gt;</description></item>
</channel></rss>"""


def feed_of(items):
    return f"<rss version='2.0'><channel>{items}</channel></rss>"


@pytest.mark.parametrize(
    "item",
    [
        {"headline": "H", "body_text": "AT&T", "body_xhtml": "<p>x</p>", "firstcreated": TIME},
        {"headline": "H", "body_html5": "<p>AT&amp;T</p>", "versioncreated": TIME},
        {
            "headlines": [{"role": "sub", "value": "Longer"}, {"role": "main", "value": "H"}],
            "bodies": [{"contenttype": "text/html", "value": "<p>AT&amp;T</p>"}],
            "versioncreated": TIME,
        },
        {
            "title": "slug",
            "headlines": [{"value": "<b>H</b>", "contentType": "text/html"}],
            "descriptions": [
                {"role": "credit", "value": "Agency"},
                {"role": "caption", "value": "AT&T"},
            ],
            "firstCreated": TIME,
            "versionCreated": "2026-03-03T00:00:00Z",
        },
    ],
)
def test_ninjs_of_each_generation(item):
    article = to_article({"uri": "urn:a", "version": "10", **item})
    assert (article.id, article.revision.label, article.published) == ("urn:a", "10", TIME)
    assert (article.title, article.text, article.extracted) == ("H", "AT&T", True)


def test_ninjs_statuses(tmp_path):
    items = [
        {"uri": "a", "type": "picture", "pubstatus": "canceled", "version": "2"},
        {"uri": "b", "type": "picture"},
        {"uri": "c", "headline": "Secret", "embargoedUntil": "2999-01-01T00:00:00Z"},
        {"uri": "d", "headline": "Flash"},
    ]
    lines = "\n".join(map(json.dumps, items))
    (withdrawn, flash), (picture, embargoed) = read_file(tmp_path, "wire.jsonl", lines)
    assert (withdrawn.id, withdrawn.revision.label, withdrawn.withdrawn) == ("a", "2", True)
    assert (flash.title, flash.text) == ("Flash", "")
    assert str(picture).endswith("wire.jsonl, line 2: this ninjs picture item has no text")
    assert (embargoed.embargoed, embargoed.until) == (True, "2999-01-01T00:00:00Z")


def test_newsapi_response_is_read_in_time_order_without_its_cut_marks(tmp_path):
    item = {"title": "T", "urlToImage": None, "description": "Lead.", "content": None}
    newer = {**item, "url": "u2", "publishedAt": "2026-03-03T00:00:00Z"}
    older = {**item, "url": "u1", "publishedAt": TIME, "content": "<li>Met Oba… [+172 chars]"}
    response = json.dumps({"status": "ok", "articles": [newer, older]})
    articles = read_clean(tmp_path, "top.json", response)
    assert [(a.id, a.text) for a in articles] == [("u1", "Lead.\n\nMet"), ("u2", "Lead.")]


def test_error_response_of_a_service_is_reported(tmp_path):
    _, (rejected,) = read_file(tmp_path, "a.json", '{"status": "error", "message": "Bad key"}')
    assert "Bad key" in rejected.reason


def test_news_please():
    record = {
        "maintext": "A",
        "description": "D",
        "url": "u",
        "date_publish": "2026-03-02 09:15:00",
    }
    article = to_article({**record, "date_modify": None})
    assert (article.id, article.text, article.published) == ("u", "A", TIME)


def test_rss_is_read_in_time_order(tmp_path):
    older, newer, undated = read_clean(tmp_path, "feed", RSS.encode("latin-1"))
    assert (older.id, older.published, older.text) == (
        "https://example.com/1",
        TIME,
        "Escaped twice",
    )
    assert (newer.id, newer.title, newer.text) == ("new", "AT&T in Zürich", "AT&T\n\ngrew")
    assert (newer.language, newer.extracted, newer.revision.version) == ("en-gb", True, None)
    assert undated.title == "Undated flash from <Hughes Capital Corp>"


def test_atom(tmp_path):
    atom = f"""<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="de"><entry><id>urn:a</id>
      <title type="html">&lt;i&gt;T&lt;/i&gt;</title><updated>{TIME}</updated>
      <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">A <b>B</b></div></content>
    </entry></feed>"""
    (article,) = read_clean(tmp_path, "a.xml", atom)
    assert (article.id, article.revision.label, article.language) == ("urn:a", TIME, "de")
    assert (article.title, article.text) == ("T", "A B")


def test_items_that_share_a_link_stay_apart_and_a_bare_ampersand_is_text(tmp_path):
    items = "".join(
        f"<item><title>{t}</title><link>http://a.example/</link></item>" for t in ("A & B", "C")
    )
    first, second = read_clean(tmp_path, "a.rss", feed_of(items))
    assert first.title == "A & B"
    assert first.id != second.id


def test_feed_that_is_cut_short_gives_its_whole_items_and_says_so(tmp_path):
    articles, (rejected,) = read_file(
        tmp_path, "a.rss", RSS[: RSS.index("Escaped")].encode("latin-1")
    )
    assert len(articles) == 2
    assert "cut short" in rejected.reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_entities_are_never_fetched_or_expanded(tmp_path, encoding):
    (tmp_path / "private").write_text("Private")
    entities = f'<!ENTITY a SYSTEM "{(tmp_path / "private").as_uri()}"><!ENTITY b "&a;&a;">'
    prolog = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE rss [{entities}]>'
    feed = prolog + feed_of("<item><title>&b;</title></item>")
    articles, (rejected,) = read_file(tmp_path, "a.rss", feed.encode(encoding))
    assert articles == []
    assert "entities" in rejected.reason


@pytest.mark.parametrize(
    "content",
    ["<html><body>Bad Gateway</body></html>", "Not found", "<feed><story>A</story></feed>"],
)
def test_what_is_no_feed_is_refused(tmp_path, content):
    assert "not an RSS" in read_file(tmp_path, "a.rss", content)[1][0].reason


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("<description>AT&T, caf&eacute; &#xD83D;\x0b</description>", "AT&T, café \ufffd"),
        ("<description>A<br>B <img src=x></description><guid>C</guid>", "A\nB"),
        ("<description>&amp;lt;p>A&amp;lt;/p></description>", "A"),
        ("<description>A</description><image><description>B</description></image>", "A"),
        ("<description>A</description><media:description>B</media:description>", "A"),
        ("<content:encoded><![CDATA[AT&T <item>]]></content:encoded>", "AT&T"),
        ("<content:encoded>&lt;img src=x></content:encoded><description>A</description>", "A"),
    ],
)
def test_sloppy_item_is_read_and_spoils_no_other(tmp_path, item, text):
    feed = feed_of(f"<item>{item}</item><item><description>Next</description></item>")
    assert [article.text for article in read_clean(tmp_path, "a.rss", feed)] == [text, "Next"]


def test_refused_item_is_named_and_the_rest_goes_on(tmp_path):
    deep = f"<item><description>{'<b>' * 2000}</description></item>"
    items = deep + "<item/><item><title>T</title></item>"
    (article,), rejected = read_file(tmp_path, "a.rss", feed_of(items))
    assert article.title == "T"
    assert [rejection.origin[-6:] for rejection in rejected] == ["item 1", "item 2"]


def test_rss_1(tmp_path):
    feed = f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
      xmlns="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/">
      <item rdf:about="urn:a"><title>T</title><d:date>{TIME}</d:date>
        <d:creator>Ann</d:creator></item>
    </rdf:RDF>"""
    (article,) = read_clean(tmp_path, "a.rdf", feed, keep=("dc:creator",))
    assert (article.id, article.published, article.kept) == ("urn:a", TIME, {"dc:creator": "Ann"})


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("AT&amp;T&nbsp;&#128512; &copy AT&T 1 < 2", "AT&T\u00a0😀 © AT&T 1 < 2"),
        (
            "<h2>Paris</h2><p>Barack\r\n  <a href=x>Oba</a>ma<br> Rome",
            "Paris\n\nBarack Obama\nRome",
        ),
        (
            "<ul><li>Paris<li>Rome</ul><table><tr><td>Oslo<td>Bern</table>",
            "Paris\n\nRome\n\nOslo\tBern",
        ),
        ("A<script>if (a<b) B</script><style>C</style><!-- D --><p hidden>E</p>F", "A\n\nF"),
        ("<pre>A\nB</pre>", "A\nB"),
        ('<?xml version="1.0" encoding="latin-1"?><nitf><hl1>Zoë</hl1><p>B</p></nitf>', "Zoë\n\nB"),
        ("<div>" * 500 + "Deep", "Deep"),
        ("", ""),
    ],
    ids=range(8),
)
def test_html_becomes_the_text_that_a_reader_sees(html, text):
    assert html_to_text(html) == text


def test_items_that_share_a_guid_stay_apart(tmp_path):
    items = "".join(
        f"<item><guid>0</guid><link>https://example.com/{n}</link><title>T</title></item>"
        for n in (1, 2)
    )
    ids = [article.id for article in read_clean(tmp_path, "a.rss", feed_of(items))]
    assert ids == ["https://example.com/1", "https://example.com/2"]


@pytest.mark.parametrize(
    ("channel", "guid", "link", "expected"),
    [
        ("<link>http://example.org/</link>", "1", "https://u:p@WWW.example.com/a", "example.com:1"),
        ("<title>Wire</title><link>http://example.org:80/</link>", "1", "/a", "example.org:1"),
        ("<title>Wire</title>", "1", "", "Wire:1"),
        ("", "1", "", "1"),
        ("<title>Wire</title>", "tag:example.com,2026:1", "", "tag:example.com,2026:1"),
        ("<title>Wire</title>", "w1", "https://example.com/a", "w1"),
    ],
)
@pytest.mark.parametrize("attribute", ["", " isPermaLink='false'"])
def test_a_guid_that_is_a_number_is_its_sites(tmp_path, channel, attribute, guid, link, expected):
    item = f"<guid{attribute}>{guid}</guid><title>T</title>" + (link and f"<link>{link}</link>")
    [article] = read_clean(tmp_path, "a.rss", feed_of(f"{channel}<item>{item}</item>"))
    assert article.id == expected


def test_a_videos_description_is_its_text(tmp_path):
    feed = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/">
      <entry><title>T</title><media:group><media:description type="plain">A</media:description>
      </media:group></entry></feed>"""
    assert read_clean(tmp_path, "a.xml", feed)[0].text == "A"


def test_a_feeds_encoding_is_the_declared_one(tmp_path):
    def feed(encoding):
        return f'<?xml version="1.0" encoding="{encoding}"?>' + feed_of(
            "<item><title>O’Zoë</title></item>"
        )

    assert read_clean(tmp_path, "a.xml", feed("iso-8859-1").encode("cp1252"))[0].title == "O’Zoë"
    assert read_clean(tmp_path, "a.rss", feed("utf-16").encode("utf-16"))[0].title == "O’Zoë"
    undeclared = feed_of("<item><title>O’Zoë</title></item>").encode("cp1252")
    assert read_clean(tmp_path, "a.xml", undeclared)[0].title == "O’Zoë"
    assert "not utf-8" in read_file(tmp_path, "a.xml", feed("utf-8").encode("cp1252"))[1][0].reason


def test_wordpress():
    parts = {"title": {"rendered": "A&#8217;s"}, "content": {"rendered": "<p>B</p>"}}
    article = to_article({"id": 5, "date": "2026-03-02T10:15:00", "date_gmt": TIME[:-1], **parts})
    assert (article.title, article.text, article.published) == ("A’s", "B", TIME)


@pytest.mark.parametrize(
    ("served", "declared", "saved"),
    [
        ("ISO-8859-1", "utf-8", "utf-8"),
        ("", "ISO-8859-1", "utf-8"),
        ("utf-8", "windows-1252", "cp1252"),
        ("windows-1252", "utf-8", "cp1252"),
    ],
)
@pytest.mark.parametrize(
    "markup",
    [
        '<?xml version="1.0" encoding="{}"?>'
        + feed_of("<item><description>O’Zoë</description></item>"),
        '<p><meta charset="{}">O’Zoë</p>',
    ],
    ids=["feed", "html"],
)
def test_a_default_encoding_that_is_wrong_garbles_nothing(markup, served, declared, saved):
    data = markup.format(declared).encode(saved)
    assert read_message(data, content_type=f"text/html; charset={served}")[0].text == "O’Zoë"


@pytest.mark.parametrize(
    ("second", "keeps_id"),
    [
        ("<summary>Rain</summary>", True),
        ("<summary>Snow</summary>", False),
        (f"<summary>Snow</summary><updated>{TIME}</updated>", True),
    ],
)
def test_an_item_that_is_listed_twice_keeps_its_id(second, keeps_id):
    dated = "<updated>2026-01-01T00:00:00Z</updated>" if "updated" in second else ""
    bodies = (f"<summary>Rain</summary>{dated}", second)
    entries = "".join(f"<entry><id>urn:a</id><title>T</title>{body}</entry>" for body in bodies)
    ids = {article.id for article in read_message(f"<feed>{entries}</feed>".encode())}
    assert ids == {"urn:a"} if keeps_id else len(ids) == 2


def test_a_feed_below_a_servers_warning_is_still_a_feed():
    warning = "<br />\n<b>Warning</b>: Undefined variable<br />\n"
    [article] = read_message(
        f'{warning}<?xml version="1.0"?>{feed_of("<item><title>T</title></item>")}'.encode(),
        content_type="text/html",
    )
    assert (article.title, article.text) == ("T", "")
