"""The practice island, and what a person can do to it in any game."""

import math
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import Field, TypeAdapter

from companion.games.errors import Malformed
from companion.games.game import Json, Record, parse
from companion.games.island.board import Board, Point
from companion.practice.game import PracticeCard, PracticeGame
from companion.practice.island import layout
from companion.practice.island.habits import Habits
from companion.practice.island.table import MODERN, Island, PracticeTable, write_scene
from companion.practice.island.video import Stage
from companion.practice.tablet import Tablet
from companion.practice.video import Frames

_Figure = Literal["red", "blue", "yellow", "purple"]


class _Carry(Record):
    type: Literal["carry"]
    figure: _Figure
    to: Point | None  # it lands on the nearest space; null takes it off the table


class _Topple(Record):
    type: Literal["topple"]
    figure: _Figure


class _Take(Record):
    type: Literal["take"]
    slab: str
    socket: int


_DEED: TypeAdapter[_Carry | _Topple | _Take] = TypeAdapter(
    Annotated[_Carry | _Topple | _Take, Field(discriminator="type")]
)


class IslandPractice(PracticeGame):
    """A practice game on the drawn island."""

    island: ClassVar[Island] = MODERN
    facings = layout.FACINGS
    stage: Stage

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self.table = PracticeTable(seed, self.piles.draw, self.island)
        self.stage = Stage(self.table, self.rng)
        self.habits = Habits(self.stage, self.rng)

    @classmethod
    def board(cls) -> Board:
        return cls.island.board()

    @classmethod
    def write_scene(cls, folder: Path) -> None:
        write_scene(folder, lambda picture: None, cls.island)

    def follow(self, facing: int) -> None:
        self.table.facing = facing

    def aim(self, degrees: float) -> None:
        self.table.facing = degrees / 360 * len(self.facings)

    def photograph(self, clock: float) -> bytes:
        self.tablet.state.turn_vulkar(self)  # here the servo's part is only drawn
        return self.table.photograph(clock)

    def place_of(self, card: PracticeCard) -> str:
        return self.places[0]

    def by_hand(self, deed: Json) -> Frames:
        if deed.get("type") == "card":
            card = self.card_named(deed)
            return self.put_down(self.place_of(card), card)
        asked = parse(_DEED, deed, "The deed")
        if isinstance(asked, _Topple):
            return self._roll_at(asked.figure)
        if isinstance(asked, _Carry):
            spaces = [space.at for space in self.table.board.spaces.values()]
            return self.stage.carry(asked.figure, asked.to and min(spaces, key=partial(math.dist, asked.to)))
        if asked.socket not in range(len(self.table.tokens.get(asked.slab, []))):
            raise Malformed("The practice table has no such treasure.")
        return self.stage.take_token(asked.slab, asked.socket)

    def view(self) -> Json:
        table = self.table
        return {
            "figures": {colour: asdict(piece) for colour, piece in dict(table.figures).items()},
            "tokens": [
                {"slab": slab, "socket": socket, "at": table.socket(slab, socket)}
                for slab, kinds in table.tokens.items()
                for socket, kind in enumerate(kinds)
                if kind
            ],
        }

    def _roll_at(self, colour: str) -> Frames:
        if piece := self.table.figures.get(colour):
            x, y = aim = piece.at
            yield from self.stage.roll([aim, (x + 70, y + 20)], {aim: partial(self.stage.topple, colour)})
            yield from self.stage.rest(1)
            yield from self.stage.fetch_marble()
