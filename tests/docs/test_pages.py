"""Every command and example of the README and docs/. `pages.py` lists the marks."""

import asyncio
import re
import shutil

import pytest
from click import UsageError

from streamlink.cli.commands.demo import ARTICLES
from streamlink.stream.connection import Connection
from tests.docs.pages import each_page, read_blocks
from tests.docs.session import Session
from tests.support.programs import ROOT
from tests.support.stream.broker import LocalBroker
from tests.support.stream.kafka import need_kafka

_NEEDS_KAFKA = re.compile(r"streamlink (worker|publish|replay|tail|status|dead-letters)|:9092")


@pytest.fixture(scope="module")
def own_broker(tmp_path_factory):
    """Pages use the default topics, which are deleted between them: no other test may be here."""
    need_kafka()
    with LocalBroker(tmp_path_factory.mktemp("broker")) as broker:
        yield broker


@pytest.fixture
def empty_broker(own_broker):
    async def empty():
        async with Connection(own_broker.address).admin() as admin:
            while topics := [name for name in await admin.list_topics() if name[:2] != "__"]:
                await admin.delete_topics(topics)
                await asyncio.sleep(0.2)

    asyncio.run(empty())
    return own_broker


def follow(page, tmp_path, request):
    blocks = read_blocks(page)
    folder = tmp_path / "page"
    folder.mkdir()
    shutil.copy(ARTICLES, folder / "articles.jsonl")
    for name in ("deploy", "examples"):
        (folder / name).symlink_to(ROOT / name)
    code = "\n".join(block.code for block in blocks if block.is_run)
    wants_broker = _NEEDS_KAFKA.search(code) and "kafka/run" not in code
    port = request.getfixturevalue("empty_broker").port if wants_broker else None
    with Session(folder, port) as session:
        for block in blocks:
            try:
                session.run(block)
            except Exception as error:
                error.add_note(f"In the block at line {block.line}.")
                raise
        session.finish()


@each_page
def test_a_reader_can_follow_the_page(page, tmp_path, request):
    follow(page.read_text(), tmp_path, request)


@pytest.mark.parametrize(
    "page",
    [
        "```sh\nfalse\ntrue\n```",
        "```python\nassert 1 == 2\n```",
        "<!-- test: prints b -->\n```sh\necho a\n```",
        "```sh\necho a 0.5\n```\n<!-- test: output -->\n```text\na 0.5\nb\n```",
        "<!-- test: terminal -->\n```sh\ntest ! -t 1\n```",
        "<!-- test: options -->\n```sh\nstreamlink kb build dump.xml --no-such-option\n```",
        "<!-- test: elsewhere tests/none.py -->\n```sh\ntrue\n```",
        "```sh\nstreamlink serve --no-such-option\n```",
        "```bash\ntrue\n```",
    ],
)
def test_a_broken_page_fails(page, tmp_path, request):
    with pytest.raises((AssertionError, UsageError)):
        follow(page, tmp_path, request)
