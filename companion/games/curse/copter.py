"""The Hello-copter: what brings it back, boarding it, and the turns that are left."""

from typing import Literal

from pydantic import Field

from companion.games.curse import events
from companion.games.curse.state import FULL_SCAR, MAW, CurseState, Snapshot
from companion.games.curse.trails import COPTER
from companion.games.errors import Malformed
from companion.games.game import BaseAction, Story
from companion.games.modern import corrections, gains, moves
from companion.games.modern.records import (
    Debt,
    Gain,
    Turn,
)
from companion.games.modern.state import ModernState
from companion.games.modern.turns import TurnAction

_COLOURS_TO_SUMMON = 3
_LAST_TURNS = 2


def last_slot(state: CurseState) -> int | None:
    if state.copter_slot is None or state.light:
        return None
    seats = len(state.figures if state.house.last_turns_per_character else state.players)
    return state.copter_slot + _LAST_TURNS * seats - state.house.copter_turn_counts


def snapshots_to_summon(state: CurseState) -> int:
    return _COLOURS_TO_SUMMON * state.characters


def can_summon(state: CurseState, snapshots: list[Snapshot]) -> bool:
    """Snapshots whose colours nobody told are taken to have been allowed, and so to differ."""
    colours = {snapshot.colour or index for index, snapshot in enumerate(snapshots)}
    return len(colours) >= _COLOURS_TO_SUMMON and len(snapshots) >= snapshots_to_summon(state)


def call(state: CurseState, turn: Turn, story: Story) -> None:
    state.copter_slot, state.copter_by_scar = turn.slot, False
    story.append(events.copter_came(state))


def check_scar(state: CurseState, turn: Turn, story: Story) -> None:
    if state.scar == FULL_SCAR and state.copter_slot is None:
        call(state, turn, story)
        state.copter_by_scar = True


def follow_scar_down(state: CurseState, story: Story) -> None:
    """A Hello-copter that a miscounted Scar brought goes again, unless someone has boarded it."""
    if (
        state.copter_by_scar
        and state.copter_slot is not None
        and all(f.place != "aboard" for f in state.figures.values())
    ):
        state.copter_slot = None
        story.append(events.copter_left(state, mistaken=True))


def was_here(state: CurseState, turn: Turn) -> bool:
    """Before this turn's move. One that the Scar brought as the turn ended came too late for it."""
    return state.copter_slot is not None and (
        state.copter_slot < turn.slot or (turn.number == state.turn.number and Gain(kind="copter") not in turn.gains)
    )


class ClimbAboard(TurnAction[CurseState]):
    """A figure boards the Hello-copter. `snapshots` is how many its player holds, if they were not counted."""

    type: Literal["climb_aboard"]
    snapshots: int = Field(0, ge=0, le=60)

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        figure = state.figures[self.figure]
        held = state.player(self.figure).snapshots
        held += [Snapshot(colour="") for _ in range(self.snapshots - len(held))]
        if sum(len(player.snapshots) for player in state.players) > state.house.snapshot_cards:
            raise Malformed("There are not that many snapshots left.")
        moves.put_down(state, turn, COPTER, self.anyway, story)
        if state.copter_slot is None and can_summon(state, state.player(self.figure).snapshots):
            call(state, turn, story)
        self.require(state.copter_slot is not None, "The Hello-copter has not come back yet.")
        self.require(not turn.note, turn.note or "")
        if state.copter_slot is None:
            call(state, turn, story)
        gains.return_to_helipad(state, self.figure)
        figure.place, figure.down = "aboard", None
        story.append(events.boarded(state, self.figure))
        state.debts.append(Debt(turn=turn.number, reason="boarding", giver=MAW, taker=self.figure, taker_picks=True))


class ReachHelipad(TurnAction[CurseState]):
    """A figure enters the helipad, in play without a map. With one, the move shows it."""

    type: Literal["reach_helipad"]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        gains.return_to_helipad(state, self.figure)
        held, away = state.player(self.figure).snapshots, state.copter_slot is None
        needed = snapshots_to_summon(state) if away and not can_summon(state, held) else None
        story.append(events.helipad_reached(state, self.figure, len(held), needed))
        if away and not needed:
            call(state, turn, story)


class SetScar(BaseAction[CurseState]):
    """Corrects how many fireballs the Scar holds."""

    type: Literal["set_scar"]
    fireballs: int = Field(ge=1, le=FULL_SCAR)

    def apply(self, state: CurseState, story: Story) -> None:
        state.added_fireballs = self.fireballs - 1 - state.heart_left
        story.append(events.scar_set(state, self.fireballs))


class SetCopter(BaseAction[CurseState]):
    """Says that the Hello-copter is here, or that it is not."""

    type: Literal["set_copter"]
    here: bool

    def apply(self, state: CurseState, story: Story) -> None:
        if self.here:
            call(state, state.turn, story)
        else:
            state.copter_slot = None
            story.append(events.copter_left(state, mistaken=False))


class Place(corrections.Place):
    """Puts a figure somewhere, or aboard, with nothing gained or lost."""

    pose: Literal["standing", "fallen", "aboard"] = "standing"  # type: ignore[assignment]

    def apply(self, state: ModernState, story: Story) -> None:
        super().apply(state, story)
        if self.pose == "aboard":
            figure = state.figures[self.figure]
            figure.place, figure.space = "aboard", None
            gains.return_to_helipad(state, self.figure)
            if self.figure == state.turn.figure and not state.turn.moved:
                state.turn.starts = []
