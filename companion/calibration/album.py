"""A folder of photos, each named after its contents, so that none is overwritten and damage shows."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from companion.calibration.record import Photo
from companion.games.errors import Malformed
from companion.storage.files import write_atomically
from vision.images import Image, decode


def _name(jpeg: bytes) -> str:
    return f"{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"


class Album:
    """The photos of one draft or one save."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, jpeg: bytes) -> Photo:
        height, width = decode(jpeg).shape[:2]
        write_atomically(self.folder / _name(jpeg), jpeg)
        return Photo(name=_name(jpeg), size=(width, height))

    def read(self, photo: Photo) -> bytes:
        path = self.folder / photo.name
        try:
            jpeg = path.read_bytes()
        except OSError as error:
            raise Malformed(f"Cannot read {path}: {error.strerror}.") from error
        if _name(jpeg) != photo.name:
            raise Malformed(f"The photo {path} has changed since it was taken.")
        return jpeg

    def image(self, photo: Photo) -> Image:
        return decode(self.read(photo))

    def copy_from(self, other: "Album", photos: Iterable[Photo]) -> None:
        for photo in photos:
            write_atomically(self.folder / photo.name, other.read(photo))

    def keep_only(self, photos: Iterable[Photo]) -> None:
        wanted = {photo.name for photo in photos}
        for path in self.folder.glob("*.jpg"):
            if path.name not in wanted:
                path.unlink()
