"""The eye: capture and vision in a supervised child process, since a hung camera cannot be stopped in a thread."""

from companion.eye.eye import Eye
from companion.eye.messages import FED, EyeStatus, Observed, Places
from companion.eye.sight import Seen, Sight

__all__ = ["FED", "Eye", "EyeStatus", "Observed", "Places", "Seen", "Sight"]
