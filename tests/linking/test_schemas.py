"""The published schemas are current and documented, and what the product writes fits them."""

import json
from pathlib import Path

import msgspec
import pytest
from aiokafka.structs import ConsumerRecord
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from streamlink import Linker
from streamlink.articles.errors import BadArticle
from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import parse_message, to_article, to_message
from streamlink.articles.records.fields import FIELDS
from streamlink.cli.commands.demo import ARTICLES
from streamlink.cli.main import streamlink
from streamlink.kb.starter.build import starter_entries
from streamlink.linking.schemas import RECORDS, json_schema
from streamlink.stream.dead_letters.letters import dead_letter, truncated
from streamlink.values.article import Article
from streamlink.values.revision import Revision

DOCS = Path(__file__).parents[2] / "docs"
DEMO = [json.loads(line) for line in ARTICLES.read_bytes().splitlines()]


def field_names(schema):
    parts = (schema, *schema.get("$defs", {}).values())
    return {name for part in parts for name in part["properties"]}


def check(name, records):
    """Stricter than the published schema: a field that it does not list is a failure."""
    schema = json_schema(name)
    for part in (schema, *schema.get("$defs", {}).values()):
        part["additionalProperties"] = False
    assert records
    validator = Draft202012Validator(schema)
    for record in records:
        validator.validate(msgspec.json.decode(msgspec.json.encode(record)))


@pytest.mark.parametrize("name", RECORDS)
def test_the_published_schema_is_what_the_command_prints(name):
    printed = CliRunner().invoke(streamlink, ["schema", name]).stdout
    Draft202012Validator.check_schema(json.loads(printed))
    remedy = f"run: streamlink schema {name} > docs/schemas/{name}.json"
    assert (DOCS / "schemas" / f"{name}.json").read_text() == printed, remedy


@pytest.mark.parametrize("name", RECORDS)
def test_the_reference_names_every_field(name):
    sections = (DOCS / "reference/records.md").read_text(encoding="utf-8").split("\n## ")[1:]
    [section] = [section for section in sections if f"schemas/{name}.json" in section]
    assert {
        field for field in field_names(json_schema(name)) if f"`{field}`" not in section
    } == set()


def test_an_unknown_name_lists_the_known_ones():
    result = CliRunner().invoke(streamlink, ["schema", "mention"])
    assert result.exit_code == 2
    assert all(name in result.stderr for name in RECORDS)


def test_linked_articles_and_clusters_fit():
    unusual = [
        {"html": "<p>Japan won.</p>", "url": "https://example.org/1", "published": "soon"},
        {"text": "Il pleut à Paris.", "language": "fr"},
        {"text": "Barack Obama spoke.", "spans": [[0, 12]], "desk": "world"},
        {"id": "demo-02", "withdrawn": True},
        *[{"id": "late", "revision": revision, "text": "Rain fell."} for revision in (2, 1)],
    ]
    articles = [to_article(record, ReadOptions(keep=("desk",))) for record in DEMO + unusual]
    articles.append(Article(id="held", text="", revision=Revision(status="withheld")))
    with Linker.open("starter", explain=True) as linker:
        records = linker.link_many(articles)
        check("nil-cluster", list(linker.memory.clusters()))
    check("linked-article", records)
    assert set().union(*records) == set(json_schema("linked-article")["properties"])


def test_dead_letters_fit():
    headers = [("trace", b"\xff"), ("empty", None)]
    record = ConsumerRecord("articles", 0, 7, 1000, 0, None, b"{", None, 0, 1, headers)
    letter = dead_letter(record, "unreadable", "not JSON")
    check("dead-letter", [letter, truncated(letter)])


def test_starter_entities_fit():
    check("entity", starter_entries())


def test_demo_articles_fit_as_written_and_as_published():
    published = [
        json.loads(to_message(article)) for article in parse_message(ARTICLES.read_bytes())
    ]
    check("article", DEMO + published)


def test_the_reader_knows_every_field_of_the_article_schema():
    assert field_names(json_schema("article")) <= set(FIELDS)


@given(
    st.fixed_dictionaries(
        {"id": st.sampled_from(["a1", 7, ["a1"], "x" * 5000])},
        optional={
            "text": st.sampled_from(["Japan won.", 3, None]),
            "title": st.sampled_from(["Japan", None, {}]),
            "spans": st.sampled_from([[[0, 5]], None, [[0]], [[-1, 5]]]),
            "withdrawn": st.sampled_from([False, None]),
        },
    )
)
def test_the_article_schema_and_the_reader_agree(record):
    try:
        accepted = bool(to_article(record))
    except BadArticle:
        accepted = False
    assert Draft202012Validator(json_schema("article")).is_valid(record) == accepted
