"""The link to the microcontroller that drives Vul-Kar's servo."""

from hardware.controller.goal import Goal
from hardware.controller.link import ACCELERATION, SPEED, Controller, Progress
from hardware.controller.ports import check_port
from hardware.controller.protocol import LONGEST, SHORTEST, ControllerError

__all__ = [
    "ACCELERATION",
    "LONGEST",
    "SHORTEST",
    "SPEED",
    "Controller",
    "ControllerError",
    "Goal",
    "Progress",
    "check_port",
]
