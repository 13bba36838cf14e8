"""Makes the network's training data, in episodes: a figure is taught from one photo, then looked for in others.

python -m vision.training.patches FILE.npz COUNT SEED [hard]
"""

import math
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.colours import two_colours
from vision.images import Image
from vision.island.network import BASE, PATCH, REACH, UNKNOWN_TILT
from vision.training import paints, prints, shots
from vision.training.backdrops import Backdrops, Episode
from vision.training.canvas import SHAPE, Camera, edge, placed

VIEWS = 8  # patches in an episode. The first is the set-up photo
Sample = tuple[Image, Image, Image, list[float]]


class Studio(Backdrops):
    """Makes episodes of labelled patches."""

    def _sample(self, episode: Episode, pose: int, taught: bool) -> Sample:
        """The frame, the empty board, the figure's mask, and a row: tilt, class, middle, foot, size."""
        rng, u = self.rng, self.rng.uniform
        shot = self._pick(episode.figure.fallen if pose == 2 else episode.figure.standing)
        middle = self._near(0, self._pick([2, 5] if taught else [3, 7, 13]))
        tilt, turn = (
            abs(shot.tilt + rng.normal(0, 0.13)),
            float(np.clip(rng.normal(0, 0.1 / (shot.tilt + 0.03)), -3, 3)),
        )
        if pose == 2 and u() < (0.12 if self._hard else 0.3):  # on a slope, it shows any side at any tilt
            tilt, turn = u(0, 0.9), rng.normal(0, 0.3)
        if u() < 0.1:
            tilt, turn = UNKNOWN_TILT, u(0, 7)
        size = math.exp(rng.normal(0, 0.12 if u() < 0.82 else 0.3))
        place = placed(middle, size, turn, math.exp(rng.normal(0.01, 0.06)), self._pick([1, -1]))
        foot = middle + place[:, :2] @ shot.foot
        seen, bare = self._grounds(episode, foot + self._near(0, 5), u() < (0.3 if pose == 2 else 0.6))
        if u() < 0.03:  # cards have come or gone, or the table beside the board has moved
            bare = self._grounds(episode, foot, on_space=False)[1]
        for canvas in (seen, bare):
            if u() < 0.35:
                canvas.glare()
        if u() < 0.1:
            self._rival(episode, bare, self._near(0, 25), ghost=u() < 0.6)
        if u() < 0.05:
            self._paper(episode, seen, u(5, 15))
        if u() < 0.25:
            self._prop(episode, seen, bare, middle + self._near(14, 32), u() < 0.3)
        if u() < 0.2:
            self._rival(episode, seen, middle + self._near(15, 30))
        mask, change = np.zeros(SHAPE, "f4"), episode.change * (0.4 if taught else 1)
        if pose:
            shown = 1 - edge(rng, u(0, 16)) if u() < 0.1 and not taught else None
            mask = seen.paste(shot, place, episode.scheme.finish(rng, change), shown)
            if u() < 0.04:
                mask *= 1 - self._idol(episode, seen, bare, beside=True)
        elif u() < 0.88:
            self._decoy(episode, seen, bare)
        if u() < 0.2 and not taught:
            mask *= 1 - self._prop(episode, seen, bare, middle + self._near(12, 26), u() < 0.45)
        if u() < 0.12:
            mask *= 1 - self._rival(episode, seen, middle + self._near(13, 26))
        if pose and mask.sum() < 0.45 * shot.light[..., 3].sum() / 255 * (BASE * size / shots.UNIT) ** 2:
            return self._sample(episode, pose, taught)
        for canvas in (seen, bare):
            if u() < 0.12:
                canvas.shade()
            if u() < 0.05:
                self._strokes(episode, canvas)
        row = [tilt, pose, *middle / REACH, *foot / REACH, 3 * math.log(size)]
        return episode.camera.develop(seen, change), episode.camera.develop(bare, 0.25 * change), mask, row

    def episode(self) -> tuple[Image, Image, Image, Image, Image]:
        """VIEWS samples, and the figure's two colours as the first shows them."""
        rng = self.rng
        figure, camera = self._pick(self._figures), Camera(rng, self._noise)
        episode = Episode(
            figure,
            paints.scheme(rng, figure.kind),
            camera,
            self._pick(self._boards),
            rng.uniform(0.3, 1) + 0.2 * self._hard,
        )
        samples = [self._sample(episode, 1, taught=True)]
        for _ in range(VIEWS - 1):
            other = self._pick(self._figures)  # owners also teach one piece and play with its like
            now = (
                replace(episode, figure=other)
                if other.kind == figure.kind and rng.random() < (0.2 if self._hard else 0.6)
                else episode
            )
            pose = self._pick([0, 0, 0, 0, 0, 1, 1, 1, 2, 2] if figure.fallen else [0, 1])
            samples.append(self._sample(now, pose, taught=False))
        seen, bare, masks, rows = (np.array(column) for column in zip(*samples, strict=True))
        weights = cv2.blur(masks[0], (2, 2)).ravel() ** 4
        colours = two_colours(seen[0].reshape(-1, 3)[weights > 0], weights[weights > 0])
        if not episode.scheme.shares_body and rng.random() < 0.12:  # as when the set-up first tries a colour
            colours[:] = colours[rng.integers(2)]
        coarse = (255 * masks.reshape(VIEWS, PATCH // 2, 2, PATCH // 2, 2).mean((2, 4))).astype("u1")
        return seen.transpose(0, 3, 1, 2), bare.transpose(0, 3, 1, 2), coarse, rows.astype("f4"), colours


def main(path: str | Path, count: int | str, seed: int | str, kind: str = "") -> None:
    """Writes `count` patches."""
    cv2.setNumThreads(1)
    episodes = int(count) // VIEWS
    studio = Studio(np.random.default_rng(int(seed)), max(8, episodes // 24), prints.photographs(), hard=kind == "hard")
    seen, bare, mask, rows, colours = map(np.stack, zip(*(studio.episode() for _ in range(episodes)), strict=True))
    np.savez(path, seen=seen, bare=bare, mask=mask, rows=rows, colours=colours)


if __name__ == "__main__":
    main(*sys.argv[1:])
