"""The eye: capture and vision in a supervised child process, since a hung camera cannot be stopped in a thread."""

import importlib
from typing import TYPE_CHECKING

from companion.camera.eye import Eye
from companion.camera.messages import BROWSER, FED, EyeStatus, Observed, Places

if TYPE_CHECKING:
    from companion.camera.pipeline import Pipeline, Seen

__all__ = ["BROWSER", "FED", "Eye", "EyeStatus", "Observed", "Pipeline", "Places", "Seen"]


def __getattr__(name: str) -> object:
    """The pipeline brings all the readers with it, which the server's process does not need."""
    if name not in ("Pipeline", "Seen"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("companion.camera.pipeline"), name)
