"""Things happening at the practice campfire, a frame at a time. Each method yields once for every frame."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from companion.practice.campfire.blocks import SIDE, Block, Kind, uncovered
from companion.practice.campfire.placing import place_on_fire, place_on_table
from companion.practice.campfire.scenery import TIN
from companion.practice.campfire.table import CampfireTable
from companion.practice.hands import Hands
from companion.practice.video import Frames
from vision.images import Point

Fall = Literal["cube", "collapse", "rolled_away", "snatched", "grabbed"]

_IN_TIN = ((TIN[0] + TIN[2]) / 2, (TIN[1] + TIN[3]) / 2, SIDE)
_CUBES: tuple[Kind, ...] = ("red", "yellow")


class CampfireStage(Hands):
    """What hands do at the campfire. Every action but `reach` ends with the hand gone."""

    seats = ((1150, 1100), (-350, 250), (950, -380), (1900, 300))
    speed = 2200

    def __init__(self, table: CampfireTable, rng: random.Random) -> None:
        super().__init__(table)
        self.table, self._rng = table, rng

    def build(self, pieces: Sequence[Kind]) -> Frames:
        """Several pieces are stacked beside the fire first, logs lowest, and lifted on together."""
        if not pieces:
            return
        kinds = sorted(pieces, key=lambda kind: kind != "log")
        foot = replace(place_on_fire(kinds[0], self.table.fire, self._rng), tint=self._tint())
        stack = [foot]
        for kind in kinds[1:]:
            turn = foot.turn + self._rng.uniform(0.6, 2.5)
            stack.append(Block(kind, foot.x, foot.y, stack[-1].top, turn, self._tint()))
        if len(stack) == 3 and kinds[0] == "log" != kinds[1]:  # two cubes go side by side on a log
            along = 6.5 * math.cos(foot.turn), 6.5 * math.sin(foot.turn)
            stack[1:] = [stack[1].moved((*along, 0)), stack[2].moved((-along[0], -along[1], -SIDE))]
        if len(stack) == 1:
            yield from self._fetch(foot)
        else:
            spot = self._place_on_table(foot, on_card=False)
            apart = [block.moved((spot.x - foot.x, spot.y - foot.y, -foot.z)) for block in stack]
            for block in apart:
                yield from self._fetch(block)
                self.table.beside.append(block)
            self.table.beside = [block for block in self.table.beside if block not in apart]
            yield from self._carry(apart, stack[0])
        self.table.fire += stack
        yield from self.withdraw()

    def drop_beside(self) -> Frames:
        """A piece slips from the tweezers, lies beside the card for a second, and is put back in the tin."""
        block = self._place_on_table(Block(self._rng.choice(("log", *_CUBES)), 0, 0), on_card=False)
        yield from self._drop(block)
        self.table.beside.append(block)
        yield from self.withdraw()
        yield from self.rest(1)
        yield from self._put_away(self.table.beside)

    def point(self) -> Frames:
        yield from self.reach(self.table.scenery.point((self._rng.uniform(-25, 25), 0, self.table.height_mm + 10)))
        yield from self.rest(self._rng.uniform(0.2, 0.9))
        yield from self.withdraw()

    def rest_an_elbow(self) -> Frames:
        yield from self.reach(self.table.scenery.point((self._rng.uniform(-70, 70), self._rng.uniform(-70, -35), 0)))
        yield from self.rest(self._rng.uniform(1, 2))
        yield from self.withdraw()

    def change_mind(self) -> Frames:
        """A piece is held still just over the fire, and goes back to the tin."""
        held = place_on_fire(self._rng.choice(("log", *_CUBES)), self.table.fire, self._rng).moved((0, 0, 3))
        yield from self._fetch(held)
        self.table.moving = [held]
        yield from self.rest(self._rng.uniform(0.4, 1.2))
        yield from self._carry([held], replace(held, x=_IN_TIN[0], y=_IN_TIN[1], z=_IN_TIN[2]))
        yield from self.withdraw()

    def switch_a_lamp(self) -> None:
        self.table.lamp = not self.table.lamp

    def slide_off(self) -> Frames:
        """The top piece falls with no hand near it."""
        yield from self._knock_off(1, on_card=True)

    def wobble(self) -> Frames:
        fire = self.table.fire
        for sway in (0.05, -0.04, 0.03, -0.015, 0):
            self.table.fire = [block.moved((sway * block.z, 0, 0)) for block in fire]
            yield

    def fall(self, how: Fall) -> Frames:
        if how in ("cube", "snatched", "grabbed"):
            cube = self._place_on_table(Block(self._rng.choice(_CUBES), 0, 0), on_card=True)
            yield from self._drop(cube)
            self.table.fallen.append(cube)
            if how == "snatched":
                (x, y), seat = self._middle(cube), self.shoulder
                for pixels in (110, 150):  # the hand jerks back before it darts in
                    flinch = pixels / math.dist(seat, (x, y))
                    yield from self.reach((x + (seat[0] - x) * flinch, y + (seat[1] - y) * flinch))
            if how != "cube":  # a grabbed piece is picked up at once
                yield from self._put_away(self.table.fallen, [cube])
        else:
            if not uncovered(self.table.fire):
                yield from self.build([self._rng.choice(_CUBES)])
            yield from self.reach(self._middle(uncovered(self.table.fire)[0]), tweezers=True)
            yield from self._knock_off(1 if how == "rolled_away" else self._rng.randint(3, 7), how == "collapse")
        yield from self.withdraw()

    def clear(self) -> Frames:
        yield from self._put_away(self.table.fallen)

    def _tint(self) -> float:
        return self._rng.uniform(0.9, 1.08)

    def _middle(self, block: Block) -> Point:
        return self.table.scenery.point((block.x, block.y, block.z + SIDE / 2))

    def _place_on_table(self, block: Block, on_card: bool) -> Block:
        return place_on_table(block, on_card, self.table.fire + self.table.fallen + self.table.beside, self._rng)

    def _carry(self, blocks: list[Block], to: Block) -> Frames:
        """Moves a stack in an arc, until its foot is at `to`."""
        foot, hand = blocks[0], self.table.hand
        for share, lift in ((0.3, 22), (0.7, 26), (1, 10), (1, 0)):
            by = (to.x - foot.x) * share, (to.y - foot.y) * share, (to.z - foot.z) * share + lift
            self.table.moving = [block.moved(by) for block in blocks]
            if hand:
                hand.tip = self._middle(self.table.moving[0])
            yield
        self.table.moving = []

    def _fetch(self, block: Block) -> Frames:
        yield from self.reach(self.table.scenery.point(_IN_TIN), tweezers=True)
        self.table.stir_tin()
        yield from self._carry([replace(block, x=_IN_TIN[0], y=_IN_TIN[1], z=_IN_TIN[2])], block)

    def _drop(self, block: Block) -> Frames:
        held = replace(block, x=block.x * 0.8, y=block.y * 0.8, z=self.table.height_mm + 12)
        yield from self._fetch(held)
        yield from self._tumble([held], [block])

    def _tumble(self, blocks: list[Block], ends: list[Block]) -> Frames:
        for share in (0.4, 0.8):
            self.table.moving = [
                b.moved(((end.x - b.x) * share, (end.y - b.y) * share, -b.z * share**2))
                for b, end in zip(blocks, ends, strict=True)
            ]
            yield
        self.table.moving = []

    def _knock_off(self, count: int, on_card: bool) -> Frames:
        table = self.table
        knocked: list[Block] = []
        before = list(table.fallen)
        while len(knocked) < count and (free := uncovered(table.fire)):
            knocked.append(free[0])
            table.fire.remove(free[0])
        for index, block in enumerate(knocked):
            table.fallen.append(self._place_on_table(block, on_card and index % 3 < 2))
        ends, table.fallen = table.fallen[len(before) :], before
        yield from self._tumble(knocked, ends)
        table.fallen += ends

    def _put_away(self, lying: list[Block], only: list[Block] | None = None) -> Frames:
        if not lying:
            return
        for block in list(only or lying):
            yield from self.reach(self._middle(block))
            lying.remove(block)
        yield from self.reach(self.table.scenery.point(_IN_TIN))
        self.table.stir_tin()
        yield from self.withdraw()
