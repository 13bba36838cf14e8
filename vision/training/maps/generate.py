"""Makes training pictures for the trail network: python -m vision.training.maps.generate OUT.npz COUNT SEED"""

import sys

import cv2
import numpy as np

from vision.images import Image
from vision.mapping.network import STRIDE, colours_at, likeness
from vision.training.maps.scene import Scene, make_scene

SIDE = 160


def _peaks(points: Image, spread: float) -> Image:
    along = np.arange(SIDE // STRIDE) * STRIDE + (STRIDE - 1) / 2
    across, down = (np.exp(-0.5 * ((along - axis[:, None]) / spread) ** 2) for axis in points.T)
    return np.asarray(np.minimum(down.T @ across, 1))


def _wanted(scene: Scene, step: float) -> Image:
    lines = np.zeros((SIDE, SIDE), np.uint8)
    for link in scene.links:
        cv2.polylines(lines, [np.rint(scene.spaces[list(link)]).astype(np.int32)], False, (255,), 4)
    links = cv2.resize(lines, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA)
    return np.dstack([255 * _peaks(scene.spaces, 1.2 + 0.08 * step), links, 255 * _peaks(scene.tokens, 2)])


def main(out: str, count: str, seed: str) -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(int(seed))
    seen = np.empty((int(count), SIDE, SIDE, 4), np.uint8)
    wanted = np.empty((int(count), SIDE // STRIDE, SIDE // STRIDE, 3), np.uint8)
    for index in range(int(count)):
        step = float(np.exp(rng.uniform(np.log(14), np.log(33))))
        scene = make_scene(rng, SIDE, step)
        inside = scene.spaces[((scene.spaces > 2) & (scene.spaces < SIDE - 2)).all(axis=1)]
        known = rng.permutation(inside)[: rng.choice((0, 1, 2, 3, 3, 3, 6, 10))]
        if rng.random() < 0.2:
            known = np.vstack([known, rng.uniform(0, SIDE - 1, (1, 2))])
        colours = colours_at(scene.picture, known + rng.normal(0, 1, known.shape))
        colours *= np.exp(rng.normal(0, 0.08, (len(colours), 1))).astype(np.float32)
        seen[index] = np.dstack([scene.picture, likeness(scene.picture, colours)])
        wanted[index] = _wanted(scene, step)
    np.savez(out, seen=seen, wanted=wanted)


if __name__ == "__main__":
    main(*sys.argv[1:])
