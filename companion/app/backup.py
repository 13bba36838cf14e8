"""Everything worth keeping as one zip file, and putting such a file's contents in place of what is there."""

import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Literal

from pydantic import BaseModel

from companion.app.station import Station
from companion.games.errors import Malformed
from companion.match.log import LOG_FILE, StorageError
from companion.match.rescue import copy_log, fault_in, spare_of
from companion.storage.files import parse_model, sync, unused_name
from companion.storage.settings import Settings

VERSION = 1
MOST_BYTES = 2 * 2**30  # packed, and unpacked too
MOST_FILES = 20_000
FILES = (LOG_FILE, "settings.json", "vulkar.json", "records.json")
FOLDERS = ("calibration", "decks", "replays")
# These describe the matches that a restore replaces, so they go when those do.
_DERIVED = (
    *(f"{LOG_FILE}-{ending}" for ending in ("wal", "shm")),
    spare_of(Path(LOG_FILE)).name,
    "history-cache.json",
    "footage",
    "latest-fall.jpg",
)
UPLOAD_FILE = ".restore.zip"
_CONTENTS = "emberwatch-backup.json"
_PART = re.compile(r"\w[\w .()-]{0,99}")
# A restore moves through these folders. Each step is a rename, so one that was cut short can be finished.
_UNPACKING, _CHECKED, _MOVING_IN, _OUTGOING = ".restore-1", ".restore-2", ".restore-3", ".restore-old"


class _Contents(BaseModel):
    format: Literal["emberwatch-backup"]
    version: int


def write_backup(data: Path, target: IO[bytes], replays: bool = True) -> None:
    """Safe while Emberwatch runs."""
    if not (data / LOG_FILE).exists():
        raise Malformed(f"There is nothing to back up in {data}.")
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.writestr(_CONTENTS, _Contents(format="emberwatch-backup", version=VERSION).model_dump_json())
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=data) as scratch:
            copy_log(data / LOG_FILE, Path(scratch) / LOG_FILE)
            archive.write(Path(scratch) / LOG_FILE, LOG_FILE)
        found = [path for name in FOLDERS if replays or name != "replays" for path in sorted((data / name).rglob("*"))]
        for path in [*(data / name for name in FILES if name != LOG_FILE), *found]:
            name = path.relative_to(data).as_posix()
            if path.is_file() and _belongs(name):
                with suppress(FileNotFoundError):  # a replay has made room for a newer one
                    archive.write(path, name, zipfile.ZIP_STORED if path.suffix in (".jpg", ".zip") else None)


def _belongs(name: str) -> bool:
    parts = name.split("/")
    return name in FILES or (parts[0] in FOLDERS and 1 < len(parts) <= 8 and all(map(_PART.fullmatch, parts)))


def _members(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """A backup that was unpacked and zipped again has a folder round it, and the computer's own hidden files."""
    listed = archive.infolist()
    if len(listed) > MOST_FILES or sum(member.file_size for member in listed) > MOST_BYTES:
        raise Malformed(f"A backup holds at most {MOST_FILES} files and {MOST_BYTES // 2**30} GB.")
    contents = next((member for member in listed if member.filename.split("/")[-1] == _CONTENTS), None)
    if contents is None or contents.file_size > 10_000:
        raise Malformed("That zip file is not an Emberwatch backup.")
    if (version := parse_model(_Contents, archive.read(contents), "The backup").version) != VERSION:
        raise Malformed(f"That backup has format {version}, from a newer Emberwatch. This one reads {VERSION}.")
    for member in listed:
        name = member.filename.removeprefix(contents.filename.removesuffix(_CONTENTS))
        if member is contents or member.is_dir() or name.startswith("__MACOSX/") or name.endswith(".DS_Store"):
            continue
        if not _belongs(name) or stat.S_ISLNK(member.external_attr >> 16):
            raise Malformed(f"The backup holds {name[:200]!r}, which has no place in the data folder.")
        yield name, member


def _unpack(file: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            members = dict(_members(archive))
            if LOG_FILE not in members:
                raise Malformed(f"The backup has no {LOG_FILE}.")
            if (size := sum(member.file_size for member in members.values())) > shutil.disk_usage(folder.parent).free:
                raise StorageError(f"The disk is too full for the backup's {size // 2**20 + 1} MB.")
            for name, member in members.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (folder / name).open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except (FileExistsError, NotADirectoryError) as error:
        raise Malformed("The backup uses one name for both a file and a folder.") from error
    except Malformed:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise Malformed(f"That file is not a whole zip file: {error}.") from error


def _try_out(folder: Path) -> None:
    try:
        if fault := fault_in(folder / LOG_FILE):
            raise Malformed(fault)
        Settings.load(folder)
        with closing(Station(folder)) as station:
            faults = station.notice_board.texts
        if faults:
            raise Malformed(faults[0].partition(" Mend or")[0])
    except (Malformed, StorageError) as error:
        raise Malformed(f"The backup cannot be used. {str(error).replace(f'{folder}/', '')}") from error


def prepare_restore(data: Path, file: Path) -> None:
    """Unpacks a backup and tries it out. Nothing that is in use changes until `finish_restore`."""
    folder = data / _UNPACKING
    shutil.rmtree(folder, ignore_errors=True)
    try:
        _unpack(file, folder)
        _try_out(folder)
        for path in (*folder.rglob("*"), folder):
            sync(path)
        folder.rename(data / _CHECKED)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_leftovers(data: Path) -> None:
    """Of a backup or an upload that was cut short."""
    (data / UPLOAD_FILE).unlink(missing_ok=True)
    for folder in (data / _UNPACKING, *data.glob(".backup-*")):
        shutil.rmtree(folder, ignore_errors=True)


def finish_restore(data: Path) -> Path | None:
    """Call it with no station open, and at every start. Gives the folder that now holds what was replaced."""
    outgoing = data / _OUTGOING
    if (data / _CHECKED).exists():
        outgoing.mkdir(exist_ok=True)
        _move((*FILES, *FOLDERS, *_DERIVED), data, outgoing)
        (data / _CHECKED).rename(data / _MOVING_IN)
    if (data / _MOVING_IN).exists():
        _move((*FILES, *FOLDERS), data / _MOVING_IN, data)
        shutil.rmtree(data / _MOVING_IN)
    return outgoing.rename(unused_name(data / "before", "restore")) if outgoing.exists() else None


def _move(names: tuple[str, ...], source: Path, target: Path) -> None:
    for name in names:
        if (source / name).exists():
            (source / name).rename(target / name)
    sync(target)
    sync(source)


def pictures(data: Path) -> list[Path]:
    """Every picture of play, in what restores have set aside too. A calibration's photos are not among them."""
    places = [folder / name for folder in (data, *data.glob("before.restore-*")) for name in ("footage", "replays")]
    found = [path for place in places for path in place.rglob("*") if path.is_file()]
    return [*found, *data.glob("latest-fall.jpg"), *data.glob("before.restore-*/latest-fall.jpg")]
