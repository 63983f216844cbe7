import pytest

from kb_builder.build import build_kb
from streamlink.kb.store import KnowledgeBase
from tests.support.kb import write_dump


@pytest.fixture
def build(tmp_path):
    """Builds a KB from {title: wikitext} and opens it."""

    def build_and_open(pages):
        build_kb([write_dump(tmp_path / "dump.xml", pages)], tmp_path / "kb")
        return KnowledgeBase.open(tmp_path / "kb")

    return build_and_open
