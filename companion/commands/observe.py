"""`emberwatch observe`: reads a recorded scene with the code that reads the live camera."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import click

from vision.campfire.reader import CampfireReader
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.images import Image, load
from vision.island.lens_reader import open_scene
from vision.resources import limit_resources

Answer = Callable[[Image], dict[str, object]]


def _island(scene: Path) -> Answer:
    reader = open_scene(scene)

    def answer(image: Image) -> dict[str, object]:
        seen = reader.read(image)
        figures = {
            name: {"pose": figure.pose}
            | ({"space": figure.space} if figure.space else {})
            | ({"at": figure.at, "sure": figure.sure} if figure.at else {})
            for name, figure in seen.figures.items()
        }
        slabs = {"slabs": seen.slabs} if reader.setup.slabs else {}
        return {"blocked": seen.blocked, "lost": seen.lost, "figures": figures, **slabs}

    return answer


def _cards(scene: Path) -> Answer:
    reader = CardReader.from_scene(scene)
    for reason in reader.refused:
        click.echo(reason, err=True)

    def answer(image: Image) -> dict[str, object]:
        seen = reader.read(image)
        return {"blocked": False, "card": {"name": seen.name, "sure": seen.sure}}

    return answer


def _campfire(scene: Path) -> Answer:
    reader = CampfireReader.from_scene(scene)

    def answer(image: Image) -> dict[str, object]:
        seen = reader.read(image)
        fire = {"state": seen.state, "height_mm": seen.height_mm, "sure": seen.sure}
        return {"blocked": seen.blocked, "lost": seen.lost, "fire": fire}

    return answer


_READERS: dict[str, Callable[[Path], Answer]] = {"island": _island, "campfire": _campfire, "cards": _cards}


def _reader(scene: Path) -> Answer:
    path = scene / "setup.json"
    try:
        setup = json.loads(path.read_bytes())
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise VisionError(f"{path} is not JSON: {error}.") from error
    kind = setup.get("kind") if isinstance(setup, dict) else None
    if not isinstance(kind, str) or kind not in _READERS:
        raise VisionError(f"{path} is of kind {kind!r}. The kinds that can be read are: {', '.join(_READERS)}.")
    return _READERS[kind](scene)


@click.command()
@click.argument("scene", type=click.Path(exists=True, file_okay=False, path_type=Path))
def observe(scene: Path) -> None:
    """Read a recorded scene, and print a line of JSON for each frame."""
    limit_resources()
    try:
        answer = _reader(scene)
    except VisionError as error:
        raise click.ClickException(str(error)) from error
    frames = sorted(scene.glob("frames/*.jpg"))
    if not frames:
        raise click.ClickException(f"There are no .jpg frames in {scene / 'frames'}.")
    for path in frames:
        try:
            image = load(path)
            began = time.process_time()
            seen = answer(image)
        except VisionError as error:
            raise click.ClickException(f"{path.name}: {error}") from error
        click.echo(json.dumps({"frame": path.name, **seen, "cpu_ms": round(1000 * (time.process_time() - began), 1)}))
