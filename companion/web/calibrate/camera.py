"""Picking a camera, and what it shows now."""

import time
from collections.abc import Callable
from dataclasses import asdict

from flask import Blueprint, Response
from pydantic import Field

from companion.calibration import campfire
from companion.calibration.record import ISLAND_GAMES, Pixel, Record, Strict
from companion.camera import FED, Eye, EyeStatus
from companion.web.calibrate.drafts import Answer, Drafts
from companion.web.shell import body
from hardware.cameras import CameraError, find_cameras
from vision import preview
from vision.campfire.observation import FireObservation
from vision.images import Image, Point, decode

_FRAME_SECONDS = 2.0


class _Choice(Strict):
    spec: str = Field(max_length=500)


class _Corners(Strict):
    corners: list[Pixel] = Field(min_length=4, max_length=4)


def picture(eye: Eye) -> bytes:
    """The newest frame.

    A camera that fails leaves its last frame behind. A fault may also lie in the saved table, whose cure is to
    calibrate again, so the two are told apart by whether frames still come.
    """
    jpeg, status = eye.latest(), eye.status
    if status.activity == "fault":
        deadline = time.monotonic() + _FRAME_SECONDS
        while eye.latest() is jpeg:
            if time.monotonic() > deadline:
                raise CameraError(status.message)
            time.sleep(0.05)
        jpeg = eye.latest()
    if jpeg is None:
        raise CameraError("The camera is starting." if eye.camera else "Pick a camera first.")
    return jpeg


def advice(record: Record, image: Image, outline: list[Point] | None) -> list[str]:
    size = (image.shape[1], image.shape[0])
    focal = record.lens.at_size(size).focal if record.lens and record.lens.suits(size) else None
    return [preview.ADVICE[problem] for problem in preview.problems(image, outline, focal)]


def camera_routes(api: Blueprint, drafts: Drafts, eye: Eye, choose_camera: Callable[[str], None]) -> None:
    @api.get("/cameras")
    def cameras() -> Answer:
        found = [{**asdict(choice), "chosen": choice.spec == eye.camera} for choice in find_cameras()]
        return {"cameras": found, "on": eye.camera is not None, "practice": eye.camera == FED}

    @api.post("/camera")
    def choose() -> Answer:
        spec = body(_Choice).spec.strip()
        # Videos and folders are for the command line: a page must not open the machine's files.
        if "://" not in spec and spec not in [choice.spec for choice in find_cameras()]:
            raise CameraError("That camera is not plugged in. A network camera's address starts with http://.")
        choose_camera(spec)
        return cameras()

    @api.post("/lock")
    def lock() -> Answer:
        body(Strict)
        locked = eye.lock_camera()
        return drafts.change(lambda _record, _album: {"lock_camera": any(locked.values())}) | {"locked": locked}

    @api.get("/preview.jpg")
    def frame() -> Response:
        return Response(picture(eye), mimetype="image/jpeg")

    @api.get("/advice")
    def advise() -> Answer:
        image = decode(picture(eye))
        if drafts.current().game not in ISLAND_GAMES:
            return {"advice": campfire.advice(image), "outline": None}
        outline = preview.guess_outline(image)
        return {"advice": advice(drafts.current().record, image, outline), "outline": outline}

    @api.get("/live")
    def live() -> Answer:
        seen, status = eye.observation, eye.status
        if eye.scene and not drafts.owns(eye.scene):
            seen, status = None, EyeStatus("preview")
        if isinstance(seen, FireObservation):
            return {**asdict(status), "fire": asdict(seen)}
        figures = {name: asdict(figure) for name, figure in seen.figures.items()} if seen else {}
        slabs = dict(seen.slabs) if seen else {}
        return {**asdict(status), "figures": figures, "slabs": slabs, "to_frame": seen and seen.to_frame}

    @api.post("/place")
    def place() -> Answer:
        eye.place(body(_Corners).corners)
        return {}
