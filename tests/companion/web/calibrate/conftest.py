"""One eye serves all of these tests, since starting its process is slow."""

import pytest

from companion.camera import Eye
from tests.companion.web.calibrate.fingers import Fingers
from tests.companion.web.calibrate.rig import Rig
from vision.island.lens_reader import open_scene


@pytest.fixture(scope="module")
def eye():
    eye = Eye(lambda *_: None, lambda: None, load=open_scene)
    yield eye
    eye.close()


@pytest.fixture
def rig(tmp_path, eye):
    return Rig(tmp_path, eye)


@pytest.fixture
def fingers(page, serve, rig):
    return Fingers(page, serve(rig.app))
