"""Cameras: webcams, the Pi's ribbon camera, phones on the network, videos and folders of pictures."""

from hardware.cameras.camera import BrokenFrame, Camera, CameraError, Frame, UntrustedCamera
from hardware.cameras.specs import CameraChoice, check_camera, find_cameras, first_frame, open_camera

__all__ = [
    "BrokenFrame",
    "Camera",
    "CameraChoice",
    "CameraError",
    "Frame",
    "UntrustedCamera",
    "check_camera",
    "find_cameras",
    "first_frame",
    "open_camera",
]
