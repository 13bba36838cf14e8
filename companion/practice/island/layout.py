"""The practice island's trails. It is our own invention, and no copy of a real board."""

from functools import cache
from itertools import pairwise
from typing import Any

import cv2
import numpy as np

from companion.games.island.board import Board, Point

WIDTH, HEIGHT = 1280, 720
PLAN_SIZE = (1160, 680)
PLAN_CENTRE = (580.0, 300.0)
OUTLINE: list[Point] = [(120, 28), (1160, 28), (1236, 700), (44, 700)]
FIGURES = ("red", "blue", "yellow", "purple")
SNAPSHOTS = ("green", "pink", "teal")
FACINGS = (1000, 1200, 1400, 1600, 1800, 2000)  # servo pulses in microseconds

_CORNERS = [(0, 0), (PLAN_SIZE[0], 0), PLAN_SIZE, (0, PLAN_SIZE[1])]
PLAN_TO_PICTURE = cv2.getPerspectiveTransform(np.array(_CORNERS, np.float32), np.array(OUTLINE, np.float32))


def project(x: float, y: float) -> Point:
    """Where the camera, which looks down at a slant, sees a point of the plan."""
    u, v, w = PLAN_TO_PICTURE @ (x, y, 1)
    return round(float(u / w), 1), round(float(v / w), 1)


VULKAR = project(PLAN_CENTRE[0], PLAN_CENTRE[1] + 18)


def _ring(across: float, down: float, count: int) -> list[Point]:
    """Evenly spaced points round a rounded oblong, clockwise from the bottom."""
    turn = np.linspace(0, 2 * np.pi, 2001) + np.pi / 2
    x = across * np.sign(np.cos(turn)) * np.abs(np.cos(turn)) ** 0.7
    y = down * np.sign(np.sin(turn)) * np.abs(np.sin(turn)) ** 0.7
    along = np.concatenate([[0], np.cumsum(np.hypot(np.diff(x), np.diff(y)))])
    stops = np.arange(count) * along[-1] / count
    return [
        (PLAN_CENTRE[0] + float(np.interp(s, along, x)), PLAN_CENTRE[1] + float(np.interp(s, along, y))) for s in stops
    ]


@cache
def island() -> Board:
    plan: dict[str, Point] = {}
    links: list[tuple[str, str]] = []
    for name, points in (("shore", _ring(470, 215, 40)), ("peak", _ring(225, 100, 20))):
        for index, point in enumerate(points):
            plan[f"{name}{index}"] = point
            links.append((f"{name}{index}", f"{name}{(index + 1) % len(points)}"))
    for name, shore, peak, count in (("south", 0, 0, 1), ("west", 10, 5, 3), ("north", 20, 10, 1), ("east", 30, 15, 3)):
        trail = [f"shore{shore}", *(f"{name}{i}" for i in range(count)), f"peak{peak}"]
        for name_on_trail, (x, y) in zip(trail, np.linspace(plan[trail[0]], plan[trail[-1]], count + 2), strict=True):
            plan[name_on_trail] = (x, y)
        links += pairwise(trail)
    plan["helipad"] = (PLAN_CENTRE[0], plan["shore0"][1] + 66)
    links.append(("helipad", "shore0"))

    spaces: dict[str, dict[str, Any]] = {name: {"at": project(*point)} for name, point in plan.items()}
    marks = {"helipad": "helipad", "west1": "bridge", "east1": "bridge", "north0": "ladder", "peak9": "heart"}
    for name, mark in (marks | dict.fromkeys(("shore7", "shore33"), "river_end")).items():
        spaces[name]["marks"] = [mark]
    for number, name in enumerate(("shore5", "shore14", "shore21", "shore27", "shore36", "peak3"), 1):
        spaces[name]["cave"] = number
    for index, name in enumerate(("shore4", "shore17", "peak13", "shore9", "shore25", "shore34")):
        spaces[name]["snapshot"] = SNAPSHOTS[index % 3]
    slabs = {}
    below = dict.fromkeys((3, 6, 15, 18, 23, 35, 38), (0, 56))
    for index, (dx, dy) in (below | {8: (-44, 40), 11: (-58, 0), 26: (-12, 56), 29: (58, 0), 32: (44, 40)}).items():
        x, y = plan[f"shore{index}"]
        slabs[f"slab{index}"] = project(x + dx, y + dy)
        spaces[f"shore{index}"]["slab"] = f"slab{index}"
    copter = project(PLAN_CENTRE[0] + 8, plan["helipad"][1] + 62)
    return Board.model_validate({"spaces": spaces, "links": links, "slabs": slabs, "copter": copter})
