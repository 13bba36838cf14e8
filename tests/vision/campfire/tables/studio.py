"""A random table, card, camera and lamp, ray-traced with soft shadows. It shares no drawing with the practice table."""

import colorsys
import math

import cv2
import numpy as np

SIZE = (1280, 720)
_PLAN, _FINE = 900, 3  # the table's texture is this many millimetres square, with this many pixels to each
_SHADE = 0.8  # pixels to the millimetre, of shadows on the table
_RAYS = 6  # towards the lamp, and as many to the sky


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=0)


def _towards(elevation, bearing):
    return np.array([*np.cos(elevation) * np.array([np.sin(bearing), -np.cos(bearing)]), np.sin(elevation)])


class Studio:
    def __init__(self, rng):
        self.rng = rng
        self.card_mm = (84, 56) if rng.random() < 0.5 else (88, 60)
        self.elevation, self.bearing = math.radians(rng.uniform(27, 58)), rng.uniform(-0.7, 0.7)
        self.focal = rng.uniform(950, 1400)
        self.distance, self.aim = self.focal / rng.uniform(2.7, 3.5), np.array([15.0, 0, 22])
        self.paints = {
            "log": self._colour((0.03, 0.08), (0.5, 0.7), (0.38, 0.62)),
            "red": self._colour((-0.01, 0.03), (0.78, 0.9), (0.75, 0.9)),
            "yellow": self._colour((0.12, 0.15), (0.75, 0.9), (0.85, 0.95)),
            "rain": self._colour((0.55, 0.61), (0.55, 0.8), (0.7, 0.9)),
            "tin": self._colour((0, 1), (0, 0.15), (0.55, 0.8)),
            "tweezers": self._colour((0, 1), (0, 0.3), (0.1, rng.choice((0.2, 0.7)))),
        }
        self._texture = self._table()
        self.relight()

    def relight(self):
        rng = self.rng
        self._lamp, self._width = _towards(rng.uniform(0.75, 1.35), rng.uniform(0, math.tau)), rng.uniform(0.06, 0.3)
        self._sky, self._sheen, self._noise = rng.uniform(0.3, 0.6), rng.uniform(0, 0.05), rng.uniform(1.5, 5)
        self._cast = rng.uniform(0.65, 1.2) * np.exp(rng.uniform(-0.2, 0.2) * np.array([-1, 0, 1]))

    def bump(self):
        self.bearing += self.rng.uniform(-0.04, 0.04)
        self.elevation += self.rng.uniform(-0.02, 0.02)
        self.aim = self.aim + self.rng.uniform(-8, 8, 3)

    @property
    def eye(self):
        return self.aim + self.distance * _towards(self.elevation, self.bearing)

    @property
    def matrix(self):
        back, right = _towards(self.elevation, self.bearing), _towards(0, self.bearing + math.pi / 2)
        lens = np.array([[self.focal, 0, SIZE[0] / 2], [0, self.focal, SIZE[1] / 2], [0, 0, 1]])
        return lens @ np.array([right, np.cross(right, back), -back])

    def project(self, places):
        seen = (np.asarray(places) - self.eye) @ self.matrix.T
        return seen[..., :2] / seen[..., 2:]

    def photograph(self, groups):
        """Linear light, and the share of each solid that shows. Only solids of one group shade each other."""
        solids = [solid for group in groups for solid in group]
        picture = self._warp(self._texture, _FINE) * self._warp(self._shadows(solids), _SHADE)[..., None]
        picture += self._sheen * 0.4
        # Traced at twice the size for smooth outlines, and shaded at the picture's own.
        depth, owner = np.full(np.multiply(SIZE[::-1], 2), np.inf, np.float32), np.full(np.multiply(SIZE[::-1], 2), -1)
        eye, back, whole = self.eye[:, None], np.linalg.inv(self.matrix), []
        for index, solid in enumerate(solids):
            ends = self.project(solid.corners) * 2
            low, high = (np.clip(end, 0, np.multiply(SIZE, 2)).astype(int) for end in (ends.min(0), ends.max(0) + 2))
            y, x = np.mgrid[low[1] : high[1], low[0] : high[0]].reshape(2, -1)
            far = solid.hit(eye, back @ np.array([x / 2 - 0.25, y / 2 - 0.25, np.ones(len(x))]))
            nearer = far < depth[y, x]
            depth[y[nearer], x[nearer]], owner[y[nearer], x[nearer]] = far[nearer], index
            whole.append(max(1, np.isfinite(far).sum()))
        y, x = np.nonzero(owner >= 0)
        owners, rays = owner[y, x], back @ np.array([x / 2 - 0.25, y / 2 - 0.25, np.ones(len(x))])
        places, colours = eye + rays * depth[y, x], np.zeros((len(x), 3), np.float32)
        for index, solid in enumerate(solids):
            if (own := owners == index).any():
                group = next(group for group in groups if solid in group)
                colours[own] = self._shaded(solid, places[:, own], group)
        np.add.at(picture, (y // 2, x // 2), (colours - picture[y // 2, x // 2]) / 4)
        return picture, dict(zip(solids, np.bincount(owners, minlength=len(solids)) / whole, strict=True))

    def developed(self, picture):
        lit = cv2.GaussianBlur(cv2.transform(picture, np.diag(self._cast)), (0, 0), 0.7)
        noise = self.rng.standard_normal(picture.shape, np.float32) * np.float32(self._noise)
        return np.clip(255 * cv2.pow(np.maximum(lit, 0), 1 / 2.2) + noise, 0, 255).astype(np.uint8)

    def _shaded(self, solid, places, group):
        normals, count = solid.normals(places), places.shape[1]
        starts = np.tile(places + 0.05 * normals, _RAYS)[:, ::4].astype(np.float32)
        scatter = _unit(self.rng.standard_normal(starts.shape))
        to_lamp = self._lamp[:, None] + self._width * scatter
        to_sky = np.tile(normals, _RAYS)[:, ::4] + scatter
        lit = []
        for rays, floor in ((to_lamp, 0), (to_sky, 0.25)):
            free = np.ones(starts.shape[1], bool)
            for other in group:
                if other is not solid and np.linalg.norm(other.middle[:2] - solid.middle[:2]) < 45:
                    free &= np.isinf(other.hit(starts, rays.astype(np.float32)))
            share = np.repeat(np.where(free, np.where(rays[2] > 0, 1, floor), 0.08), 4)[: count * _RAYS]
            lit.append(share.reshape(_RAYS, count).mean(0))
        direct = (1 - self._sky) * lit[0] * np.maximum(self._lamp @ normals, 0) / self._lamp[2]
        gloss = np.maximum(_unit(self._lamp + _unit(self.eye)) @ normals, 0) ** 8 * lit[0] * self._sheen
        return (direct + self._sky * lit[1])[:, None] * self.paints[solid.kind] * solid.tint + gloss[:, None]

    def _shadows(self, solids):
        side, rng = round(_PLAN * _SHADE), np.random.default_rng(0)
        light, corners = np.ones((side, side), np.float32), [solid.corners for solid in solids]
        lamps = self._lamp[:, None] + self._width * _unit(rng.standard_normal((3, 12)))
        skies = _towards(rng.uniform(0.35, 1.2, 12), np.arange(12) * math.tau / 12)
        for rays, share in ((lamps, 1 - self._sky), (skies, self._sky)):
            for ray in rays.T:
                dark = np.zeros((side, side), np.uint8)
                for each in corners:
                    cast = (each[:, :2] - each[:, 2:] * ray[:2] / ray[2] + _PLAN / 2) * _SHADE * 16
                    cv2.fillConvexPoly(dark, cv2.convexHull(cast.astype(np.int32)), (1,), shift=4)
                light -= dark * np.float32(0.92 * share / 12)
        return cv2.GaussianBlur(light, (0, 0), 0.9)

    def _warp(self, plan, scale):
        places = np.array([[1 / scale, 0, -_PLAN / 2], [0, 1 / scale, -_PLAN / 2], [0, 0, 0]])
        places[:, 2] -= self.eye
        return cv2.warpPerspective(plan, self.matrix @ places, SIZE, borderMode=cv2.BORDER_REFLECT)

    def _colour(self, *ranges):
        hue, saturation, value = (self.rng.uniform(*ends) for ends in ranges)
        return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32) ** 2.2

    def _mottled(self, colour, size, *layers):
        clouds = (self.rng.normal(0, depth, cells).astype(np.float32) for depth, cells in layers)
        return (
            np.exp(sum(cv2.resize(cloud, size, interpolation=cv2.INTER_CUBIC) for cloud in clouds))[..., None] * colour
        )

    def _table(self):
        rng, side = self.rng, _PLAN * _FINE
        if rng.random() < 0.5:
            wood = self._colour((0.05, 0.11), (0.3, 0.6), (0.45, 0.85))
            table = self._mottled(wood, (side, side), (0.16, (120, 6)), (0.07, (500, 30)))
        else:
            cloth = self._colour((0, 1), (0, 0.5), (0.3, 0.85))
            table = self._mottled(cloth, (side, side), (0.06, (30, 30)), (rng.uniform(0.03, 0.15), (300, 300)))
        width, height = (length * _FINE for length in self.card_mm)
        card = self._mottled(self._colour((0.2, 0.75), (0.2, 0.6), (0.22, 0.7)), (width, height), (0.25, (20, 30)))
        y, x = np.ogrid[:height, :width]
        glow = np.exp(-((x - width / 2) ** 2 + (y - height / 2) ** 2) / 45**2)[..., None].astype(np.float32)
        card = card * (1 - glow) + glow * self._colour((0.04, 0.1), (0.5, 0.9), (0.5, 0.9))
        for angle in np.linspace(0, math.tau, rng.integers(12, 20), endpoint=False):
            at = round(width * (0.5 + 0.33 * math.cos(angle))), round(height * (0.5 + 0.37 * math.sin(angle)))
            stone = self._colour((0, 1), (0, 0.15), (0.45, 0.85)).tolist()
            cv2.ellipse(card, at, rng.integers(6, 12, 2).tolist(), rng.uniform(0, 180), 0, 360, stone, -1)
        for at in rng.uniform(0, (width, height), (30, 2)).astype(int).tolist():
            cv2.circle(card, at, 2, self._colour((0, 0.15), (0.6, 0.9), (0.7, 1)).tolist(), -1)
        table[(side - height) // 2 :, (side - width) // 2 :][:height, :width] = card
        return cv2.GaussianBlur(table, (5, 5), 0.8)
