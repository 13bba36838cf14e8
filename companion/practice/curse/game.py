"""The practice island, set up for The Curse of Vul-Kar, and what a person can do to it."""

import math
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from companion.games.curse.state import CurseState
from companion.games.errors import Malformed
from companion.games.game import Json, Record, parse
from companion.games.island.board import Point
from companion.match.match import Match
from companion.practice import layout
from companion.practice.curse import facts, strategy
from companion.practice.curse.players import Players
from companion.practice.game import PracticeGame
from companion.practice.table import Piece, PracticeTable, write_scene
from companion.practice.tablet import Tablet
from companion.practice.video import Frames, Stage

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


class CursePractice(PracticeGame):
    name = "curse"
    cards = (*strategy.CARDS, strategy.SOUVENIR)
    places = ("discard", "tracker", "souvenirs")
    player_counts = (2, 3, 4)
    stage: Stage

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self.table = PracticeTable(seed, beside=self.piles.draw)
        self.stage = Stage(self.table, self.rng)
        self._players = Players(self, self.stage)

    @staticmethod
    def setup(players: int) -> Json:
        """Each figure gives its player a name, except in a game for two."""
        colours = layout.FIGURES
        figures = [colours[0::2], colours[1::2]] if players == 2 else [(colour,) for colour in colours[:players]]
        names = ["Player 1", "Player 2"] if players == 2 else [own[0].capitalize() for own in figures]
        seats = [{"name": name, "figures": own} for name, own in zip(names, figures, strict=True)]
        return {"players": seats, "board": layout.island().model_dump()}

    @staticmethod
    def write_scene(folder: Path) -> None:
        write_scene(folder, beside=lambda picture: None)

    def photograph(self, clock: float) -> bytes:
        self.table.facing = self.tablet.state.facing  # here the servo's part is only drawn
        return self.table.photograph(clock)

    def lay_out(self, match: Match) -> None:
        state: CurseState = match.state
        for action in (action for entry in match.done for action in entry.actions):
            kinds = self.table.tokens.get(action.get("slab") or "", [])
            if action.get("kind") in kinds:
                kinds[kinds.index(action["kind"])] = None
        spaces = self.table.board.spaces
        for colour, figure in state.figures.items():
            if figure.space in spaces and colour in layout.FIGURES:
                self.table.figures[colour] = Piece(spaces[figure.space].at, 80 if figure.down else None)

    def turn(self) -> Frames:
        if self.truth.board is None:
            raise Malformed("The practice table plays itself only with its map.")
        return self._players.turn()

    def finish(self) -> None:
        self.tablet.tap([{"type": "count_up"}])

    def mismatches(self, state: Any) -> list[str]:
        return facts.mismatches(self.truth, state)

    def by_hand(self, deed: Json) -> Frames:
        if deed.get("type") == "card":
            card = self.card_named(deed)
            return self.put_down(strategy.place_of(card), card)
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
