"""Photographs a random table as a labelled scene."""

import json
import math

import cv2
import numpy as np

from companion.practice import paint
from tests.vision.campfire.tables.evening import CUBES, Evening
from tests.vision.campfire.tables.studio import Studio
from vision.images import encode


def _reach_in(picture, studio, height):
    rng = studio.rng
    tip, angle = studio.project((0, 0, height + 6)), rng.uniform(-math.pi, 0)
    way = np.array([math.cos(angle), math.sin(angle)])
    for aside in (-7, 7):
        ends = np.array([tip + aside * way[::-1] * (1, -1), tip + 220 * way]).astype(int)
        cv2.line(picture, *ends.tolist(), (studio.paints["tweezers"] ** (1 / 2.2) * 220).tolist(), 7, cv2.LINE_AA)
    skin = paint.shade((150, 180, 225), rng.uniform(0.45, 1))
    paint.hand(picture, tuple(tip + 150 * way), tuple(tip + 1500 * way), skin, rng.uniform(40, 200, 3).tolist())


def write(folder, seed, frames):
    studio = Studio(rng := np.random.default_rng(seed))
    evening = Evening(studio)
    for part in ("setup", "frames"):
        (folder / part).mkdir(parents=True, exist_ok=True)

    def photo(name, pieces):
        picture, _ = studio.photograph([pieces, *evening.groups[1:]])
        (folder / name).write_bytes(encode(studio.developed(picture), 85))
        return name

    def taps(places):
        return rng.normal(studio.project(places), 1.5).round(1).tolist()

    spots = ((-24, 4), (-5, -12), (10, 11), (27, -8))
    shown = [evening.piece(kind).at(*spot, 0) for kind, spot in zip(("log", *CUBES), spots, strict=True)]
    (long, short), image = studio.card_mm, photo("setup/pieces.jpg", shown)
    setup = {
        "kind": "campfire",
        "empty": photo("setup/empty.jpg", []),
        "card_mm": studio.card_mm,
        "card": taps([(x * long / 2, y * short / 2, 0) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1))]),
        "tin": taps(evening.tin_corners),
        "pieces": {piece.kind: {"image": image, "at": taps(piece.middle)} for piece in shown},
        "start": photo("setup/start.jpg", evening.fire),
    }
    (folder / "setup.json").write_text(json.dumps(setup))
    truths, moments = [], evening.moments()
    while len(truths) < frames:
        tags = next(moments)
        light, showing = studio.photograph(evening.groups)
        truth = {"fire": "standing", "height_mm": round(evening.height, 1), "tags": tags}
        if evening.fallen:
            truth = {
                "fire": "fallen",
                "visible": round(max(showing[piece] for piece in evening.fallen), 2),
                "tags": tags,
            }
        for hand in (False, True)[: 1 + (not evening.fallen and rng.random() < 0.1)]:
            picture, name = studio.developed(light), f"{len(truths) + 1:04}.jpg"
            if hand:
                _reach_in(picture, studio, evening.height)
            (folder / "frames" / name).write_bytes(encode(picture, 85))
            truths.append({"frame": name, "hand": hand} | truth)
    (folder / "truth.jsonl").write_text("".join(json.dumps(truth) + "\n" for truth in truths))
