"""Reads a scene's folder: its setup.json, and the photos that this names."""

import zlib
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel, ValidationError

from vision.errors import VisionError
from vision.images import Image, load

Setup = TypeVar("Setup", bound=BaseModel)
_held: WeakValueDictionary[tuple[Path, int], Image] = WeakValueDictionary()


def read_setup(folder: Path, model: type[Setup], what: str) -> Setup:
    """`what` names the expected contents in the error, for example "a campfire's set-up"."""
    path = folder / "setup.json"
    try:
        return model.model_validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        raise VisionError(f"{path} is not {what}: {first_fault(error)}.") from error


def first_fault(error: ValidationError) -> str:
    """For example "card.2: Field required"."""
    fault = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))


def read_photo(folder: Path, name: str) -> Image:
    """Read-only, since the readers of the board and of the cards share one that both keep."""
    if "\0" in name or Path(name).is_absolute() or ".." in Path(name).parts:
        raise VisionError(f"The set-up photo {name!r} is not inside {folder}.")
    photo = load(folder / name)
    photo.flags.writeable = False
    return _held.setdefault((folder / name, zlib.crc32(photo.data)), photo)
