"""Finds the files of a data folder that cannot be used, so that each is named and costs only itself."""

import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.app.media import MatchMedia
from companion.app.notices import LONG_NOTICE, Notices
from companion.calibration import Calibrations
from companion.catalog import CATALOG, find_game
from companion.games.errors import Malformed
from companion.storage.deck import Deck
from companion.storage.files import parse_json, set_aside
from companion.storage.settings import Settings
from companion.storage.webhooks import WEBHOOKS_FILE, load_webhooks
from companion.vulkar.facings import IdolFiles

_PICTURE_FOLDERS = ("replays", "footage")
_LOADERS: dict[str, Callable[[Path], object]] = {
    "settings.json": Settings.load,
    WEBHOOKS_FILE: load_webhooks,
    "records.json": MatchMedia,
    "vulkar.json": lambda data: IdolFiles(data).facings(),
}


@dataclass(frozen=True)
class Damage:
    """A file or folder that cannot be used, by its path within the data folder, and a sentence that says why."""

    part: str
    cause: str


def find_damage(data: Path) -> list[Damage]:
    """Of the settings, records, facings, decks, calibrations and replays. It changes nothing."""
    files = [*data.glob("*.json"), *data.glob("vulkar*.zip"), *data.glob("decks/*.json"), *data.glob("replays/*")]
    found = [_check(data, path) for path in sorted(files) if _in_use(path)]
    for game in CATALOG:
        try:
            Calibrations(data).load(game)
        except Malformed as error:
            found.append(Damage(f"calibration/{game}", _shortened(error, data)))
    return [damage for damage in found if damage]


def set_aside_small_files(data: Path, notices: Notices) -> None:
    """For the files that are read at the start. Each has a default. One from a newer release is left alone."""
    for path in sorted(data.glob("*.json")):
        if _in_use(path) and (damage := _check(data, path)) and not _is_newer(path):
            _set_aside(data, damage, notices)


def set_aside_pictures(data: Path, notices: Notices) -> None:
    """For replays and stills. There may be hundreds, so call it in the background."""
    paths = [*data.glob("*.jpg"), *(path for name in _PICTURE_FOLDERS for path in (data / name).rglob("*"))]
    for path in sorted(filter(_in_use, paths)):
        if (damage := _check(data, path)) and _check(data, path):  # twice, as a still may be half written
            _set_aside(data, damage, notices)


def _in_use(path: Path) -> bool:
    return (
        path.is_file()
        and not path.name.startswith(".")
        and not any(word in path.name for word in (".damaged-", ".unreadable."))
    )


def _check(data: Path, path: Path) -> Damage | None:
    part = path.relative_to(data).as_posix()
    try:
        if part in _LOADERS:
            _LOADERS[part](data)
        elif part.startswith("decks/") and path.stem in CATALOG:
            Deck(find_game(path.stem), path)
        elif path.suffix == ".json":
            parse_json(path.read_bytes(), part)
        elif path.suffix in _IS_WHOLE and not _IS_WHOLE[path.suffix](path):
            return Damage(part, f"{part} is cut short or damaged.")
    except Malformed as error:
        return Damage(part, _shortened(error, data))
    except FileNotFoundError:
        pass  # a picture has made room for a newer one
    except OSError as error:
        return Damage(part, f"Cannot read {part}: {error.strerror}.")
    return None


def _is_whole_jpeg(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(2)
        file.seek(max(0, path.stat().st_size - 4096))  # cameras pad their frames
        return start == b"\xff\xd8" and b"\xff\xd9" in file.read()


def _is_whole_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return zipfile.is_zipfile(file)


_IS_WHOLE = {".jpg": _is_whole_jpeg, ".zip": _is_whole_zip}


def _is_newer(path: Path) -> bool:
    with suppress(Malformed, OSError, TypeError, KeyError):
        stored = parse_json(path.read_bytes(), path.name)
        return path.name in _LOADERS and bool(stored["format" if path.name == "vulkar.json" else "version"] > 1)
    return False


def _shortened(error: Exception, data: Path) -> str:
    return str(error).replace(f"{data}/", "").removesuffix(".") + "."


def _set_aside(data: Path, damage: Damage, notices: Notices) -> None:
    kept = set_aside(data / damage.part)
    notices.post(damage.part, f"{damage.cause} It is set aside as {kept.name}; nothing else is affected.", LONG_NOTICE)
