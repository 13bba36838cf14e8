import os
import pty
import tty

import pytest


@pytest.fixture
def wire():
    """A pty: our end, and the name of the other."""
    near, far = pty.openpty()
    tty.setraw(far)
    yield near, os.ttyname(far)
    os.close(far)
    os.close(near)
