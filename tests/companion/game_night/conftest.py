from contextlib import closing

import pytest

from companion.app.station import Station
from companion.web.app import make_app
from tests.support import evening
from tests.support.running import Running


@pytest.fixture
def station(tmp_path):
    with closing(Station(tmp_path / "data")) as station:
        yield station


@pytest.fixture
def client(station):
    return make_app(station).test_client()


@pytest.fixture
def table(station, serve, page):
    """The pages, served from this process: cheaper than `app`, and the test can reach into the station."""
    page.emulate_media(reduced_motion="reduce")  # animations are costly to draw without a graphics card
    served = make_app(station)
    asking = evening.Asking(served.test_client())
    asking.url = serve(served)
    return asking


@pytest.fixture
def app(tmp_path):
    with Running(tmp_path) as running:
        yield running
