"""Free corrections: for mistakes, and for whatever a souvenir or an expansion does."""

from typing import Literal

from pydantic import Field, TypeAdapter

from companion.games.curse import loot, piles, turns
from companion.games.curse.action import Action, Story
from companion.games.curse.setup import Setup
from companion.games.curse.state import FULL_SCAR, ISLAND, CurseState, Down, Item, Snapshot
from companion.games.errors import Malformed
from companion.games.game import parse
from companion.games.island.board import Board, Label


class Give(Action):
    """`giver` and `taker` are each a figure, "island" or "maw"."""

    type: Literal["give"]
    item: Item
    giver: str
    taker: str

    def apply(self, state: CurseState, story: Story) -> None:
        if self.item == "heart" and self.giver == loot.heart_holder(state) == ISLAND != self.taker:
            loot.pass_heart(state, self.taker, story)
            return
        loot.pass_item(state, self.item, self.giver, self.taker)
        story.append(f"Moved {loot.WORDS[self.item]} from {state.who(self.giver)} to {state.who(self.taker)}.")


class GiveSnapshot(Action):
    """`giver` and `taker` are each a figure, or "island" for the supply."""

    type: Literal["give_snapshot"]
    colour: Label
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
            raise Malformed(f"{loot.sentence(state.who(self.giver))} has no {self.colour} snapshot.")
        if self.taker != ISLAND:
            state.player(self.taker).snapshots.append(snapshot)
        story.append(f"Moved a {self.colour} snapshot from {state.who(self.giver)} to {state.who(self.taker)}.")


class GiveCard(Action):
    """`giver` and `taker` are each a figure, "deck", "discards" or, for action cards, "tracker"."""

    type: Literal["give_card"]
    kind: Literal["action", "souvenir"]
    giver: str
    taker: str

    def apply(self, state: CurseState, story: Story) -> None:
        pile, hand = (state.actions, "hand") if self.kind == "action" else (state.souvenirs, "souvenirs")
        face_up = {"discards": pile.discards} | ({"tracker": state.tracker} if self.kind == "action" else {})
        giver, taker = (
            f"the {h}" if h in (*face_up, "deck") else state.player(h).name for h in (self.giver, self.taker)
        )
        name = None
        if face_up.get(self.giver):
            name = face_up[self.giver].pop()
        elif self.giver in state.figures and getattr(player := state.player(self.giver), hand):
            setattr(player, hand, getattr(player, hand) - 1)
        elif self.giver != "deck" or not piles.draw(pile, story, self.kind):
            raise Malformed(f"No {self.kind} card can be taken from {giver}.")
        if self.taker == "deck":
            pile.deck += 1
        elif self.taker in face_up:
            (pile.discards if self.taker == "discards" else state.tracker).append(name)
        else:
            player = state.player(self.taker)
            setattr(player, hand, getattr(player, hand) + 1)
        story.append(f"Moved one {self.kind} card from {giver} to {taker}.")


class Place(Action):
    """Puts a figure somewhere, with nothing gained or lost. Without `space`, it stays where it is."""

    type: Literal["place"]
    figure: str
    space: str | None = None
    pose: Literal["standing", "fallen", "aboard"] = "standing"

    def apply(self, state: CurseState, story: Story) -> None:
        figure = state.figure(self.figure)
        if self.space:
            state.check_space(self.space)
        figure.place = "aboard" if self.pose == "aboard" else "island"
        figure.space = None if self.pose == "aboard" else self.space or figure.space
        figure.down = Down() if self.pose == "fallen" else None
        if self.figure == state.turn.figure and not state.turn.moved:
            state.turn.starts = [figure.space] if figure.space else []
        story.append(f"{state.who(self.figure)} is put {'in the Hello-copter' if self.pose == 'aboard' else 'right'}.")


class ChangeTurns(Action):
    type: Literal["change_turns"]
    figure: str
    how: Literal["add", "skip", "now"]

    def apply(self, state: CurseState, story: Story) -> None:
        state.figure(self.figure)
        who = state.who(self.figure)
        if self.how != "now":
            (state.extra_turns if self.how == "add" else state.skipped_turns).append(self.figure)
        elif self.figure != state.turn.figure:
            turns.jump(state, self.figure, story)
        story.append(
            {"add": f"{who} gets a turn next.", "skip": f"{who} will miss a turn.", "now": f"{who} plays now."}[
                self.how
            ]
        )


class SetScar(Action):
    type: Literal["set_scar"]
    fireballs: int = Field(ge=1, le=FULL_SCAR)

    def apply(self, state: CurseState, story: Story) -> None:
        state.added_fireballs = self.fireballs - 1 - state.heart_left
        story.append(f"The Scar holds {self.fireballs}.")


class SetCopter(Action):
    type: Literal["set_copter"]
    here: bool

    def apply(self, state: CurseState, story: Story) -> None:
        if self.here:
            turns.call_copter(state, state.turn, story)
        else:
            state.copter_slot = None
            story.append("The Hello-copter is away.")


class Remap(Action):
    """Goes on with a mended map. What was gained on the old one is kept."""

    type: Literal["remap"]
    board: Board

    def apply(self, state: CurseState, story: Story) -> None:
        state.setup = parse(TypeAdapter(Setup), dict(state.setup) | {"board": self.board}, "The map")
        for figure in state.figures.values():
            figure.space = figure.space if figure.space in self.board.spaces else None
            figure.down = figure.down and Down(where=figure.down.where)
        for debt in state.debts:
            debt.stood_on = debt.stood_on if debt.stood_on in self.board.spaces else None
        for turn in state.open_turns:
            turn.starts = [space for space in turn.starts if space in self.board.spaces and not turn.moved]
            turn.end, turn.ways, turn.gains, turn.others, turn.treasures = None, [], [], {}, []
        if state.figures[state.turn.figure].place == "waiting":
            turns.stand_for_turn(state, state.turn)
        story.append("The game goes on with the new map.")


class Face(Action):
    type: Literal["face"]
    facing: int = Field(ge=-9999, le=9999)

    def apply(self, state: CurseState, story: Story) -> None:
        state.facing = self.facing
        story.append("Vul-Kar is turned.")
