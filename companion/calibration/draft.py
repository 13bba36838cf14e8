"""A calibration in progress. Each change is written at once, and the saved one is untouched until `save`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from companion.calibration import saves
from companion.calibration.album import Album
from companion.calibration.record import Campfire, Record
from companion.calibration.store import Calibration, Calibrations, Damaged
from companion.catalog import find_entry
from companion.games.errors import Malformed
from companion.storage.files import read_model, write_atomically
from vision.errors import VisionError

Changes = dict[str, Any]  # new values for a record's fields
Edit = Callable[[Record, Album], Changes]


class Stale(ValueError):
    """The draft was changed from another page."""


class Draft:
    """One game's calibration as it is being changed. It is thread-safe; get it from `draft_of`."""

    def __init__(self, calibrations: Calibrations, game: str) -> None:
        self.game = game
        self.album = Album(calibrations.folder(game) / "draft")
        self.notice: str | None = None  # why earlier work could not be picked up
        self._calibrations = calibrations
        self._path = self.album.folder / "draft.json"
        self._lock = calibrations.lock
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
                record = _changed(before, edit(before, self.album), self.game)
                write_atomically(self._path, record.model_dump_json().encode())
                self._record = record
            except ValidationError as error:
                raise Malformed(_in_words(error)) from error
            finally:
                self.album.keep_only(self._record.photos)

    def change_saved(self, edit: Callable[[Record], Changes], photos: Album | None = None) -> Calibration:
        """Edits the saved calibration without saving the draft's own changes. `photos` holds any that the edit adds.

        The draft gets the same edit, unless it is on another photo or the edit does not suit it.
        """
        with self._lock:
            saved = self._calibrations.load(self.game)
            before = saved.record if saved else Record()
            record = _changed(before, edit(before), self.game)
            in_step = not self._record.differs_from(before)
            if saved and record.photos == before.photos and saves.derived_from(record) == saves.derived_from(before):
                # The camera's files are the same, so it can go on reading this folder.
                saves.write_file(saved.folder / saves.RECORD_FILE, record)
            else:
                if saved:
                    self.album.copy_from(Album(saved.folder), before.photos)
                if photos:
                    self.album.copy_from(photos, set(record.photos) - set(before.photos))
                self._calibrations.save(self.game, record, self.album)
            if in_step:
                self.change(lambda _record, _album: dict(record))
            elif self._record.photo == record.photo:
                with suppress(Malformed):
                    self.change(lambda own, _album: edit(own))
            calibration = self._calibrations.load(self.game)
            assert calibration
            return calibration

    def forget_lessons(self) -> None:
        """Drops what the camera has learned in play."""
        with self._lock:
            if saved := self._calibrations.load(self.game):
                self._calibrations.save(self.game, saved.record, Album(saved.folder), forget=True)

    def discard(self) -> None:
        """Goes back to what is saved."""
        self.change(lambda _record, _album: dict(self._copy_of_saved()))

    def save(self) -> list[tuple[str, str]]:
        """Saves, if the camera can learn from it. Gives the pairs of figures that look too alike."""
        from vision.island.lens_reader import open_scene  # the server starts sooner without the readers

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


def draft_of(calibrations: Calibrations, game: str) -> Draft:
    """The game's one draft, which all pages and the game in play share."""
    if game not in calibrations.drafts:
        with calibrations.lock:
            if game not in calibrations.drafts:
                calibrations.drafts[game] = Draft(calibrations, game)
    return calibrations.drafts[game]


def _changed(before: Record, changes: Changes, game: str) -> Record:
    record = Record.model_validate({**dict(before), **changes, "revision": before.revision + 1})
    _check_suits(record, game)
    return record


def _in_words(error: ValidationError) -> str:
    mistake = error.errors()[0]
    if mistake["type"] == "value_error":
        cause = mistake["msg"].removeprefix("Value error, ")
        return f"{cause[0].upper()}{cause[1:]}."
    part = str(mistake["loc"][0]).replace("_", " ")
    return f"That is too many {part}." if mistake["type"] == "too_long" else f"That cannot be kept as the {part}."


def _learn_campfire(scene: Path, fire: Campfire) -> None:
    """The reader names a photo by its file, which means nothing to whoever took it."""
    from vision.campfire.reader import CampfireReader

    try:
        CampfireReader.from_scene(scene)
    except VisionError as error:
        message = str(error)
        for photo, subject in ((fire.empty, "bare card"), (fire.pieces, "pieces"), (fire.start, "logs")):
            if photo:
                message = message.replace(photo.name, f"the photo of the {subject}")
        raise VisionError(message) from error


def _check_suits(record: Record, game: str) -> None:
    entry = find_entry(game)
    if entry.calibration.table != "island" and (record.photo or record.board or record.loose or record.lens):
        raise Malformed(f"{entry.rules.title} has no island, map or lens to set up.")
    if entry.calibration.table != "campfire" and record.campfire:
        raise Malformed(f"{entry.rules.title} has no campfire to set up.")


def _next_step(record: Record, game: str) -> str:
    if find_entry(game).calibration.table == "campfire":
        return (record.campfire and record.campfire.missing) or "Photograph the bare card first."
    if not record.from_camera:
        return "Photograph the board or import a map first."
    return "Show the figures first." if record.outline else "Tap the board's corners first."
