"""The saved calibration of each game. Every save is a new folder, and one small file says which is in use."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field

from companion.calibration.album import Album
from companion.calibration.record import GAMES, Record
from companion.camera import Places
from companion.games.errors import Malformed
from companion.games.island.board import Board
from companion.storage.files import read_model, write_atomically
from vision.lens import LENS_FILE, Lens

VERSION = 1
RECORD_FILE = "calibration.json"


class Damaged(Malformed):
    """A saved calibration cannot be used. The message names the cause, for the user."""


@dataclass(frozen=True)
class Calibration:
    scene: Path | None  # what the camera learns from; None when only a map or the cards' places were saved
    figures: list[str]
    board: Board | None  # in pixels of `photo`
    photo: Path | None
    lock_camera: bool  # exposure, white balance and focus are to be locked whenever the camera starts
    folder: Path
    record: Record
    places: Places | None  # where cards are played, if any place is in view


class _Current(BaseModel):
    version: int = VERSION
    save: int = Field(ge=1)


class Calibrations:
    def __init__(self, data: Path) -> None:
        self._root = data / "calibration"

    def folder(self, game: str) -> Path:
        if game not in GAMES:
            raise Malformed(f'There is no game called "{game}" to calibrate. Choose from {", ".join(GAMES)}.')
        return self._root / game

    def load(self, game: str) -> Calibration | None:
        pointer = self.folder(game) / "current.json"
        if not pointer.exists():
            return None
        try:
            current = read_model(_Current, pointer)
            if current.version != VERSION:
                raise Malformed(f"It has format {current.version}, and this Emberwatch reads format {VERSION}.")
            return _read(pointer.with_name(f"save-{current.save}"))
        except Malformed as error:
            raise Damaged(f"The saved calibration cannot be used. {error}") from error

    def save(
        self, game: str, record: Record, album: Album, check: Callable[[Calibration], object] | None = None
    ) -> Calibration:
        """Puts a record in use, unless `check` raises. Until its last write the old one is untouched."""
        home = self.folder(game)
        saves = {int(path.name[5:]): path for path in home.glob("save-*") if path.name[5:].isdecimal()}
        number = max(saves, default=0) + 1
        folder = home / f"save-{number}"
        try:
            _write(folder, record, album)
            calibration = _read(folder)
            if check:
                check(calibration)
        except Exception:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        pointer = home / "current.json"
        # The one that was in use stays, since the camera may still be reading it.
        with suppress(Malformed):
            saves.pop(read_model(_Current, pointer).save, None)
        write_atomically(pointer, _Current(save=number).model_dump_json().encode())
        for old in saves.values():
            shutil.rmtree(old, ignore_errors=True)
        return calibration


def _write(folder: Path, record: Record, album: Album) -> None:
    Album(folder).copy_from(album, record.photos)
    for name, model in ((RECORD_FILE, record), ("setup.json", record.setup()), (LENS_FILE, record.lens)):
        if model:
            write_atomically(folder / name, model.model_dump_json(indent=1).encode())


def _read(folder: Path) -> Calibration:
    record = read_model(Record, folder / RECORD_FILE)
    for photo in record.photos:
        Album(folder).read(photo)
    if watched := record.setup():
        read_model(type(watched), folder / "setup.json")
    if record.lens:
        read_model(Lens, folder / LENS_FILE)
    return Calibration(
        scene=folder if watched else None,
        figures=record.figures if watched else [],
        board=record.board,
        photo=folder / record.photo.name if record.photo else None,
        lock_camera=record.lock_camera,
        folder=folder,
        record=record,
        places=Places(record.places.size, record.places.outlines) if record.places else None,
    )
