"""A calibration in progress. Each change is written at once, and the saved one is untouched until `save`."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from companion.calibration.album import Album
from companion.calibration.record import ISLAND_GAMES, Campfire, Record
from companion.calibration.store import Calibration, Calibrations, Damaged
from companion.games.errors import Malformed, explain
from companion.storage.files import read_model, write_atomically
from vision.campfire.reader import CampfireReader
from vision.errors import VisionError
from vision.island.lens_reader import open_scene

Changes = dict[str, Any]  # new values for a record's fields
Edit = Callable[[Record, Album], Changes]


class Stale(ValueError):
    """The draft was changed from another page."""


class Draft:
    """Thread-safe."""

    def __init__(self, calibrations: Calibrations, game: str) -> None:
        self.game = game
        self.album = Album(calibrations.folder(game) / "draft")
        self.notice: str | None = None  # why earlier work could not be picked up
        self._calibrations = calibrations
        self._path = self.album.folder / "draft.json"
        self._lock = threading.RLock()
        self._record = self._resume()

    @property
    def record(self) -> Record:
        return self._record

    def saved(self) -> Calibration | None:
        try:
            return self._calibrations.load(self.game)
        except Damaged as error:
            self.notice = str(error)
            return None

    def change(self, edit: Edit, revision: int | None = None) -> None:
        """An edit that raises changes nothing. One that was worked out from an older revision is refused."""
        with self._lock:
            before = self._record
            if revision not in (None, before.revision):
                raise Stale("This was changed on another screen. Here is the latest.")
            try:
                changes = edit(before, self.album)
                record = Record.model_validate({**dict(before), **changes, "revision": before.revision + 1})
                _check_suits(record, self.game)
                write_atomically(self._path, record.model_dump_json().encode())
                self._record = record
            except ValidationError as error:
                raise Malformed(explain(error)) from error
            finally:
                self.album.keep_only(self._record.photos)

    def discard(self) -> None:
        """Goes back to what is saved."""
        self.change(lambda _record, _album: dict(self._copy_of_saved()))

    def save(self) -> list[tuple[str, str]]:
        """Saves, if the camera can learn from it. Gives the pairs of figures that look too alike."""
        alike: list[tuple[str, str]] = []

        def learn(calibration: Calibration) -> None:
            if calibration.scene and calibration.record.campfire:
                _learn_campfire(calibration.scene, calibration.record.campfire)
            elif calibration.scene:
                alike.extend(open_scene(calibration.scene).too_alike())

        with self._lock:
            record, saved = self._record, self.saved()
            of_use_alone = record.board or record.places or (saved and saved.places)
            if record.setup() is None and (not of_use_alone or (saved and saved.scene)):
                raise Malformed(_next_step(record, self.game))
            self._calibrations.save(self.game, record, self.album, learn)
            self.notice = None
        return alike

    def _resume(self) -> Record:
        if self._path.exists():
            try:
                record = read_model(Record, self._path)
                for photo in record.photos:
                    self.album.read(photo)
            except Malformed as error:
                self.notice = f"Your unsaved changes were lost. {error}"
            else:
                return record
        return self._copy_of_saved()

    def _copy_of_saved(self) -> Record:
        if saved := self.saved():
            self.album.copy_from(Album(saved.folder), saved.record.photos)
            return saved.record
        return Record()


def _learn_campfire(scene: Path, fire: Campfire) -> None:
    """The reader names a photo by its file, which means nothing to whoever took it."""
    try:
        CampfireReader.from_scene(scene)
    except VisionError as error:
        message = str(error)
        for photo, subject in ((fire.empty, "bare card"), (fire.pieces, "pieces"), (fire.start, "logs")):
            if photo:
                message = message.replace(photo.name, f"the photo of the {subject}")
        raise VisionError(message) from error


def _check_suits(record: Record, game: str) -> None:
    if game not in ISLAND_GAMES and (record.photo or record.board or record.loose or record.lens):
        raise Malformed("Tinderblox has no island, map or lens to set up.")
    if game in ISLAND_GAMES and record.campfire:
        raise Malformed("Only Tinderblox has a campfire to set up.")


def _next_step(record: Record, game: str) -> str:
    if game not in ISLAND_GAMES:
        return (record.campfire and record.campfire.missing) or "Photograph the bare card first."
    if not record.from_camera:
        return "Photograph the board or import a map first."
    return "Show the figures first." if record.outline else "Tap the board's corners first."
