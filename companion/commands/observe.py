"""`emberwatch observe`: reads a recorded scene with the code that reads the live camera."""

import json
from functools import partial
from pathlib import Path

import click

from vision.errors import VisionError
from vision.explain import draw
from vision.images import encode
from vision.observing import Reading, read_scene
from vision.resources import limit_resources


def _save_explanation(reading: Reading, folder: Path) -> None:
    path = folder / str(reading.answer["frame"])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(draw(reading.image, reading.explain())))
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from error


@click.command()
@click.argument("scene", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--explain",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also write a picture of each frame, with the candidates, their scores and the reason for each doubt.",
)
def observe(scene: Path, explain: Path | None = None) -> None:
    """Read a recorded scene, and print a line of JSON for each frame."""
    if explain and explain.resolve() in ((scene / "frames").resolve(), (scene / "setup").resolve()):
        raise click.ClickException(f"{explain} holds the scene's own pictures. Choose another folder.")
    limit_resources()
    try:
        for reading in read_scene(scene, partial(click.echo, err=True)):
            click.echo(json.dumps(reading.answer))
            if explain:
                _save_explanation(reading, explain)
    except VisionError as error:
        raise click.ClickException(str(error)) from error
