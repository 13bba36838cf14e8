"""Random scenery for trails to be told from: regions, rivers, leaves, rocks, lettering and hill shading."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.images import Image
from vision.training.maps.layout import Chance, heading

Colour = tuple[float, ...]
_Count = int | np.int64


def any_colour(rng: Chance, vivid: float = 1.0) -> Colour:
    tint = rng.normal(0, 1, 3)
    return shade(rng, rng.uniform(35, 225) + (tint - tint.mean()) * vivid * rng.uniform(5, 60))


def shade(rng: Chance, colour: Sequence[float], gain: float = 1.0, jitter: float = 0.0) -> Colour:
    return tuple(np.clip(np.array(colour) * gain + rng.normal(0, jitter, 3), 0, 255).tolist())


def fill(picture: Image, points: Image, colour: Colour) -> None:
    cv2.fillPoly(picture, [np.rint(points).astype(np.int32)], colour)


def stroke(picture: Image, points: Image, colour: Colour, width: float, closed: bool = False) -> None:
    cv2.polylines(picture, [np.rint(points).astype(np.int32)], closed, colour, max(1, round(width)))


def blob(
    rng: Chance, at: Image, radii: Sequence[float] | Image, angle: float, corners: _Count, rough: float = 0.0
) -> Image:
    turns = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    ring = np.column_stack([np.cos(turns), np.sin(turns)]) * radii * (1 + rng.normal(0, rough, (corners, 1)))
    return np.asarray(at + ring @ np.array([heading(angle), heading(angle + np.pi / 2)]))


def clouds(rng: Chance, side: int, cells: float, stretch: float = 1.0) -> Image:
    coarse = rng.standard_normal((max(2, int(cells * stretch)), max(2, int(cells))), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def _swirls(rng: Chance, side: int) -> Image:
    """Noise at several sizes, pulled about as brush strokes are."""
    cells, rough, stretch = rng.uniform(2, 6), rng.uniform(0.15, 0.55), rng.uniform(1, 2.5)
    noise = np.sum([clouds(rng, side, cells * 2.3**octave, stretch) * rough**octave for octave in range(4)], axis=0)
    y, x = np.mgrid[:side, :side].astype(np.float32)
    pull = rng.uniform(0, side / 14)
    return cv2.remap(
        np.asarray(noise, np.float32),
        x + pull * clouds(rng, side, 4),
        y + pull * clouds(rng, side, 4),
        1,
        None,
        cv2.BORDER_REFLECT,
    )


def _regions(rng: Chance, side: int, palette: list[Colour]) -> Image:
    stops = np.sort(rng.uniform(0, 255, rng.integers(4, 22)))
    colours = [shade(rng, palette[rng.integers(len(palette))], rng.uniform(0.6, 1.3), 5) for _ in stops]
    if rng.random() < 0.6:
        stops = np.sort(np.concatenate([stops, stops + rng.uniform(0, 5)]))
        colours = np.repeat(colours, 2, axis=0)[np.r_[1 : len(stops), 0]]
    table = np.column_stack([np.interp(np.arange(256), stops, channel) for channel in np.array(colours).T])
    levels = cv2.convertScaleAbs(_swirls(rng, side), None, 42, 128)
    return cv2.applyColorMap(levels, table.astype(np.uint8)[:, None])


def _course(rng: Chance, side: int, step: float, length: _Count) -> Image:
    angles = rng.uniform(0, 7) + np.cumsum(rng.normal(0, rng.uniform(0.03, 0.3), length))
    line = np.cumsum(heading(angles).T * step / 2, axis=0)
    return np.asarray(line - line[length // 2] + rng.uniform(0, side, 2))


def paint_ground(rng: Chance, side: int, step: float, palette: list[Colour]) -> Image:
    def pick(jitter: float = 10) -> Colour:
        return shade(rng, palette[rng.integers(len(palette))], rng.uniform(0.5, 1.4), jitter)

    picture = cv2.resize(_regions(rng, side // 2, palette), (side, side))
    for _ in range(rng.integers(0, 4) * max(1, round(side / 450)) ** 2):
        middle, colour, size = rng.uniform(0, side, 2), pick(), step * rng.uniform(0.04, 0.3)
        count, thin, spread = rng.integers(20, 500), rng.uniform(0.15, 0.9), step * rng.uniform(0.6, 5)
        colours = np.clip(
            colour * rng.uniform(0.5, 1.5, (count, 1)) + rng.normal(0, rng.uniform(3, 35), (count, 3)), 0, 255
        )
        leaves = np.column_stack([rng.normal(middle, spread, (count, 2)), size * rng.uniform(0.8, 2.6, count)])
        angles = rng.normal(rng.uniform(0, 180), rng.choice((15, 180)), count)
        for (x, y, long), angle, each in zip(leaves.tolist(), angles.tolist(), colours.tolist(), strict=True):
            cv2.ellipse(picture, ((x, y), (long, long * thin), angle), each, -1)
    for _ in range(rng.integers(0, 6)):
        course, width = _course(rng, side, step, rng.integers(6, 40)), step * rng.uniform(0.2, 1.3)
        colour = pick() if rng.random() < 0.6 else any_colour(rng, 2)
        for share in (1, *sorted(rng.uniform(0.05, 0.95, rng.integers(0, 4)), reverse=True)):
            stroke(picture, course + rng.normal(0, 1, 2), shade(rng, colour, rng.uniform(0.5, 1.5), 8), width * share)
        for at in course[: len(course) * (rng.random() < 0.4)].repeat(2, 0):
            spot = blob(rng, at + rng.normal(0, width / 5, 2), rng.uniform(0.05, 0.25, 2) * width, 0, 6, 0.2)
            fill(picture, spot, shade(rng, colour, rng.uniform(0.7, 1.5), 20))
    for _ in range(rng.integers(0, 14)):
        rock = blob(rng, rng.uniform(0, side, 2), step * rng.uniform(0.1, 1.1, 2), rng.uniform(0, 7), 9, 0.17)
        fill(picture, rock, pick())
        if rng.random() < 0.3:
            stroke(picture, rock, pick(), rng.uniform(1, 3), True)
    if rng.random() < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.2))
    for _ in range(rng.integers(0, 16)):
        stroke(picture, _course(rng, side, step / 2, rng.integers(3, 20)), pick(), rng.uniform(1, 3))
    if rng.random() < 0.25:
        word = "".join(map(chr, rng.integers(65, 91, rng.integers(1, 10))))
        at, size = rng.integers(0, side, 2).tolist(), step * rng.uniform(0.01, 0.04)
        cv2.putText(picture, word, at, cv2.FONT_HERSHEY_DUPLEX, size, any_colour(rng, 2), int(rng.integers(1, 6)))
    return picture


def paint_bands(rng: Chance, picture: Image, step: float, colour: Colour) -> None:
    """Beaches, chutes and the board's edge: as wide as a trail and often of its colour, but with no spaces."""
    side = len(picture)
    for _ in range(rng.choice((0, 0, 1, 1, 2, 3))):
        course = _course(rng, side, step, 60)
        paint = shade(rng, colour, rng.uniform(0.7, 1.1), 5) if rng.random() < 0.75 else any_colour(rng)
        ahead = np.gradient(course, axis=0)
        across = ahead[:, ::-1] * (1, -1) / np.hypot(*ahead.T)[:, None]
        if rng.random() < 0.3:
            beyond = course + across[len(course) // 2] * step * rng.uniform(1, 5)
            fill(picture, np.vstack([course, beyond[::-1]]), any_colour(rng, 1.5))
        swell = np.interp(np.arange(60), np.arange(0, 64, 4), rng.normal(0, rng.uniform(0, 0.35), 16))
        half = across * step * rng.uniform(0.1, 0.45) * np.exp(swell)[:, None]
        band = np.vstack([course + half, (course - half)[::-1]])
        fill(picture, band, paint)
        if rng.random() < 0.4:
            stroke(picture, band, shade(rng, paint, rng.uniform(0.3, 0.8)), rng.uniform(1, 4), True)


def light(rng: Chance, picture: Image) -> Image:
    """Hills, shadows, grain and glare, over scenery and trails alike."""
    side = len(picture)
    hills = _swirls(rng, side)
    slope = cv2.Sobel(np.abs(hills) if rng.random() < 0.5 else hills, cv2.CV_32F, 0, 1)
    slope = slope / (slope.std() + 1e-6)
    gain = rng.uniform(0, 0.2) * slope + rng.uniform(0, 0.22) * clouds(rng, side, rng.uniform(2, 7))
    gain += rng.uniform(0, 0.07) * clouds(rng, side, side / rng.uniform(1.2, 4)) + rng.uniform(-0.35, 0.15)
    glare = rng.uniform(0, 45) * np.maximum(clouds(rng, side, 3) - rng.uniform(0, 1.5), 0)
    glare += rng.uniform(0, 90) * np.clip(slope - rng.uniform(1.8, 4), 0, 1)
    return np.asarray(np.clip(picture * np.exp(gain)[..., None] + glare[..., None], 0, 255).astype(np.uint8))
