"""The practice island with the 1986 game's kinds of space. It is our own invention, and no copy of the real board."""

from functools import cache
from typing import Any

import cv2

from companion.games.island.board import Board, Point
from companion.practice.island import layout
from companion.practice.island.scenery import paint_island
from companion.practice.paint import Colour, disc, pixel
from vision.images import Image

# Places beside the trail: where each is on the plan, the space that leads to it, and what it is.
_BESIDE: dict[str, tuple[Point, str | None, dict[str, Any]]] = {
    "start": ((420, 600), "shore2", {"marks": ["start"]}),
    "dock": ((740, 590), "shore38", {"marks": ["dock"]}),
    "water": ((1010, 565), "shore34", {"marks": ["water"]}),
    "pit1": ((270, 405), "shore6", {"marks": ["pit"]}),
    "pit2": ((270, 195), "shore14", {"marks": ["pit"]}),
    "pit3": ((890, 195), "shore26", {"marks": ["pit"]}),
    "pit4": ((890, 405), "shore35", {"marks": ["pit"]}),
    "cave1": ((250, 560), "shore5", {"cave": 1}),
    "cave2": ((60, 215), "shore12", {"cave": 2}),
    "cave3": ((470, 145), "shore18", {"cave": 3}),
    "cave4": ((580, 600), None, {"cave": 4}),
    "cave5": ((690, 145), "shore22", {"cave": 5}),
    "cave6": ((1100, 215), "shore28", {"cave": 6}),
}
_MARKS = {"shore8": "altar", "peak10": "summit", "shore31": "bridge", "shore36": "bridge"}
_GONE = ("helipad", "shore39", "shore0", "south0")
_PAINT: dict[str, tuple[Colour, float]] = {
    "dark": ((84, 104, 128), 20),
    "start": ((150, 196, 214), 0),
    "pit": ((104, 108, 118), 50),
    "water": ((200, 160, 70), 50),
    "altar": ((150, 160, 165), 20),
    "summit": ((120, 190, 235), 20),
    "dock": ((92, 146, 190), 24),
}


@cache
def board() -> Board:
    modern = layout.island()
    spaces: dict[str, dict[str, Any]] = {}
    for index, (name, space) in enumerate(modern.spaces.items()):
        if name not in _GONE:
            spaces[name] = {"at": space.at, "marks": [_MARKS[name]] if name in _MARKS else ["dark"] * (index % 3 == 1)}
    links = [link for link in modern.links if set(link) <= set(spaces)]
    for name, (at, way_in, what) in _BESIDE.items():
        spaces[name] = {"at": layout.project(*at)} | what
        links += [(way_in, name)] if way_in else []
    return Board.model_validate({"spaces": spaces, "links": links})


@cache
def picture() -> Image:
    painted = paint_island(board()).copy()
    for space in board().spaces.values():
        for mark in set(space.marks) & set(_PAINT):
            colour, radius = _PAINT[mark]
            disc(painted, space.at, radius or 84, colour, 0.8 if radius else 0.4)
            if mark in ("altar", "summit", "dock"):
                corner = pixel((space.at[0] - 7, space.at[1] + 7))
                cv2.putText(painted, mark[0].upper(), corner, cv2.FONT_HERSHEY_SIMPLEX, 0.65, (45, 40, 50), 2)
    painted.flags.writeable = False
    return painted
