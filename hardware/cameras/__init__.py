"""Cameras: webcams, the Pi's ribbon camera, phones on the network, videos and folders of pictures."""

from hardware.cameras.camera import BrokenFrame, Camera, CameraError, Frame
from hardware.cameras.specs import CameraChoice, check_camera, find_cameras, open_camera

__all__ = [
    "BrokenFrame",
    "Camera",
    "CameraChoice",
    "CameraError",
    "Frame",
    "check_camera",
    "find_cameras",
    "open_camera",
]
