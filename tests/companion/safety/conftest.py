from contextlib import closing

import pytest

from companion.web.site import Site


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def site(data):
    with closing(Site(data)) as site:
        yield site
