import pytest

from streamlink import Linker


@pytest.fixture(scope="session")
def linker():
    """For calls with `remember=False`."""
    with Linker.open("starter") as opened:
        yield opened
