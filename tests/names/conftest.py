import pytest

from streamlink.names.load import load_recogniser


@pytest.fixture(scope="session")
def tagger():
    return load_recogniser()
