"""The practice island, set up for Fireball Island 1986."""

from typing import Any

from companion.games.classic import turns
from companion.games.classic.state import ClassicState
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.match.match import Match
from companion.practice.classic import island, strategy
from companion.practice.classic.players import Players
from companion.practice.island import layout
from companion.practice.island.game import IslandPractice
from companion.practice.island.table import Island, Piece
from companion.practice.tablet import Tablet
from companion.practice.video import Frames


def _facts(state: ClassicState) -> dict[str, object]:
    """The roll is not among them: no camera sees it."""
    facts: dict[str, object] = {"winner": state.winner, "phase": state.phase}
    state = turns.coming(state)
    facts |= {
        "turn": (state.turn.number, state.turn.figure),
        "jewel": (state.jewel.holder, state.jewel.space),
        "deck": state.deck,
        "discards": state.discards,
        "extra turns": state.extra_turns,
        "move by card": (state.turn.ahead, state.backs),
        "aim": state.aim,
        "pits": state.pits,
    }
    for colour, figure in state.figures.items():
        facts[f"{colour}'s place"] = (figure.space, figure.down)
        facts[f"{colour}'s cards and token"] = (figure.hand, figure.token)
    return facts


class ClassicPractice(IslandPractice):
    """Fireball Island 1986 on the practice table."""

    name = "classic"
    cards = tuple(strategy.CARDS.values())
    places = ("discard",)
    player_counts = (2, 3, 4)
    island = Island(island.board, island.picture)

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self._players = Players(self)
        self._lay_out(tablet.state)

    @staticmethod
    def setup(players: int) -> Json:
        seats = [{"name": colour.capitalize(), "figures": [colour]} for colour in layout.FIGURES[:players]]
        return {"players": seats, "board": island.board().model_dump()}

    def lay_out(self, match: Match) -> None:
        self._lay_out(match.state)

    def _lay_out(self, state: ClassicState) -> None:
        self.table.figures = {}
        for colour, figure in state.figures.items():
            if colour in layout.FIGURES:
                space = figure.space if figure.space and figure.space in self.table.board.spaces else "start"
                self.table.figures[colour] = Piece(self._players.room_on(space, colour), 80 if figure.down else None)

    def turn(self) -> Frames:
        if self.truth.board is None:
            raise Malformed("The practice table plays itself only with its map.")
        return self._players.turn()

    def mismatches(self, state: Any) -> list[str]:
        told = _facts(state)
        return [
            f"{name} is {fact}, not {told[name]}" for name, fact in _facts(self.truth).items() if told[name] != fact
        ]
