"""The practice island, laid out for a modern game."""

from abc import abstractmethod
from typing import Any

from companion.catalog import find_game
from companion.games.errors import Malformed
from companion.games.island.board import Point
from companion.games.modern.state import ModernState
from companion.match.match import Match
from companion.practice.island import layout
from companion.practice.island.game import IslandPractice
from companion.practice.island.table import Piece
from companion.practice.modern.facts import Facts, differences
from companion.practice.video import Frames

_ELBOW_ROOM = 25  # pixels between figures that share a space


class ModernPractice(IslandPractice):
    """A practice game of The Curse of Vul-Kar or Race to Adventure."""

    player_counts = (2, 3, 4)

    @abstractmethod
    def facts(self, state: Any) -> Facts:
        """What the match must have right after every turn."""

    @abstractmethod
    def play_turn(self) -> Frames: ...

    def spot(self, colour: str, space: str) -> Point:
        x, y = self.table.board.spaces[space].at
        aside = layout.FIGURES.index(colour) - 1.5 if self.truth.has_room(space) else 0
        return x + _ELBOW_ROOM * aside, y

    def lay_out(self, match: Match) -> None:
        state: ModernState = match.state
        for action in (action for entry in match.done for action in entry.actions):
            kinds = self.table.tokens.get(action.get("slab") or "", [])
            if left := [kind for kind in kinds if kind]:
                kinds[kinds.index(action["kind"] if action.get("kind") in left else left[0])] = None
        for colour, figure in state.figures.items():
            if figure.space and figure.space in self.table.board.spaces and colour in layout.FIGURES:
                self.table.figures[colour] = Piece(self.spot(colour, figure.space), 80 if figure.down else None)

    def turn(self) -> Frames:
        if self.truth.board is None:
            raise Malformed("The practice table plays itself only with its map.")
        return self.play_turn()

    def finish(self) -> None:
        """A tie is settled the same way on the page and at the table."""
        game = find_game(self.name)
        if self.tablet.state.phase == "playing":
            self.tablet.repair([{"type": "finish"}])
        for asked in game.view(self.truth)["questions"][:1]:
            self.truth, _ = game.act(self.truth, asked["options"][0]["actions"][0])
            self.tablet.tap(asked["options"][0]["actions"])
        self.truth, _ = game.act(self.truth, {"type": "count_up", "anyway": True})
        self.tablet.tap([{"type": "count_up"}])

    def mismatches(self, state: Any) -> list[str]:
        truth = self.truth
        if state.turn.number == truth.turn.number + 1 and truth.phase == "playing":
            # The next player has stood up, which opens their turn.
            truth, _ = find_game(self.name).act(truth, {"type": "end_turn"})
        return differences(self.facts(truth), self.facts(state))
