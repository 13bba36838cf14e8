"""Picking a camera, and what it shows now."""

import time
from collections.abc import Callable
from dataclasses import asdict

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.calibration import campfire
from companion.calibration.record import ISLAND_GAMES, Pixel, Record, Strict
from companion.camera import BROWSER, FED, Eye, EyeStatus
from companion.web.calibrate.drafts import Answer, Drafts
from companion.web.shell import body, refusal
from hardware.cameras import CameraError, UntrustedCamera, find_cameras, first_frame
from hardware.cameras.addresses import name_of, parse_address, trusting
from hardware.cameras.focus import is_black
from vision import preview
from vision.campfire.observation import FireObservation
from vision.images import Image, Point, decode

_FRAME_SECONDS = 2.0
_TRIAL_SECONDS = 10.0


class _Choice(Strict):
    spec: str = Field(max_length=2000)
    trust: bool = Field(False, description="Accepts the certificate that the camera has now, whoever signed it.")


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
        """The cameras that are plugged in, and which camera is in use."""
        spec = eye.camera
        found = [{**asdict(choice), "chosen": choice.spec == spec} for choice in find_cameras()]
        elsewhere = name_of(parse_address(spec)) if spec and "://" in spec else None
        elsewhere = "The camera of a phone or a browser" if spec == BROWSER else elsewhere
        return {"cameras": found, "on": spec is not None, "practice": spec == FED, "elsewhere": elsewhere}

    @api.post("/camera")
    def choose() -> ResponseReturnValue:
        """Picks a camera. A network camera must first give a picture; until then the old one stays."""
        choice = body(_Choice)
        spec = choice.spec.strip()
        # Videos and folders are for the command line: a page must not open the machine's files.
        if "://" not in spec and spec not in [BROWSER, *(each.spec for each in find_cameras())]:
            raise CameraError("That camera is not plugged in. A network camera's address starts with http://.")
        if "://" in spec and spec != eye.camera:  # some phone apps serve only one viewer
            try:
                first_frame(spec, _TRIAL_SECONDS)
            except UntrustedCamera as error:
                if not choice.trust:
                    return refusal("untrusted", str(error), 400)
                spec = trusting(spec, error.fingerprint)
                first_frame(spec, _TRIAL_SECONDS)
        choose_camera(spec)
        return cameras()

    @api.post("/lock")
    def lock() -> Answer:
        """Fixes exposure, white balance and focus, and says which of them took."""
        body(Strict)
        if (jpeg := eye.latest()) and is_black(jpeg):
            raise CameraError("The picture is too dark to lock. Light the room as you will for play.")
        locked = eye.lock_camera()
        return drafts.change(lambda _record, _album: {"lock_camera": any(locked.values())}) | {"locked": locked}

    @api.post("/unlock")
    def unlock() -> Answer:
        """Gives exposure, white balance and focus back to the camera."""
        body(Strict)
        eye.unlock_camera()
        return drafts.change(lambda _record, _album: {"lock_camera": False})

    @api.get("/preview.jpg")
    def frame() -> Response:
        """The camera's newest picture."""
        return Response(picture(eye), mimetype="image/jpeg")

    @api.get("/advice")
    def advise() -> Answer:
        """What is wrong with the picture, and where the board seems to be."""
        image = decode(picture(eye))
        if drafts.current().game not in ISLAND_GAMES:
            return {"advice": campfire.advice(image), "outline": None}
        outline = preview.guess_outline(image)
        return {"advice": advice(drafts.current().record, image, outline), "outline": outline}

    @api.get("/live")
    def live() -> Answer:
        """What the camera sees now with the saved calibration."""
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
        """Says where the board's corners are now, when the camera has lost it."""
        eye.place(body(_Corners).corners)
        return {}
