"""The saved calibration of each game. Every save is a new folder, and one small file says which is in use."""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from companion.calibration import saves
from companion.calibration.album import Album
from companion.calibration.record import GAMES, Record
from companion.calibration.repair import repair
from companion.calibration.saves import RECORD_FILE
from companion.camera import Places
from companion.catalog import find_game
from companion.games.errors import Malformed
from companion.games.island.board import Board
from companion.storage.files import write_atomically

if TYPE_CHECKING:
    from companion.calibration.draft import Draft


class Damaged(Malformed):
    """A saved calibration cannot be used. The message names the cause, for the user."""


@dataclass(frozen=True)
class Calibration:
    """One game's saved calibration, as the rest of the app uses it."""

    scene: Path | None  # what the camera learns from; None when only a map or the cards' places were saved
    figures: list[str]
    board: Board | None  # in pixels of `photo`
    photo: Path | None
    lock_camera: bool  # exposure, white balance and focus are to be locked whenever the camera starts
    folder: Path
    record: Record
    places: Places | None  # where cards are played, if any place is in view

    @property
    def learned(self) -> list[Path]:
        """The files in which the camera keeps what it has learned in play."""
        return [path for path in (self.folder / saves.LEARNED_FOLDER).rglob("[!.]*") if path.is_file()]


class Calibrations:
    """The calibrations of all games in a data folder."""

    def __init__(self, data: Path) -> None:
        self._root = data / "calibration"
        self.lock = threading.RLock()  # one for all games, since two of them may share an island
        self.drafts: dict[str, Draft] = {}

    def folder(self, game: str) -> Path:
        if game not in GAMES:
            raise Malformed(f'There is no game called "{game}" to calibrate. Choose from {", ".join(GAMES)}.')
        return self._root / game

    def load(self, game: str) -> Calibration | None:
        home = self.folder(game)
        if not (home / saves.POINTER_FILE).exists():
            return None
        try:
            return _read(home / f"save-{saves.in_use(home)}")
        except Malformed as error:
            raise Damaged(f"The saved calibration cannot be used. {error}") from error

    def mend(self, game: str) -> str | None:
        """Sets damaged files aside and uses what is whole. Gives a sentence that names them, if there were any."""
        with self.lock:
            return repair(self.folder(game), find_game(game).title)

    def save(
        self,
        game: str,
        record: Record,
        album: Album,
        check: Callable[[Calibration], object] | None = None,
        forget: bool = False,
    ) -> Calibration:
        """Puts a record in use, unless `check` raises. Until its last write the old one is untouched.

        What the camera learned in play comes along while the board and figures are the same, unless told to `forget`.
        """
        with self.lock:
            home = self.folder(game)
            earlier = saves.numbered(home)
            number = max(earlier, default=0) + 1
            folder = home / f"save-{number}"
            try:
                Album(folder).copy_from(album, record.photos)
                for name, model in {RECORD_FILE: record, **saves.derived_from(record)}.items():
                    saves.write_file(folder / name, model)
                if not forget:
                    self._pass_on_lessons(game, record, folder)
                calibration = _read(folder)
                if check:
                    check(calibration)
            except Exception:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            # The one that was in use stays, since the camera may still be reading it.
            with suppress(Malformed):
                earlier.pop(saves.in_use(home), None)
            saves.put_in_use(home, number)
            for old in earlier.values():
                shutil.rmtree(old, ignore_errors=True)
            return calibration

    def _pass_on_lessons(self, game: str, record: Record, folder: Path) -> None:
        with suppress(Damaged, FileNotFoundError):
            before = self.load(game)
            if before and _figures_as_shown(before.record) == _figures_as_shown(record):
                for path in before.learned:
                    write_atomically(folder / path.relative_to(before.folder), path.read_bytes())


def _figures_as_shown(record: Record) -> object:
    return record.photo, record.outline, record.lens, record.figure_shots


def _read(folder: Path) -> Calibration:
    record = saves.read_record(folder)
    for name, model in saves.derived_from(record).items():
        saves.read_file(type(model), folder / name)
    watched = record.setup() is not None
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
