"""Everything worth keeping as one zip file, and putting such a file's contents in place of what is there."""

import os
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Literal

from pydantic import BaseModel

from companion.app.damage import Damage, find_damage
from companion.games.errors import Malformed
from companion.match import write_ahead
from companion.match.log import LOG_FILE, Log, StorageError
from companion.match.rescue import copy_log, fault_in, is_behind, mend, open_log, spare_of
from companion.storage.files import parse_model, sync, unused_name

VERSION = 1
MOST_BYTES = 2 * 2**30  # packed, and unpacked too
MOST_FILES = 20_000
FILES = (LOG_FILE, "settings.json", "vulkar.json", "vulkar-photos.zip", "records.json", "webhooks.json")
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
# What file managers, editors and SQLite viewers leave beside the files that they have opened.
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.[^./]|(eh)?thumbs\.db$|desktop\.ini$)|(\.(bak|orig|old|tmp|swp)|~|-wal|-shm)$", re.IGNORECASE
)
# A restore moves through these folders. Each step is a rename, so one that was cut short can be finished.
_UNPACKING, _CHECKED, _MOVING_IN, _OUTGOING = ".restore-1", ".restore-2", ".restore-3", ".restore-old"


class _Contents(BaseModel):
    format: Literal["emberwatch-backup"]
    version: int


def scratch_place(data: Path) -> Path | None:
    """The data folder, as the system's temporary one may be in memory. None stands for that, if ours is read-only."""
    return data if os.access(data, os.W_OK) else None


def write_backup(data: Path, target: IO[bytes], replays: bool = True) -> list[str]:
    """Safe while Emberwatch runs. Gives a warning for each part that is damaged, and so would not be restored."""
    if not (data / LOG_FILE).exists():
        raise Malformed(f"There is nothing to back up in {data}.")
    found = [path for name in FOLDERS if replays or name != "replays" for path in sorted((data / name).rglob("*"))]
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.writestr(_CONTENTS, _Contents(format="emberwatch-backup", version=VERSION).model_dump_json())
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=scratch_place(data)) as scratch:
            warnings = _copy_matches(data, Path(scratch))
            archive.write(Path(scratch) / LOG_FILE, LOG_FILE)
        for path in [*(data / name for name in FILES if name != LOG_FILE), *found]:
            name = path.relative_to(data).as_posix()
            if path.is_file() and _belongs(name):
                with suppress(FileNotFoundError):  # a replay has made room for a newer one
                    archive.write(path, name, zipfile.ZIP_STORED if path.suffix in (".jpg", ".zip") else None)
        _check_size(archive)
    return warnings + damage_warnings(data, replays)


def damage_warnings(data: Path, replays: bool = True) -> list[str]:
    """What a backup made now could not give back."""
    found = [damage for damage in find_damage(data) if replays or not damage.part.startswith("replays/")]
    return [f"{damage.cause} A restore will leave that part out." for damage in found if _belongs(damage.part)]


def _copy_matches(data: Path, scratch: Path) -> list[str]:
    """SQLite cannot read a log in a read-only folder, and a damaged one must be mended, so those are done on a copy."""
    log, copy = data / LOG_FILE, scratch / "copy" / LOG_FILE
    with suppress(StorageError):
        if log.stat().st_size and not is_behind(log):
            copy_log(log, scratch / LOG_FILE)
            return []
    copy.parent.mkdir()
    for path in filter(Path.exists, (log, write_ahead.file_of(log), spare_of(log))):
        shutil.copyfile(path, copy.with_name(path.name))
    opened, mended = open_log(copy)
    opened.close()
    if fault_in(copy):
        mended = mend(copy)
    copy_log(copy, scratch / LOG_FILE)
    return (
        [f"{LOG_FILE} is damaged. The backup has its spare copy, and all that could still be read."] if mended else []
    )


def _check_size(archive: zipfile.ZipFile) -> None:
    listed = archive.infolist()
    if len(listed) > MOST_FILES or sum(member.file_size for member in listed) > MOST_BYTES:
        raise Malformed(f"A backup holds at most {MOST_FILES} files and {MOST_BYTES // 2**30} GB.")


def _belongs(name: str) -> bool:
    parts = name.split("/")
    return name in FILES or (parts[0] in FOLDERS and 1 < len(parts) <= 8 and all(map(_PART.fullmatch, parts)))


def _members(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """A backup that was unpacked and zipped again has a folder round it, and the computer's own hidden files."""
    _check_size(archive)
    listed = archive.infolist()
    contents = next((member for member in listed if member.filename.split("/")[-1] == _CONTENTS), None)
    if contents is None or contents.file_size > 10_000:
        raise Malformed("That zip file is not an Emberwatch backup.")
    if (version := parse_model(_Contents, archive.read(contents), "The backup").version) != VERSION:
        raise Malformed(f"That backup has format {version}, from a newer Emberwatch. This one reads {VERSION}.")
    for member in listed:
        name = member.filename.removeprefix(contents.filename.removesuffix(_CONTENTS))
        if member is contents or member.is_dir() or _CLUTTER.search(name):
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


def _check_matches(folder: Path) -> None:
    try:
        if fault := fault_in(folder / LOG_FILE):
            raise StorageError(fault)
        Log(folder / LOG_FILE).close()  # refuses a newer format
    except StorageError as error:
        raise Malformed(f"The backup cannot be used. {str(error).replace(f'{folder}/', '')}") from error


def _leave_out(damage: Damage, folder: Path, data: Path) -> str:
    """What is in use takes the damaged part's place."""
    part, in_use = folder / damage.part, data / damage.part
    shutil.rmtree(part) if part.is_dir() else part.unlink()
    if not in_use.exists():
        return f"{damage.cause} That part of the backup was left out."
    shutil.copytree(in_use, part) if in_use.is_dir() else shutil.copyfile(in_use, part)
    return f"{damage.cause} That part of the backup was left out, and the one that was here is kept."


def prepare_restore(data: Path, file: Path) -> list[str]:
    """Unpacks and checks a backup, and names each damaged part. Nothing in use changes until `finish_restore`."""
    folder = data / _UNPACKING
    shutil.rmtree(folder, ignore_errors=True)
    try:
        _unpack(file, folder)
        _check_matches(folder)
        left_out = [_leave_out(damage, folder, data) for damage in find_damage(folder)]
        for path in (*folder.rglob("*"), folder):
            sync(path)
        folder.rename(data / _CHECKED)
        return left_out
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
