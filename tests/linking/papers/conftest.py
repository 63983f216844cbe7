import pytest

from streamlink.kb.store import KnowledgeBase
from tests.support.mercury_wiki import build_mercury_kb


@pytest.fixture(scope="session")
def mercury_folder(tmp_path_factory):
    return build_mercury_kb(tmp_path_factory.mktemp("mercury"))


@pytest.fixture
def kb(mercury_folder):
    with KnowledgeBase.open(mercury_folder) as opened:
        yield opened
