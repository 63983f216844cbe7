"""NewsML-G2 and NITF. The samples are model-written."""

from base64 import b64encode

import pytest

from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import read_message
from streamlink.values.revision import admit
from tests.support.reading import read_clean, read_file

TEXT = "Angela Merkel met Barack Obama in Berlin.\n\nThey spoke about trade."
PARAGRAPHS = (
    "<p>Angela Merkel met <b>Barack Obama</b>\n in Berlin.</p><p>They spoke about trade.</p>"
)
XHTML = f"""<inlineXML><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head>
<body><header><ul><li>Politics</li></ul></header><h1>Talks</h1>{PARAGRAPHS}</body></html></inlineXML>"""
FUTURE = "2999-01-01T00:00:00Z"


def nitf(docdata="", attributes="", body=PARAGRAPHS):
    return f"""<nitf><head><title>SLUG</title><docdata {attributes}><doc-id id-string="n1"/>
    {docdata}</docdata></head><body><body.head><hedline><hl1>Talks</hl1></hedline>
    <byline>By Ann Lee</byline></body.head><body.content><note><p>Not for print</p></note>
    <media><media-caption>A photo</media-caption></media>{body}</body.content></body></nitf>"""


def item(meta="", content=XHTML, attributes='version="2"', about="<headline>Talks</headline>"):
    return f"""<newsItem xmlns="http://iptc.org/std/nar/2006-10-01/" guid="urn:a" {attributes}>
    <itemMeta>{meta}</itemMeta><contentMeta>{about}</contentMeta>
    <contentSet>{content}</contentSet></newsItem>"""


def one(xml):
    [read] = read_message(xml if isinstance(xml, bytes) else xml.encode())
    return read


@pytest.mark.parametrize(
    "content",
    [
        XHTML,
        f"<inlineXML>{nitf()}</inlineXML>",
        f'<inlineData contenttype="text/plain">\n{TEXT}\n</inlineData>',
        f'<inlineData contenttype="text/html"><![CDATA[{PARAGRAPHS}]]></inlineData>',
        f'<inlineData contenttype="image/png" encoding="enc:base64">{"A" * 99}</inlineData>{XHTML}',
        '<inlineData contenttype="text/html" encoding="enc:base64">'
        f"{b64encode(PARAGRAPHS.encode()).decode()}</inlineData>",
    ],
    ids=range(6),
)
def test_a_news_item_gives_its_fields_whatever_its_content_is_in(content):
    meta = """<versionCreated>2026-03-03T10:00:00Z</versionCreated>
    <firstCreated> 2026-03-02T10:15:00+01:00 </firstCreated><pubStatus qcode="stat:usable"/>"""
    article = one(item(meta, content, 'version="2" xml:lang="en-GB"'))
    assert (article.id, article.title, article.text) == ("urn:a", "Talks", TEXT)
    assert (article.published, article.language) == ("2026-03-02T09:15:00Z", "en-GB")
    assert article.revision.version == "2"


def test_a_message_gives_each_item_and_refuses_only_those_without_text(tmp_path):
    picture = '<itemClass qcode="ninat:picture"/>'
    items = [item(picture, "", about=about) for about in ("", "<description>Oslo</description>")]
    xml = f"<newsMessage><itemSet><packageItem/>{item()}{''.join(items)}</itemSet></newsMessage>"
    articles, [rejected] = read_file(tmp_path, "a.xml", xml)
    assert [article.text for article in articles] == [TEXT, "Oslo"]
    assert str(rejected).endswith("item 2: this NewsML-G2 picture item has no text")
    assert "no NewsML-G2 newsItem" in one("<packageItem guid='p'></packageItem>").reason


def test_nitf_gives_its_fields_without_notes_or_captions(tmp_path):
    xml = nitf('<date.issue norm="20260302T101500+0100"/><date.release norm="20260302T101500"/>')
    for name in ("a.xml", "a.html", "a.txt"):
        [article] = read_clean(tmp_path, name, xml)
        assert (article.id, article.title, article.text) == ("n1", "Talks", TEXT)
        assert article.published == "2026-03-02T09:15:00Z"


def test_nitf_that_is_written_loosely_is_read():
    loose = "<nitf><body><hl1>Talks</hl1><P>AT&T met Zo&euml; &lt;Acme&gt;.</P></body></nitf>"
    assert (one(loose).title, one(loose).text) == ("Talks", "AT&T met Zoë <Acme>.")
    latin = '<?xml version="1.0" encoding="iso-8859-1"?>' + nitf(body="<p>O’Zoë</p>")
    assert one(latin.encode("cp1252")).text == "O’Zoë"
    assert "damaged" in one(nitf()[:-9]).reason


@pytest.mark.parametrize(
    ("xml", "until"),
    [
        (item(f"<embargoed>{FUTURE}</embargoed>"), FUTURE),
        (item("<embargoed/>"), None),
        (item('<pubStatus qcode="stat:withheld"/>'), None),
        (item("", f"<inlineXML>{nitf('''<date.release norm='29990101'/>''')}</inlineXML>"), FUTURE),
        (nitf('<date.release norm="29990101T000000Z"/>'), FUTURE),
        (nitf('<date.release norm="soon"/>'), None),
        (nitf("", 'management-status="Embargoed"'), None),
        (nitf("", 'management-status="withheld"'), None),
    ],
    ids=range(8),
)
def test_an_item_that_is_held_back_is_refused(xml, until):
    held = one(xml)
    assert (held.embargoed, held.until, held.notice.text) == (True, until, "")
    assert held.notice.revision.retracts == ("withheld" in xml)


def test_an_embargo_ends():
    assert one(item("<embargoed>2020-01-01T00:00:00Z</embargoed>")).text == TEXT
    assert one(nitf('<date.release norm="20200101"/>', 'management-status="embargoed"')).text


@pytest.mark.parametrize(
    "xml",
    [
        item('<pubStatus qcode="stat:canceled"/>', "", about=""),
        item('<pubStatus uri="http://cv.iptc.org/newscodes/pubstatusg2/canceled"/>'),
        nitf("", 'management-status="canceled"'),
    ],
    ids=range(3),
)
def test_a_cancellation_is_a_withdrawal(xml):
    assert (one(xml).withdrawn, one(xml).text) == (True, "")


def test_nitf_can_cancel_an_earlier_document():
    xml = nitf("", 'management-doc-idref="n0" management-idref-status="canceled"')
    read = [(article.id, article.withdrawn) for article in read_message(xml.encode())]
    assert read == [("n1", False), ("n0", True)]


@pytest.mark.parametrize(
    "write",
    [
        lambda n: item(attributes=f'version="{n}"'),
        lambda n: item(f"<versionCreated>2026-03-{n:02}T00:00:00Z</versionCreated>", attributes=""),
        lambda n: nitf(f'<date.issue norm="202603{n:02}T000000Z"/>'),
        lambda n: nitf(f'<du-key key="talks" version="{n}"/>'),
    ],
)
def test_an_older_version_that_arrives_late_is_outdated(write):
    older, newer = one(write(9)).revision, one(write(10)).revision
    assert admit((older,), newer) and not admit((newer,), older)


def test_no_entity_is_expanded_and_no_dtd_is_read(tmp_path):
    (tmp_path / "a.dtd").write_text('<!ENTITY place "Lima">')
    (tmp_path / "a.txt").write_text("Lima")
    body = nitf(body="<p>In &place;</p>")
    assert one(f'<!DOCTYPE nitf SYSTEM "{tmp_path}/a.dtd">{body}').text == "In &place;"
    for value in ('"Lima"', f'SYSTEM "{tmp_path}/a.txt"'):
        assert "never expanded" in one(f"<!DOCTYPE nitf [<!ENTITY place {value}>]>{body}").reason


@pytest.mark.parametrize("role", ["", 'role="hlrole:main"'])
def test_a_kicker_is_not_the_headline(role):
    about = f'<headline role="hlrole:kicker">Trade</headline><headline {role}>Talks</headline>'
    assert one(item(about=about)).title == "Talks"


def test_text_that_is_not_in_the_base64_that_it_claims_is_refused():
    content = '<inlineData contenttype="text/plain" encoding="enc:base64">Zoë</inlineData>'
    assert "base64" in one(item(content=content)).reason


@pytest.mark.parametrize(
    ("end", "guid", "is_held"),
    [(FUTURE, "urn:a", True), (FUTURE, "urn:b", False), ("2020-01-01", "urn:a", False)],
)
def test_the_embargo_of_a_package_holds_the_items_that_it_refers_to(end, guid, is_held):
    package = f"""<packageItem><itemMeta><embargoed>{end}</embargoed></itemMeta>
    <groupSet><group><itemRef residref="{guid}"/></group></groupSet></packageItem>"""
    read = one(f"<newsMessage><itemSet>{package}{item()}</itemSet></newsMessage>")
    assert (read.until == FUTURE) if is_held else (read.text == TEXT)


def test_the_end_of_a_packages_embargo_does_not_end_an_items_own():
    package = f"""<packageItem><itemMeta><embargoed>{FUTURE}</embargoed></itemMeta>
    <groupSet><group><itemRef residref="urn:a"/></group></groupSet></packageItem>"""
    xml = f"<newsMessage><itemSet>{package}{item('<embargoed/>')}</itemSet></newsMessage>"
    [held] = read_message(xml.encode(), options=ReadOptions(clock=lambda: 4e10))
    assert (held.embargoed, held.until) == (True, None)


@pytest.mark.parametrize("xml", [item(), nitf()], ids=["newsml", "nitf"])
def test_utf_16_is_read_as_the_xml_declares(xml):
    assert one(f'<?xml version="1.0" encoding="UTF-16"?>{xml}'.encode("utf-16")).text == TEXT


@pytest.mark.parametrize("xml", [item(), nitf()], ids=["newsml", "nitf"])
def test_a_line_above_the_xml_does_not_make_it_prose(xml):
    assert "damaged" in one(f'From the Wire Desk\n<?xml version="1.0"?>{xml}').reason
