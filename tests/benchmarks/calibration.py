"""Measures calibration on recorded scenes and photos: python -m tests.benchmarks.calibration --help"""

import json
from pathlib import Path

import click
import numpy as np

from vision.errors import VisionError
from vision.images import load
from vision.island.trail import propose
from vision.lens import find_sheet, measure

FOLDERS = click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))


def stretches(links, longest=16):
    """Trails that cover each link once."""
    left = [tuple(link) for link in links]
    while left:
        trail = list(left.pop(0))
        while len(trail) < longest and (onward := next((link for link in left if link[0] == trail[-1]), None)):
            left.remove(onward)
            trail.append(onward[1])
        yield trail


@click.group()
def main():
    pass


@main.command()
@FOLDERS
def trails(folders):
    """Draws along each scene's trails with an unsteady finger. Found means within a third of a step."""
    for folder in folders:
        setup = json.loads((folder / "setup.json").read_text())
        photo, at = load(folder / setup["empty"]), {name: np.array(p) for name, p in setup["spaces"].items()}
        step = np.median([np.linalg.norm(at[a] - at[b]) for a, b in setup["links"]])
        for label, hint, shortest in (("as the first stroke", None, 6), ("as a later stroke", step, 2)):
            finger, spaces, found, proposed = np.random.default_rng(1), 0, 0, 0
            for trail in stretches(setup["links"]):
                if len(trail) >= shortest:
                    true = np.array([at[name] for name in trail])
                    guess = np.array(propose(photo, finger.normal(true, 0.08 * step), hint))
                    apart = np.linalg.norm(true[:, None] - guess, axis=2)
                    found += len({row.argmin() for row in apart if row.min() < step / 3})
                    spaces, proposed = spaces + len(true), proposed + len(guess)
            click.echo(f"{folder.name}, {label}: {found} of {spaces} found, {proposed - found} stray")


@main.command()
@FOLDERS
def lens(folders):
    """Measures the lens from each folder's photos of a sheet."""
    for folder in folders:
        views = [find_sheet(load(path)) for path in sorted(folder.glob("*.jpg"))]
        try:
            result = measure([view for view in views if view])
        except VisionError as error:
            result = error
        click.echo(f"{folder.name}: a sheet in {sum(map(bool, views))} of {len(views)} photos. {result}")


if __name__ == "__main__":
    main()
