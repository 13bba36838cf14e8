"""Waiting for a condition, with patience enough for a loaded machine."""

import time


def until(condition, patience=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value
