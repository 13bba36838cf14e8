"""The eye: capture and vision in a supervised child process, since a hung camera cannot be stopped in a thread."""

from companion.camera.eye import Eye
from companion.camera.messages import BROWSER, FED, EyeStatus, Observed, Places
from companion.camera.pipeline import Pipeline, Seen

__all__ = ["BROWSER", "FED", "Eye", "EyeStatus", "Observed", "Pipeline", "Places", "Seen"]
