"""A minute of play on the practice island, written once as a scene whose frames are the whole video."""

import itertools

from companion.practice.island.sample import RATE, Sample

TURNS = 4


def write_play(folder, seconds=60):
    """A turn starts every 15 seconds, and every other one has a fall. Gives the sample and its frames."""
    sample, paths = Sample(), []
    sample.write_scene(folder)
    (folder / "frames").mkdir()
    for number in range(round(seconds / 60 * TURNS)):
        video = itertools.chain(sample.rest(1), sample.turn(number, fireball=number % 2 == 0), sample.rest(60))
        for jpeg in itertools.islice(video, 60 * RATE // TURNS):
            paths.append(folder / "frames" / f"{len(paths):04}.jpg")
            paths[-1].write_bytes(jpeg)
    return sample, paths
