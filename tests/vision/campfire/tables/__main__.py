"""Writes labelled scenes of random campfire tables: python -m tests.vision.campfire.tables FOLDER SEED..."""

from pathlib import Path

import click

from tests.vision.campfire.tables.scene import write
from vision.resources import limit_resources


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("seeds", nargs=-1, type=int)
@click.option("--frames", default=40, show_default=True)
def main(folder, seeds, frames):
    """Each scene is FOLDER/table-SEED."""
    limit_resources()
    for seed in seeds:
        write(folder / f"table-{seed}", seed, frames)


if __name__ == "__main__":
    main()
