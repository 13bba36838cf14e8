"""`emberwatch grade`: measures the camera's readers on labelled scenes."""

import statistics
import tempfile
import zipfile
import zlib
from functools import partial
from pathlib import Path

import click

from vision.errors import VisionError
from vision.grading import Results, grade_scene
from vision.resources import limit_resources

_PERCENT = click.FloatRange(0, 100)


def _grade(scene: Path) -> Results:
    warn = partial(click.echo, err=True)
    if scene.is_dir():
        return grade_scene(scene, warn)
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(scene) as archive:
                archive.extractall(folder)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise VisionError(f"{scene} is not a scene's folder, and cannot be unzipped: {error}.") from error
        setups = list(Path(folder).rglob("setup.json"))
        if len(setups) != 1:
            raise VisionError(f"{scene} must hold one scene, but has {len(setups)} files named setup.json.")
        try:
            return grade_scene(setups[0].parent, warn)
        except VisionError as error:
            raise VisionError(str(error).replace(folder, str(scene))) from error


def _summary(results: Results) -> str:
    shares = ", ".join(f"{results.percent(grade):.1f}% {grade}" for grade in ("right", "asked", "wrong"))
    parts = [f"{len(results.readings)} readings, {shares}" if results.readings else "no readings"]
    if falls := [reading.grade for reading in results.readings if reading.truth == "fallen"]:
        parts.append(f"{falls.count('right')} of {len(falls)} falls found")
    if results.hands:
        parts.append(f"{sum(results.hands)} of {len(results.hands)} hands seen")
    if results.false_hands:
        parts.append(f"{results.false_hands} clear frames blocked")
    if results.height_errors:
        parts.append(f"height off by {statistics.mean(results.height_errors):.1f} mm")
    return "; ".join(parts)


@click.command()
@click.argument("scenes", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-v", "--verbose", is_flag=True, help="List each reading that was not right, with the reader's reason.")
@click.option("--right", type=_PERCENT, default=0, help="Exit with 1 if a smaller percentage is right.")
@click.option("--wrong", type=_PERCENT, default=100, help="Exit with 1 if a larger percentage is wrong.")
def grade(scenes: tuple[Path, ...], verbose: bool, right: float, wrong: float) -> None:
    """Measure the camera's readers on labelled scenes: folders, or saved footage."""
    limit_resources()
    together = Results()
    for scene in scenes:
        try:
            results = _grade(scene)
        except VisionError as error:
            raise click.ClickException(str(error)) from error
        for each in results.readings:
            if verbose and each.grade != "right":
                click.echo(f"  {each.frame}, {each.subject} ({each.truth}): {each.grade}. {each.why or ''}".rstrip())
        click.echo(f"{scene.name or scene}: {_summary(results)}")
        together.add(results)
    if len(scenes) > 1:
        click.echo(f"Together: {_summary(together)}")
    if together.percent("right") < right:
        raise click.ClickException(f"Less than {right:g}% is right.")
    if together.percent("wrong") > wrong:
        raise click.ClickException(f"More than {wrong:g}% is wrong.")
