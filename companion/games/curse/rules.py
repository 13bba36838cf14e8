"""How this game answers the questions that the shared rules ask."""

from typing import Any

from companion.games.curse import copter, events, piles, prompts, snapshots, tally
from companion.games.curse.state import CurseState
from companion.games.curse.trails import COPTER, CurseTrails
from companion.games.game import Prompt, Story
from companion.games.island.board import Board
from companion.games.modern import gains
from companion.games.modern.records import Debt, Gain, Item, Turn
from companion.games.modern.trails import Route
from companion.games.words import an


class CurseInPlay(CurseState):
    """The state, with this game's answers to what the shared rules ask."""

    def last_slot(self) -> int | None:
        return copter.last_slot(self)

    def starts(self, colour: str) -> list[str]:
        return [COPTER] if self.figures[colour].place == "waiting" and self.board else super().starts(colour)

    def at_stake(self, debt: Debt, item: Item) -> bool:
        return debt.reason == "boarding" or (item != "penny" and super().at_stake(debt, item))

    def heart_grabbed(self) -> str:
        before = self.scar
        return super().heart_grabbed() + " Add a fireball to the Scar!" * (self.scar > before)

    def heart_returned(self) -> None:
        super().heart_returned()
        self.added_fireballs = max(0, self.added_fireballs)  # the Scar may have been put right by hand first

    def known_counts(self) -> list[dict[str, int]]:
        return tally.known_counts(self)

    def own_questions(self) -> list[Prompt]:
        return list(prompts.ember_questions(self))

    def last_questions(self, given: Any = None) -> list[Prompt]:
        return tally.questions(self, given)

    def close_turn(self, story: Story) -> None:
        piles.spend(self, self.turn)
        if self.turn.spent:
            piles.draw_action_card(self, self.player(self.turn.figure), story)
        copter.check_scar(self, self.turn, story)

    def walks(self, board: Board, turn: Turn, move: int) -> list[Route]:
        trails, here = CurseTrails(board, turn.others, 1 + self.house.second_cave_roll), copter.was_here(self, turn)
        return [
            route
            for route in trails.walks(turn.starts, move, roll_at_start=turn.was_down != "off")
            if route.end != COPTER
            or (route.steps and (here or Gain(kind="copter") in self.gains_along(board, turn, route)))
        ]

    def gains_along(self, board: Board, turn: Turn, route: Route) -> list[Gain]:
        held = list(self.player(turn.figure).snapshots)
        for gain in turn.gains:
            if gain.kind == "snapshot" and snapshots.at(board, gain.source) in held:
                held.remove(snapshots.at(board, gain.source))
        returned = self.figures[turn.figure].helipad_order and Gain(kind="helipad") not in turn.gains
        found: list[Gain] = []

        def add(gain: Gain) -> bool:
            new = gain not in found and gain not in turn.declined
            if new:
                found.append(gain)
            return new

        for index, name in enumerate(route.spaces):
            if name in board.spaces and board.spaces[name].snapshot:
                snapshot = snapshots.at(board, name)
                if not snapshots.refusal(self, held, turn.figure, snapshot) and add(Gain(kind="snapshot", source=name)):
                    held.append(snapshot)
            entered = index > 0 and route.spaces[index - 1] != COPTER
            if entered and name in (board.helipad, COPTER) and not returned:
                add(Gain(kind="helipad"))
            if entered and name == board.helipad and copter.can_summon(self, held) and not copter.was_here(self, turn):
                add(Gain(kind="copter"))
        return found + gains.heart_along(self, board, turn, route)

    def take(self, turn: Turn, gain: Gain, story: Story) -> None:
        if gain.kind == "copter":
            copter.call(self, turn, story)
        elif self.board:
            self.player(turn.figure).snapshots.append(snapshot := snapshots.at(self.board, gain.source))
            story.append(events.snapshot_taken(self, turn.figure, snapshot.colour, gain.source))

    def put_back(self, turn: Turn, gain: Gain, story: Story) -> None:
        held = self.player(turn.figure).snapshots
        if gain.kind == "copter":
            self.copter_slot = None
            story.append(events.copter_left(self, mistaken=True))
        elif self.board and (snapshot := snapshots.at(self.board, gain.source)) in held:
            held.remove(snapshot)
            story.append(events.snapshot_returned(self, turn.figure, snapshot.colour))

    def describe(self, gain: Gain) -> tuple[str, str | None]:
        if gain.kind == "snapshot" and self.board:
            colour = self.board.spaces[gain.source].snapshot
            return f"{an(colour or '')} snapshot", colour
        return "the Hello-copter", None
