"""Checks that a game is calibrated, and that the camera has its board in sight."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from companion.calibration import Calibration, Calibrations, Damaged
from companion.camera import Eye
from companion.catalog import CATALOG, find_game
from companion.doctor.finding import Finding, failure
from companion.storage.files import parse_json
from vision.errors import VisionError
from vision.images import decode

_AIM = "Lay it out and aim the camera at it. If the camera has been moved far, take a new photo under Calibrate."


def saved_calibrations(data: Path) -> tuple[dict[str, Calibration], list[Finding]]:
    """By game, and a finding for each that cannot be used."""
    saved, damaged = {}, []
    for game in CATALOG:
        try:
            if calibration := Calibrations(data).load(game):
                saved[game] = calibration
        except (Damaged, OSError) as error:
            cure = "Calibrate it again, or restore a backup."
            damaged.append(Finding("Calibration", "fail", f"{find_game(game).title}: {error}", cure))
    return saved, damaged


def check_calibrations(saved: Mapping[str, Calibration], has_camera: bool) -> Iterator[Finding]:
    for game, calibration in saved.items():
        parts = {"the table": calibration.scene, "a map": calibration.board, "the card piles": calibration.places}
        known = ", ".join(name for name, part in parts.items() if part) or "nothing yet"
        yield Finding("Calibration", "ok", f"{find_game(game).title} is saved, with {known}.")
    if has_camera and not any(calibration.scene or calibration.places for calibration in saved.values()):
        yield Finding("Calibration", "fail", "No game is calibrated, so the camera follows none.", "Menu, Calibrate.")


def look_for_board(saved: Mapping[str, Calibration], jpeg: bytes) -> Iterator[Finding]:
    """Reads one picture as each calibrated game, until one is found in it."""
    scenes = {find_game(game).title: calibration.scene for game, calibration in saved.items() if calibration.scene}
    for title, scene in scenes.items():
        try:
            if _shows(scene, jpeg):
                yield Finding("Board", "ok", f"{title} is in sight.")
                return
        except VisionError as error:
            yield failure("Board", f"{title}: {error}", "Calibrate it again.")
    if scenes:
        yield Finding("Board", "fail", f"The camera does not see {' or '.join(scenes)}.", _AIM)


def check_sight(eye: Eye, game: str | None, saved: Mapping[str, Calibration]) -> Iterator[Finding]:
    """For a camera that the running app holds, and that watches `game`. The camera's own check names its faults."""
    activity = eye.status.activity
    if game is None or activity in ("off", "starting", "fault") or not any(each.scene for each in saved.values()):
        return
    title = find_game(game).title
    if eye.scene is None:
        yield Finding("Board", "note", f"{title} is the game in use, and is not calibrated.", "Menu, Calibrate.")
    elif activity == "lost":
        yield Finding("Board", "fail", f"The camera does not see {title}.", _AIM)
    elif activity == "still":
        yield Finding("Board", "ok", f"{title} is in sight.")
    else:
        yield Finding("Board", "note", "Something is moving on the table.", "Take hands away, and check again.")


def _shows(scene: Path, jpeg: bytes) -> bool:
    from vision.campfire.reader import CampfireReader  # slow to import, and only the command needs them
    from vision.island.lens_reader import open_scene

    if parse_json((scene / "setup.json").read_bytes(), "setup.json")["kind"] == "campfire":
        return not CampfireReader.from_scene(scene).read(decode(jpeg)).lost
    return not open_scene(scene).read(decode(jpeg)).lost
