"""Whether the app starts when a camera or a controller that was named is missing."""

from companion.system.service import is_service
from hardware.cameras import CameraError, check_camera
from hardware.controller import ControllerError, check_port


def check_named(camera: str, serial: str) -> list[str]:
    """What the service starts without and goes on looking for. Started by hand, a slip is raised instead."""
    waiting = []
    for part, spec, check in (("camera", camera, check_camera), ("controller", serial, check_port)):
        try:
            if spec not in ("auto", "none", "browser"):
                check(spec)
        except (CameraError, ControllerError) as error:
            if not is_service():
                raise
            waiting.append(f"Waiting for the {part}. {error}")
    return waiting
