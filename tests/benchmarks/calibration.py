"""Measures calibration on recorded scenes and photos: python -m tests.benchmarks.calibration --help"""

import json
import time
from pathlib import Path

import click
import numpy as np

from tests.support.maps import Tally, score
from vision.errors import VisionError
from vision.images import load
from vision.island.trail import propose
from vision.lens import find_sheet, measure
from vision.mapping.proposal import NoTrail, propose_map
from vision.resources import limit_resources
from vision.training.maps.scene import make_scene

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


def random_islands(count):
    """Whole boards in the training pictures' many styles, from seeds that were not trained on."""
    for seed in range(1000, 1000 + count):
        rng = np.random.default_rng(seed)
        scene = make_scene(rng, 640, rng.uniform(26, 40))
        spaces = {name: at for name, at in enumerate(scene.spaces.tolist()) if min(at) > 0 and max(at) < 639}
        if links := [link for link in scene.links if spaces.keys() >= set(link)]:
            yield f"random {seed}", scene.picture, [(0, 0), (639, 0), (639, 639), (0, 639)], spaces, links


@main.command()
@FOLDERS
@click.option("--random", default=0, help="How many islands of random styles to add.")
def maps(folders, random):
    """Proposes each scene's map from its corners and three of its spaces."""
    limit_resources()
    setups = [(folder, json.loads((folder / "setup.json").read_text())) for folder in folders]
    scenes = [(at.name, load(at / s["empty"]), s["outline"], s["spaces"], s["links"]) for at, s in setups]
    tallies = []
    for name, photo, outline, spaces, links in [*scenes, *random_islands(random)]:
        began = time.process_time()
        try:
            found = propose_map(photo, outline, list(spaces.values())[5::35][:3])
            tallies.append(score(dict(enumerate(found.spaces)), found.links, spaces, links))
        except NoTrail:
            tallies.append(score({}, [], spaces, links))
        click.echo(f"{name}: spaces {tallies[-1][0]}; links {tallies[-1][1]}; {time.process_time() - began:.1f} s")
    click.echo("all: spaces {}; links {}".format(*(Tally(*total) for total in np.sum(tallies, axis=0))))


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
