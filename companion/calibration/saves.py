"""The files of a game's calibration: numbered folders that each hold one save, and a pointer to the one in use."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field

from companion.calibration.album import Album
from companion.calibration.record import Record
from companion.games.errors import Malformed
from companion.storage.files import read_model, write_atomically
from vision.lens import LENS_FILE

_Model = TypeVar("_Model", bound=BaseModel)

VERSION = 1
RECORD_FILE = "calibration.json"
POINTER_FILE = "current.json"
LEARNED_FOLDER = "learned"  # where the reader keeps what it learns in play


class BrokenFile(Malformed):
    """One file of a save cannot be read."""

    def __init__(self, path: Path, error: Malformed) -> None:
        super().__init__(str(error))
        self.path = path


class Newer(Malformed):
    """The calibration was saved by a later Emberwatch."""


class _Pointer(BaseModel):
    version: int = VERSION
    save: int = Field(ge=1)


def numbered(home: Path) -> dict[int, Path]:
    return {int(path.name[5:]): path for path in home.glob("save-*") if path.name[5:].isdecimal()}


def in_use(home: Path) -> int:
    pointer = read_file(_Pointer, home / POINTER_FILE)
    if pointer.version != VERSION:
        raise Newer(f"It has format {pointer.version}, and this Emberwatch reads format {VERSION}.")
    return pointer.save


def put_in_use(home: Path, number: int) -> None:
    write_file(home / POINTER_FILE, _Pointer(save=number))


def read_file(model: type[_Model], path: Path) -> _Model:
    try:
        return read_model(model, path)
    except Malformed as error:
        raise BrokenFile(path, error) from error


def write_file(path: Path, model: BaseModel) -> None:
    write_atomically(path, model.model_dump_json(indent=1).encode())


def read_record(folder: Path) -> Record:
    """Its photos are checked too."""
    record = read_file(Record, folder / RECORD_FILE)
    for photo in record.photos:
        try:
            Album(folder).read(photo)
        except Malformed as error:
            raise BrokenFile(folder / photo.name, error) from error
    return record


def derived_from(record: Record) -> dict[str, BaseModel]:
    """The files that the camera reads, by name. They can be written again from the record."""
    files: dict[str, BaseModel | None] = {"setup.json": record.setup(), LENS_FILE: record.lens}
    return {name: model for name, model in files.items() if model}
