"""The photos of Vul-Kar's facings, kept together in one zip file."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from companion.games.errors import Malformed
from companion.storage.files import write_atomically
from companion.vulkar.facings import FEWEST, MOST
from vision.errors import VisionError
from vision.idol.reader import FacingReader

_FILE, _CONTENTS = "vulkar-photos.zip", "photos.json"
_CURE = "The camera stays out of it. A bright sticker on one side of him helps; then photograph him again."


class _Contents(BaseModel):
    version: Literal[1]
    facings: int = Field(ge=FEWEST, le=MOST)
    problem: str = ""


@dataclass(frozen=True)
class FacingPhotos:
    """One JPEG of each facing, clockwise from the helipad, or else why the camera cannot use them."""

    jpegs: tuple[bytes, ...] = ()
    problem: str = ""


def load_photos(data: Path) -> FacingPhotos:
    try:
        with zipfile.ZipFile(data / _FILE) as archive:
            contents = _Contents.model_validate_json(archive.read(_CONTENTS))
            if contents.problem:
                return FacingPhotos(problem=contents.problem)
            return FacingPhotos(tuple(archive.read(f"{index}.jpg") for index in range(contents.facings)))
    except FileNotFoundError:
        return FacingPhotos()
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
        return FacingPhotos(problem=f"{_FILE} is damaged, or is from a newer Emberwatch. Photograph Vul-Kar again.")


def save_photos(data: Path, jpegs: Sequence[bytes]) -> FacingPhotos:
    """Photos that cannot be told apart are kept too, with the reason. Takes a second or so."""
    if len(jpegs) < FEWEST:
        raise Malformed("Photograph him facing the helipad and at least one more notch first.")
    contents, packed = _Contents(version=1, facings=len(jpegs)), io.BytesIO()
    try:
        FacingReader(jpegs)
    except VisionError as error:
        contents.problem = f"{error} {_CURE}"
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(_CONTENTS, contents.model_dump_json())
        for index, jpeg in enumerate(jpegs):
            archive.writestr(f"{index}.jpg", jpeg)
    try:
        write_atomically(data / _FILE, packed.getvalue())
    except OSError as error:
        raise Malformed(f"The photos could not be saved: {error.strerror}.") from error
    return load_photos(data)


def forget_photos(data: Path) -> FacingPhotos:
    (data / _FILE).unlink(missing_ok=True)
    return FacingPhotos()
