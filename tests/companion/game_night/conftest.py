from contextlib import closing

import pytest

from companion.app.station import Station
from companion.web.app import make_app
from tests.support.running import Running


@pytest.fixture
def station(tmp_path):
    with closing(Station(tmp_path / "data")) as station:
        yield station


@pytest.fixture
def client(station):
    return make_app(station).test_client()


@pytest.fixture
def app(tmp_path):
    with Running(tmp_path) as running:
        yield running
