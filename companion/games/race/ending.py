"""The race to the helipad, and the count-up."""

from typing import Literal

from pydantic import TypeAdapter

from companion.games.game import Json, Story, parse
from companion.games.modern import counting, ending, gains, routes
from companion.games.modern import events as modern_events
from companion.games.modern.records import Turn
from companion.games.modern.turns import TurnAction
from companion.games.race import events
from companion.games.race.scoring import Tally, result
from companion.games.race.setup import GOLD
from companion.games.race.state import RaceState

_TALLY = TypeAdapter(Tally)


def _start_race(state: RaceState, turn: Turn, story: Story) -> None:
    state.race_from = turn.number
    story.append(events.race_began(state))
    for racer in filter(state.racing, state.open_turns):
        routes.retrace(state, racer, story)  # the gold may be told of after the move that reached the helipad
    first = state.order.index(turn.figure)
    for colour in state.order[first:] + state.order[:first]:
        there = state.board and state.figures[colour].space == state.board.helipad and not state.figures[colour].down
        if there and not state.house.enter_helipad_again and not _home(state):
            gains.return_to_helipad(state, colour)


def _home(state: RaceState) -> str | None:
    return next((colour for colour, figure in state.figures.items() if figure.helipad_order == 1), None)


def follow_race(state: RaceState, turn: Turn, story: Story) -> None:
    if state.found("gold") < GOLD:
        state.race_from = None
    elif state.race_from is None:
        _start_race(state, turn, story)
    if state.phase == "playing" and (winner := _home(state)):
        state.phase = "counting"
        story.append(modern_events.counting(state, "helipad", winner))


class ReachHelipad(TurnAction[RaceState]):
    """A figure wins the race, in play without a map. With one, the move shows it."""

    type: Literal["reach_helipad"]

    def apply(self, state: RaceState, story: Story) -> None:
        turn = self.turn(state, story)
        self.require(state.racing(turn), "The race only starts when all three gold treasures are found.")
        gains.return_to_helipad(state, self.figure)


def known_counts(state: RaceState) -> counting.Counts:
    return [
        {
            "normal": figure.loot.count("normal"),
            "special": figure.loot.count("gold"),
            "heart": figure.loot.count("heart"),
            "helipad": int(colour == _home(state)),
        }
        for colour, figure in state.figures.items()
    ]


def form(state: RaceState, counts: counting.Counts) -> Json:
    """A tally as JSON. The players' changes may have made it an impossible one."""
    entries = [
        {"name": player.name, **held, "other_points": dict(player.other_points) or 0}
        | {field: bool(held[field]) for field in ("heart", "helipad")}
        for player, held in zip(state.players, counts, strict=True)
    ]
    return {"players": entries}


def known_tally(state: RaceState) -> Tally:
    """Without the players' changes."""
    return Tally.model_validate(form(state, known_counts(state)))


def counted_tally(state: RaceState) -> Tally:
    return parse(_TALLY, form(state, counting.counts(state)), "The count-up")


class CountUp(ending.CountUp[RaceState]):
    """Ends the game, and stores who won."""

    tally: Tally | None = None

    def count(self, state: RaceState) -> Json:
        state.tally = self.tally or counted_tally(state)
        return result(state.tally)
