"""The stills that the camera read during a game, kept so that a misreading can be exported as a labelled scene."""

import io
import json
import shutil
import threading
import zipfile
from contextlib import suppress
from pathlib import Path

from companion.games.errors import Malformed
from companion.games.game import Json
from companion.storage.files import read_model
from vision.island.observation import Observation, Sighting
from vision.island.setup import IslandSetup
from vision.lens import LENS_FILE

MOST_FRAMES = 400


def _label(sighting: Sighting) -> Json:
    """A reading that the camera doubted and nobody settled is marked as out of sight, so that it is not scored."""
    if sighting.pose == "absent" or sighting.at is None:
        return {"pose": "absent"}
    label = {"pose": sighting.pose, "at": sighting.at, "visible": float(sighting.sure)}
    return label | {"space": sighting.space} if sighting.space else label


def _read_label(path: Path) -> Json | None:
    """None for one that a power cut has spoilt: the other stills are of use without it."""
    try:
        line: Json = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    return line


class Footage:
    """The stills of one game, each with its reading, and the calibration that they were read by."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._latest: Path | None = None
        self._lock = threading.Lock()

    def record(self, match: int, scene: Path, jpeg: bytes, seen: Observation) -> None:
        with self._lock:
            self._record(match, scene, jpeg, seen)

    def _record(self, match: int, scene: Path, jpeg: bytes, seen: Observation) -> None:
        setup, mark = (scene / "setup.json").read_bytes(), self._folder / f"match-{match}"
        copy = self._folder / "scene" / "setup.json"
        if not mark.exists() or mark.read_bytes() != setup:
            shutil.rmtree(self._folder, ignore_errors=True)
        if not (mark.exists() and copy.exists() and copy.read_bytes() == setup):  # a damaged copy is made again
            shutil.copytree(scene, copy.parent, dirs_exist_ok=True)
            mark.write_bytes(setup)
        (self._folder / "stills").mkdir(exist_ok=True)
        stills = self._stills()
        self._latest = self._folder / "stills" / f"{int(stills[-1].stem) + 1 if stills else 1:05}.json"
        self._latest.with_suffix(".jpg").write_bytes(jpeg)
        figures = {colour: _label(sighting) for colour, sighting in seen.figures.items()}
        line = {"frame": f"{self._latest.stem}.jpg", "hand": False, "figures": figures, "tags": []}
        self._latest.write_text(json.dumps(line))
        for old in stills[: max(0, len(stills) + 1 - MOST_FRAMES)]:
            old.unlink()
            old.with_suffix(".jpg").unlink(missing_ok=True)

    def correct(self, colour: str, sighting: Sighting) -> None:
        """A player's word replaces the camera's in the last still."""
        with self._lock:
            if self._latest and (line := _read_label(self._latest)):
                line["figures"][colour] = _label(sighting)
                line["tags"] = sorted({*line["tags"], f"{colour} corrected"})
                self._latest.write_text(json.dumps(line))

    def wipe(self) -> None:
        with self._lock:
            self._latest = None
            shutil.rmtree(self._folder, ignore_errors=True)

    def export(self) -> bytes:
        """A zip file that holds one scene. Recording goes on while it is packed."""
        with self._lock:
            if not (stills := self._stills()):
                raise Malformed("There is no footage yet: the camera has not watched a game.")
            scene = self._folder / "scene"
            try:
                setup = read_model(IslandSetup, scene / "setup.json")
            except Malformed as error:
                raise Malformed(f"The footage's copy of the calibration is damaged. {error}") from error
            labels = {still: json.dumps(line) for still in stills if (line := _read_label(still))}
        shown = {
            example.image for examples in (*setup.figures.values(), *setup.tokens.values()) for example in examples
        }
        packed, truth = io.BytesIO(), []
        with zipfile.ZipFile(packed, "w") as archive:
            for name in sorted({"setup.json", setup.empty, *shown, *(lens.name for lens in scene.glob(LENS_FILE))}):
                archive.write(scene / name, f"scene/{name}")
            for still, label in labels.items():
                with suppress(FileNotFoundError):  # the oldest still has just made way for a new one
                    archive.write(still.with_suffix(".jpg"), f"scene/frames/{still.stem}.jpg")
                    truth.append(f"{label}\n")
            archive.writestr("scene/truth.jsonl", "".join(truth))
        return packed.getvalue()

    def _stills(self) -> list[Path]:
        return sorted((self._folder / "stills").glob("[0-9]" * 5 + ".json"))
