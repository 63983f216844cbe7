import pytest

from streamlink.database.queries import Queries
from streamlink.database.sink import Sink
from tests.support.database import database, new_target, postgres  # noqa: F401


@pytest.fixture
def sink(database):  # noqa: F811
    return Sink(database)


@pytest.fixture
def queries(sink):
    return Queries(sink.database)
