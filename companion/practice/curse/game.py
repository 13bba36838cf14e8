"""The practice island, set up for The Curse of Vul-Kar."""

from typing import Any

from companion.games.curse.state import CurseState
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.match.match import Match
from companion.practice.curse import facts, strategy
from companion.practice.curse.players import Players
from companion.practice.game import PracticeCard
from companion.practice.island import layout
from companion.practice.island.game import IslandPractice
from companion.practice.island.table import Piece
from companion.practice.tablet import Tablet
from companion.practice.video import Frames


class CursePractice(IslandPractice):
    name = "curse"
    cards = (*strategy.CARDS, strategy.SOUVENIR)
    places = ("discard", "tracker", "souvenirs")
    player_counts = (2, 3, 4)

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self._players = Players(self, self.stage)

    @staticmethod
    def setup(players: int) -> Json:
        """Each figure gives its player a name, except in a game for two."""
        colours = layout.FIGURES
        figures = [colours[0::2], colours[1::2]] if players == 2 else [(colour,) for colour in colours[:players]]
        names = ["Player 1", "Player 2"] if players == 2 else [own[0].capitalize() for own in figures]
        seats = [{"name": name, "figures": own} for name, own in zip(names, figures, strict=True)]
        return {"players": seats, "board": layout.island().model_dump()}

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

    def place_of(self, card: PracticeCard) -> str:
        return strategy.place_of(card)
