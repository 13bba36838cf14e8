"""Snapshots: who may take which, and the actions that move them by tap."""

from typing import Literal

from companion.games.curse import events
from companion.games.curse.state import CurseState, Snapshot
from companion.games.errors import Malformed
from companion.games.game import BaseAction, Story
from companion.games.island.board import Board, Label
from companion.games.modern import loot
from companion.games.modern.records import ISLAND
from companion.games.modern.turns import TurnAction
from companion.games.words import an


def refusal(state: CurseState, mine: list[Snapshot], colour: str, snapshot: Snapshot) -> str | None:
    """Why the figure may not add this snapshot to `mine`, if it may not."""
    player = state.player(colour)
    taken = mine + [s for other in state.players if other is not player for s in other.snapshots]
    if snapshot.colour and sum(s.colour == snapshot.colour for s in mine) >= state.characters:
        held = f"two {snapshot.colour} snapshots" if state.characters > 1 else f"{an(snapshot.colour)} snapshot"
        return f"{player.name} already has {held}."
    if snapshot.space and taken.count(snapshot) >= state.house.snapshots_per_space:
        return "That space has no snapshots left."
    if len(taken) >= state.house.snapshot_cards:
        return "There are no snapshots left."
    return None


def at(board: Board, space: str) -> Snapshot:
    return Snapshot(colour=board.spaces[space].snapshot or "", space=space)


class TakeSnapshot(TurnAction[CurseState]):
    """Takes a snapshot card, in play without a map. A light game does not name the colour."""

    type: Literal["take_snapshot"]
    colour: Label | Literal[""] = ""

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        mine, snapshot = state.player(self.figure).snapshots, Snapshot(colour=self.colour)
        if sum(len(player.snapshots) for player in state.players) >= state.house.snapshot_cards:
            raise Malformed("There are no snapshots left.")
        why_not = refusal(state, mine, self.figure, snapshot)
        self.require(not why_not, why_not or "")
        self.require(not turn.ways, f"{state.who(self.figure)} has passed no snapshot space for that.")
        mine.append(snapshot)
        story.append(events.snapshot_taken(state, self.figure, self.colour))


class GiveSnapshot(BaseAction[CurseState]):
    """Moves a snapshot card. `giver` and `taker` are each a figure, or "island" for the supply."""

    type: Literal["give_snapshot"]
    colour: Label | Literal[""]
    giver: str
    taker: str

    def apply(self, state: CurseState, story: Story) -> None:
        snapshot: Snapshot | None = Snapshot(colour=self.colour)
        if self.giver != ISLAND:
            held = state.player(self.giver).snapshots
            snapshot = next((each for each in held if each.colour == self.colour), None)
            if snapshot:
                held.remove(snapshot)
        elif sum(len(player.snapshots) for player in state.players) >= state.house.snapshot_cards:
            snapshot = None
        if snapshot is None:
            raise Malformed(f"{loot.subject(state, self.giver)} has no {self.colour or 'such'} snapshot.")
        if self.taker != ISLAND:
            state.player(self.taker).snapshots.append(snapshot)
        story.append(events.snapshot_moved(state, self.giver, self.taker, self.colour))
