import pytest

from companion.match.log import Log
from tests.support.camp import Camp


@pytest.fixture
def log():
    memory = Log(None)
    yield memory
    memory.close()


@pytest.fixture
def camp(log):
    return Camp(log)
