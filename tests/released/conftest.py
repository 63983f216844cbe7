import pytest

from tests.released.archive import unpack
from tests.released.stored_topics import fixture_broker
from tests.support.stream.kafka import need_kafka


@pytest.fixture
def released(tmp_path):
    """A folder with a fresh copy of all that the release stored."""
    return unpack(tmp_path)


@pytest.fixture(scope="session")
def own_broker(tmp_path_factory):
    """State is bound to its topics' names and its cluster's id, so no shared broker will do."""
    need_kafka()
    with fixture_broker(tmp_path_factory.mktemp("released-broker")) as broker:
        yield broker.address
