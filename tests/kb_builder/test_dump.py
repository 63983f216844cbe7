import bz2
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.dump import page_props
from kb_builder.dump.compression import BadDump
from kb_builder.dump.files import find_dump
from kb_builder.dump.pages import page_blocks, parse_pages
from streamlink.values.errors import StreamlinkError
from tests.support.kb import PAGES, dump_xml, page_props_sql, page_xml, write_dump

XML = dump_xml()


def titles(file):
    return [page.title for block, _ in page_blocks(file) for page in parse_pages(block)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xml", XML),
        ("windows.xml", b"\xef\xbb\xbf" + XML.replace(b"\n", b"\r\n")),
        ("a.xml.gz", gzip.compress(XML)),
        ("a.xml.bz2", bz2.compress(XML)),
        ("multistream1.xml-p1p9.bz2", bz2.compress(XML[:900]) + bz2.compress(XML[900:])),
    ],
)
def test_every_packing_gives_the_same_pages(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    [shard] = find_dump([tmp_path]).shards
    assert titles(shard) == list(PAGES)


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 4]) + data[middle + 1 :]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("cut.xml", XML[:-200]),
        ("cut-between-pages.xml", XML[: XML.rindex(b"</page>") + 7]),
        ("cut.xml.gz", gzip.compress(XML)[:-100]),
        ("cut.xml.bz2", bz2.compress(XML)[:-100]),
        ("cut-between-streams.xml.bz2", bz2.compress(XML[:900])),
        ("flipped.xml.gz", flipped(gzip.compress(XML))),
        ("flipped.xml.bz2", flipped(bz2.compress(XML))),
        ("empty.xml", b""),
        ("empty.xml.bz2", b""),
        ("error-page.xml.bz2", b"<html>Too many requests</html>"),
    ],
)
@pytest.mark.parametrize("threads", [1, 2])
def test_a_damaged_file_is_named(tmp_path, name, data, threads):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadDump, match=name):
        list(page_blocks(tmp_path / name, threads))


def test_a_page_gives_its_own_id_and_its_last_main_text():
    block = b"""<page><title>A &amp; B</title><ns>0</ns><id>5</id>
      <revision><id>6</id><text>old</text></revision>
      <revision><id>7</id><contributor><id>8</id></contributor><model>wikitext</model>
        <text bytes="3" sha1="x" xml:space="preserve">&lt;b&gt;&amp;lt;</text>
        <content><model>json</model><text>slot</text></content></revision></page>
      <page><title>None</title><ns>0</ns><id>9</id></page>
      <page><title>Gone</title><ns>0</ns><id>10</id><revision><text deleted="" /></revision></page>
      <page><title>Q1</title><ns>0</ns><id>11</id>
        <revision><model>wikibase-item</model><text>{}</text></revision></page>"""
    pages = [(page.title, page.id, page.text) for page in parse_pages(block)]
    assert pages == [("A & B", 5, "<b>&lt;"), ("None", 9, ""), ("Gone", 10, "")]


@given(st.text(st.sampled_from("<>&\"';/lt#a é\n")), st.text(st.sampled_from("A&\"'é"), min_size=1))
def test_text_survives_xml_escaping(text, title):
    [page] = parse_pages(page_xml(1, title, text).encode())
    assert (page.title, page.text) == (title, text)


def test_shards_are_found_in_subfolders_and_sorted_by_page_number(tmp_path):
    for name in ("b/enwiki-2026-10-01-p10p20.xml", "a/enwiki-2026-10-01-p9p9.xml"):
        write_dump(tmp_path / name)
    (tmp_path / "enwiki-index.txt.bz2").touch()
    dump = find_dump([tmp_path])
    assert [shard.name[18:] for shard in dump.shards] == ["p9p9.xml", "p10p20.xml"]
    assert dump.name == "enwiki-20261001"


def test_shards_of_two_wikis_are_refused(tmp_path):
    write_dump(tmp_path / "a.xml")
    (tmp_path / "b.xml").write_bytes(XML.replace(b"enwiki", b"itwiki"))
    with pytest.raises(StreamlinkError, match="several wikis: enwiki, itwiki"):
        find_dump([tmp_path])


values = st.lists(st.sampled_from(["'", "\\", "),(", "(7,'disambiguation','", "é", "\n", "n"]))
names = st.sampled_from([page_props.QID, page_props.DESCRIPTION, "page_image"])


@given(st.lists(st.tuples(st.integers(1, 10**9), names, values.map("".join))))
def test_sql_rows_survive_escaping(rows):
    wanted = [row for row in rows if row[1] != "page_image"]
    assert list(page_props.parse_rows(page_props_sql(rows))) == wanted


@given(st.binary(max_size=30), st.integers(0, 60))
def test_sql_damage_costs_no_earlier_row(noise, place):
    damaged = page_props_sql([(2, page_props.DESCRIPTION, "x")])
    sql = page_props_sql([(1, page_props.QID, "Q1")]) + damaged[:place] + noise + damaged[place:]
    assert next(page_props.parse_rows(sql)) == (1, page_props.QID, "Q1")


def test_sql_with_a_row_a_line_and_bad_bytes(tmp_path):
    file = tmp_path / "page_props.sql"
    file.write_bytes(
        b"INSERT INTO `page_props` VALUES\n(1,'defaultsort','\xff',NULL),\n"
        b"(1,'wikibase_item','Q1',1.5),\n(2,'disambiguation','',NULL);\n-- Dump completed\n"
    )
    assert list(page_props.read_page_props(file)) == [
        (1, "wikibase_item", "Q1"),
        (2, "disambiguation", ""),
    ]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (b"INSERT INTO `page_props` VALUES (1,'wikibase_item','Q", "truncated"),
        (b"INSERT INTO `pagelinks` VALUES (1,0,2);", "not an SQL dump of the page_props"),
    ],
)
def test_a_bad_sql_file_is_refused(tmp_path, sql, cause):
    (tmp_path / "page_props.sql").write_bytes(sql)
    with pytest.raises(BadDump, match=cause):
        list(page_props.read_page_props(tmp_path / "page_props.sql"))
