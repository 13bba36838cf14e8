"""How this game answers the questions that the shared rules ask."""

from typing import Any

from companion.games.game import Prompt, Story
from companion.games.island.board import Board
from companion.games.modern import gains
from companion.games.modern.records import Gain, Turn
from companion.games.modern.trails import Route
from companion.games.race import cards, ending, prompts
from companion.games.race.state import RaceState
from companion.games.race.trails import HomewardTrails, RaceTrails


class RaceInPlay(RaceState):
    """The state, with this game's answers to what the shared rules ask."""

    def has_room(self, space: str) -> bool:
        """Everyone starts on the helipad, and nobody can bar the way back to it."""
        return self.board is not None and space == self.board.helipad

    def known_counts(self) -> list[dict[str, int]]:
        return ending.known_counts(self)

    def last_questions(self, given: Any = None) -> list[Prompt]:
        gold = prompts.gold_question(self)
        return [gold] if gold.options and given is None else []

    def close_turn(self, story: Story) -> None:
        cards.turn_up(self, self.turn, story)

    def walks(self, board: Board, turn: Turn, move: int) -> list[Route]:
        kind = HomewardTrails if self.racing(turn) else RaceTrails
        trails = kind(board, turn.others, 1 + self.house.second_cave_roll)
        return trails.walks(turn.starts, move, roll_at_start=move > 0 and turn.was_down != "off")

    def gains_along(self, board: Board, turn: Turn, route: Route) -> list[Gain]:
        home = self.racing(turn) and route.steps > 0 and route.end == board.helipad
        return gains.heart_along(self, board, turn, route) + [Gain(kind="helipad")] * home
