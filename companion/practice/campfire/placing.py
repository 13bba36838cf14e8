"""Where the practice campfire's players put a piece, and where one falls. Whether the camera sees it plays no part."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.practice.campfire.blocks import Block, Kind, lowered
from companion.practice.campfire.scenery import CARD_MM

_SPREAD = 16  # how far from the card's middle the players build


def place_on_fire(kind: Kind, fire: Sequence[Block], rng: random.Random) -> Block:
    """The lowest, and so the safest, of some places where it would balance."""
    tries = (
        Block(kind, rng.uniform(-_SPREAD, _SPREAD), rng.uniform(-_SPREAD, _SPREAD), 0, rng.uniform(0, math.pi))
        for _ in range(40)
    )
    peak = max(fire, key=lambda block: block.z)
    on_peak = Block(kind, peak.x, peak.y, peak.top, rng.uniform(0, math.pi))
    return min((place for block in tries if (place := lowered(block, fire))), key=lambda b: b.z, default=on_peak)


def place_on_table(block: Block, on_card: bool, others: Sequence[Block], rng: random.Random) -> Block:
    """A free place, on the card or well off it."""
    half = np.array(CARD_MM) / 2
    for attempt in range(2000):
        # A crowded card spills onto the table.
        x, y = (rng.uniform(-1, 1) * reach for reach in (half - 4 if on_card and attempt < 300 else (78, 56)))
        place = replace(block, x=x, y=y, z=0, turn=rng.uniform(0, math.pi))
        clear = on_card or (np.abs([x, y]) >= half + 20).any()
        if clear and all(place.shared(other) is None for other in others if other.z == 0):
            break
    return place
