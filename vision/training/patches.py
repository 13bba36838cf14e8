"""Makes the network's training data: python -m vision.training.patches FILE.npz COUNT SEED"""

import sys

import cv2
import numpy as np

from vision.colours import colour_distance
from vision.island.network import BASE, PATCH, REACH, UNKNOWN_TILT
from vision.training import art, shapes, sprites
from vision.training.sprites import paste, placed

CENTRE = np.full(2, (PATCH - 1) / 2)
SHAPE = (PATCH, PATCH)
GRID = np.mgrid[:PATCH, :PATCH][::-1].astype("f4") - (PATCH - 1) / 2


class Studio:
    """A stock of sprites and art, and the ways to put a patch together from them."""

    def __init__(self, rng, stock):
        self.rng = rng
        self.standing, self.fallen = [], []
        for _ in range(stock):
            cloud = shapes.figure(rng)
            self.standing.append(self.shot(sprites.stood(cloud, rng)))
            self.fallen.append(self.shot(sprites.toppled(cloud, rng, rng.random() < 0.4)))
        self.marbles = [self.shot(shapes.marble(rng)) for _ in range(stock // 8 + 1)]
        self.trees = [self.shot(shapes.tree(rng)) for _ in range(stock // 20 + 1)]
        self.clutter = [self.shot(shapes.clutter(rng)) for _ in range(stock // 8 + 1)]
        self.mouths = [self.shot(shapes.mouth(rng)) for _ in range(stock // 8 + 1)]
        self.tokens = [self.token() for _ in range(stock // 4 + 1)]
        self.boards = [art.board(rng, 400, 26) for _ in range(stock // 8 + 1)]

    def shot(self, cloud):
        sprite = sprites.draw(cloud, self.rng.uniform(0, self.rng.choice([0.6, 1.0, 1.0])), self.rng)
        return sprites.flattened(sprite, self.rng) if self.rng.random() < 0.17 else sprite

    def token(self):
        layers = art.token(self.rng, sprites.SIDE, sprites.UNIT)
        return sprites.Sprite(np.dstack([layers, np.roll(layers[..., 0], 2, 0) * 0.4]), np.zeros(2), 0)

    def pick(self, stock):
        return stock[self.rng.integers(len(stock))]

    def near(self, least, most):
        turn = self.rng.uniform(0, 7)
        return self.rng.uniform(least, most) * np.array([np.cos(turn), np.sin(turn)])

    def grounds(self, on_space):
        """The same piece of art twice, not quite in register, perhaps with a space at a given point."""
        rng = self.rng
        board, spaces = self.pick(self.boards)
        place = placed(rng.uniform(70, 330, 2), rng.uniform(1.1, 1.8), rng.uniform(0, 7))
        if on_space is not None and np.abs((space := self.pick(spaces)) - 200).max() < 150:
            place[:, 2] = space - place[:, :2] @ on_space
        slip = np.column_stack([rng.normal(0, 0.012, (2, 2)), rng.normal(0, 0.5, 2)]) * rng.choice([0.2, 1, 1, 1, 4])
        pair = []
        for matrix in (place, place + slip):
            matrix[:, 2] -= matrix[:, :2] @ CENTRE
            pair.append(cv2.LUT(cv2.warpAffine(board, matrix, SHAPE, flags=cv2.WARP_INVERSE_MAP | 1), sprites.LINEAR))
        return pair

    def other_colour(self, colour):
        while colour_distance(210 * (other := art.paint(self.rng)), 210 * colour) < 1.8:
            pass
        return other

    def extra(self, seen, bare, at, colour, alike):
        """Something that is not the figure. Returns what it covers in the frame."""
        rng, kind = self.rng, self.rng.random()
        own = np.clip(colour * rng.normal(1, 0.08, 3), 0, 1) if alike else art.paint(rng)
        size, turn, gloss, where = BASE * rng.uniform(0.8, 1.2), rng.uniform(0, 7), rng.uniform(0.05, 0.8), rng.random()
        if kind < 0.34:
            sprite = self.pick(self.marbles)
        elif kind < 0.5:
            sprite, gloss, where = self.pick(self.tokens), 1, where * 1.5
        elif kind < 0.6:
            sprite, gloss = self.pick(self.clutter), gloss / 4
        elif kind < 0.76:
            sprite, gloss, at = self.pick(self.trees), gloss / 6, at + (at - CENTRE) * 0.5 + self.near(0, 12)
            own = own if alike else np.array([0.3, 0.6, 0.25]) * rng.normal(1, 0.2, 3).clip(0.3, 1.6)
            paste(bare, sprite, placed(at, size, turn + rng.choice([0, 1]) * rng.uniform(0, 7)), own**2.2, gloss)
            return paste(seen, sprite, placed(at, size, turn), own**2.2, gloss)
        else:
            own, gloss, where = self.other_colour(colour), gloss / 4, 0
            sprite, turn = (
                (self.pick(self.standing), rng.normal(0, 0.3)) if kind < 0.92 else (self.pick(self.fallen), turn)
            )
        if where > 0.72:
            paste(bare, sprite, placed(at + self.near(0, rng.choice([1, 10])), size, turn), own**2.2, gloss)
        return 0 if 0.72 < where < 0.88 else paste(seen, sprite, placed(at, size, turn), own**2.2, gloss)

    def edge(self, distance):
        """One side of a curved line that passes at a distance from the centre."""
        x, y = self.near(1, 1)
        along, across = GRID[0] * x + GRID[1] * y, GRID[0] * y - GRID[1] * x
        return np.clip(along - distance - self.rng.uniform(-0.01, 0.03) * across**2, 0, 1).astype("f4")

    def glare(self, image):
        rng, kind = self.rng, self.rng.random()
        if kind < 0.25:
            ridges = 1 - np.abs(art.clouds(rng, SHAPE, rng.uniform(7, 20))) * rng.uniform(3, 9)
            spots = np.clip(ridges, 0, 1) * np.clip(art.clouds(rng, SHAPE, 14) - 0.2, 0, 1)
            image += spots[..., None] * rng.uniform(0.1, 0.7)
        elif kind < 0.42:
            sheen = np.clip(art.clouds(rng, SHAPE, rng.uniform(8, 30)) * rng.uniform(1, 3), 0, 1.5)
            image += sheen[..., None] * rng.uniform(0, 0.16)
        elif kind < 0.65:  # one flat face, such as a stepping stone, catches the lamp
            unlike = np.abs(np.sqrt(image) - np.sqrt(image[22:26, 22:26].mean((0, 1)))).sum(2)
            face = np.clip(2 - unlike / rng.uniform(0.1, 0.25), 0, 1)
            face *= 1 - self.edge(rng.uniform(0, 25)) if rng.random() < 0.5 else np.hypot(*GRID) < rng.uniform(13, 20)
            white = np.exp(rng.uniform(-3, -0.2) + rng.normal(0, 0.08, 3)).astype("f4")
            image += face[..., None] * (white + image * rng.uniform(-0.2, 0.4))

    def sheen(self):
        return self.rng.choice([0, 0.01, 0.03, 0.06, 0.11]) * self.rng.random()

    def idol(self, seen, bare, colour, beside):
        """It is big and dark, and turns its bright eyes and mouth into view. Returns what it covers."""
        rng = self.rng
        cover = self.edge(rng.uniform(0, 18) if beside else rng.uniform(-14, 10))
        stone = art.ink(rng) ** 2.2 * 0.1 + rng.uniform(0, 0.04)
        bare += np.roll(cover, rng.integers(-2, 3), 0)[..., None] * (stone - bare)
        seen += cover[..., None] * (stone - seen)
        if not beside:
            shown, albedo = 1 - cover if rng.random() < 0.3 else None, colour**2.2 * rng.uniform(0.4, 1.2)
            for eye in range(rng.integers(1, 4)):
                at, size = (
                    (self.near(10, 24), rng.uniform(0.5, 1.1)) if eye else (self.near(0, 9), rng.uniform(0.8, 1.3))
                )
                part = self.pick(self.marbles if eye else self.pick([self.clutter, self.mouths, self.mouths]))
                paste(seen, part, placed(CENTRE + at, BASE * size, rng.uniform(0, 7)), albedo, 0.08, shown=shown)
        return cover

    def develop(self, image, blur, unevenness):
        rng = self.rng
        light = np.exp(art.clouds(rng, SHAPE, rng.uniform(12, 50)) * unevenness)
        if rng.random() < 0.12:
            light *= 1 - rng.uniform(0.2, 0.6) * cv2.blur(self.edge(rng.uniform(-10, 20)), (5, 5))
        image = image * light[..., None] * np.exp(rng.normal(0, 0.05, 3) + rng.normal(0, 0.1)).astype("f4")
        white = rng.uniform(0.4, 1) if rng.random() < 0.15 else 1  # a burnt-out frame, dimmed to match
        image = cv2.pow(np.clip(cv2.GaussianBlur(image, (5, 5), blur), 1e-5, white), 1 / 2.2) * 255
        image += rng.standard_normal(image.shape, "f4") * rng.uniform(0.3, 3.5)
        image = np.clip(image, 0, 255).astype("u1")
        if rng.random() < 0.3:
            return cv2.imdecode(
                cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(75, 98))])[1], 1
            )
        return image

    def sample(self):
        """The frame, the empty board, the figure's mask, and a row: colour, tilt, class, middle, foot, size."""
        rng = self.rng
        pose = rng.choice(3, p=[0.42, 0.32, 0.26])
        sprite = self.pick(self.fallen if pose == 2 else self.standing)
        middle, turn = self.near(0, rng.choice([3, 7, 13])), np.clip(rng.normal(0, 0.09 / (sprite.tilt + 0.03)), -3, 3)
        tilt = abs(sprite.tilt + rng.normal(0, 0.12))
        if pose == 2 and rng.random() < 0.4:  # on a slope, it shows any side at any tilt
            tilt, turn = rng.uniform(0, 0.9), rng.normal(0, 0.3)
        if rng.random() < 0.08:
            tilt, turn = UNKNOWN_TILT, rng.uniform(0, 7)
        size = np.exp(rng.normal(0, 0.11 if rng.random() < 0.88 else 0.3))
        place = placed(CENTRE + middle, BASE * size, turn, np.exp(rng.normal(0.01, 0.06)))
        foot = middle + place[:, :2] @ sprite.foot
        seen, bare = self.grounds(foot + self.near(0, 5) if rng.random() < (0.3 if pose == 2 else 0.6) else None)
        self.glare(seen)
        self.glare(bare)
        colour, plain = art.paint(rng), not pose and rng.random() < 0.3
        if plain or rng.random() < 0.2:
            under = seen[20:28, 20:28].mean((0, 1)).clip(0) ** (1 / 2.2)
            colour = np.clip(under * rng.normal(1, 0.08, 3) * rng.uniform(0.9, 1.35), 0.04, 1).astype("f4")
        for _ in range(rng.poisson(0.5)):
            self.extra(seen, bare, CENTRE + middle + self.near(13, 32), colour, rng.random() < 0.3)
        mask = np.zeros(SHAPE, "f4")
        if pose:
            shown = 1 - self.edge(rng.uniform(0, 16)) if rng.random() < 0.12 else None
            albedo = colour**2.2 * np.exp(rng.normal(0, 0.25) + rng.normal(0, 0.06, 3))
            gloss, shadow = np.exp(rng.uniform(-4.5, -1)), rng.uniform(0.2, 0.95)
            mask = paste(seen, sprite, place, albedo, gloss, shadow, shown).copy()
            seen += mask[..., None] * (self.sheen() * np.clip(1 + 0.4 * art.clouds(rng, SHAPE, 7), 0, 2))[..., None]
        if not plain and rng.random() < (0.07 if pose else 0.3):
            mask *= 1 - self.idol(seen, bare, colour, pose > 0)
        elif not pose and not plain:
            self.extra(seen, bare, CENTRE + self.near(0, rng.choice([3, 9])), colour, rng.random() < 0.88)
        for _ in range(rng.poisson(0.42)):
            mask *= 1 - self.extra(seen, bare, CENTRE + middle + self.near(11, 26), colour, rng.random() < 0.45)
        if pose and mask.sum() < 0.45 * sprite.layers[..., 0].sum() * (BASE * size / sprites.UNIT) ** 2:
            return self.sample()
        taught = colour**2.2 * 0.65 * np.exp(rng.normal(0, 0.18) + rng.normal(0, 0.05, 3)) + 0.7 * self.sheen() + 0.003
        row = [*255 * taught.clip(0, 1) ** (1 / 2.2), tilt, pose, *middle / REACH, *foot / REACH, 3 * np.log(size)]
        blur, haze = 0.25 + 0.65 * rng.random() ** 2, self.sheen() / 2
        seen, bare = seen + haze, bare + haze * rng.uniform(0.6, 1.4)
        seen = self.develop(seen, blur * rng.uniform(0.9, 1.25), rng.uniform(0, 0.25))
        bare = self.develop(bare, blur, rng.uniform(0, 0.1))
        return (
            seen.transpose(2, 0, 1),
            bare.transpose(2, 0, 1),
            (255 * mask).clip(0, 255).astype("u1"),
            np.array(row, "f4"),
        )


def main(path, count, seed):
    cv2.setNumThreads(1)
    studio = Studio(np.random.default_rng(int(seed)), max(8, int(count) // 60))
    columns = zip(*(studio.sample() for _ in range(int(count))), strict=True)
    np.savez(path, **{name: np.stack(c) for name, c in zip(("seen", "bare", "mask", "rows"), columns, strict=True)})


if __name__ == "__main__":
    main(*sys.argv[1:])
