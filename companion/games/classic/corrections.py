"""Free corrections: for mistakes, and for whatever a table's own rules do."""

from typing import Literal

from companion.games.classic import card_events, events, gains, hands, places, turns
from companion.games.classic.action import Action, Story
from companion.games.classic.setup import map_fault
from companion.games.classic.state import ClassicState, Jewel, Spot
from companion.games.errors import Malformed
from companion.games.island import events as island_events
from companion.games.island.board import Board


class Place(Action):
    """Puts a figure somewhere, with nothing gained or lost. What is left out stays as it is."""

    type: Literal["place"]
    figure: str
    space: str | None = None
    spot: Spot | None = None  # without a map
    pose: Literal["standing", "fallen"] = "standing"  # lying down costs no turn, unless it owes one already

    def apply(self, state: ClassicState, story: Story) -> None:
        figure = state.figure(self.figure)
        if self.space:
            state.check_space(self.space)
        if state.board and self.space and self.space != figure.space:
            places.put(figure, state.board, self.space)
        elif self.spot and not self.space:
            figure.spot, figure.space, figure.cave, figure.came = self.spot, None, None, []
        figure.down &= self.pose == "fallen"
        figure.lying = self.pose == "fallen" and not figure.down
        story.append(island_events.placed(state, self.figure, self.space, self.pose))


def _grab(state: ClassicState, colour: str, story: Story) -> None:
    jewel, figure = state.jewel, state.figure(colour)
    if colour != state.turn.figure:
        turns.jump(state, colour, story)
    if jewel.holder and jewel.holder != colour:
        figure.steals += 1
        story.append(events.jewel_stolen(state, colour, jewel.holder))
    else:
        story.append(events.jewel_taken(state, colour, first=not jewel.taken))


def _take_back_prize(state: ClassicState) -> None:
    """The cards, the fireball and the turns that come with the first taking, as far as they are still to be used."""
    if "jewel" in state.turn.gains:
        gains.put_back(state, "jewel", [])
    elif holder := state.jewel.holder:
        for _ in range(min(gains.JEWEL_TURNS, state.extra_turns.count(holder))):
            state.extra_turns.remove(holder)


class GiveJewel(Action):
    """Gives the jewel to a figure, or lays it on `space`. With `summit` it is as if nobody had ever taken it."""

    type: Literal["give_jewel"]
    figure: str | None = None
    space: str | None = None
    summit: bool = False

    def apply(self, state: ClassicState, story: Story) -> None:
        if self.space:
            state.check_space(self.space)
        if state.setup.light and self.figure:
            _grab(state, self.figure, story)
        else:
            story.append(events.jewel_set(state, self.figure, self.summit))
        if self.summit and not self.figure:
            _take_back_prize(state)
        if self.figure:
            state.jewel = Jewel(holder=self.figure, taken=True)
        else:
            top = state.board.marked("summit")[0] if state.board else None
            state.jewel = Jewel(space=top) if self.summit else Jewel(space=self.space, taken=True)
        state.turn.jewel = state.jewel
        state.turn.gains.pop("jewel", None)


class SetToken(Action):
    """Corrects whether a player has, or has traded, a token."""

    type: Literal["set_token"]
    figure: str
    token: Literal["none", "held", "traded"]

    def apply(self, state: ClassicState, story: Story) -> None:
        state.figure(self.figure).token = self.token
        story.append(events.token_set(state, self.figure, self.token))


class GiveCard(Action):
    """Moves one card. `giver` and `taker` are each a figure, "deck" or "discards"."""

    type: Literal["give_card"]
    giver: str
    taker: str

    def apply(self, state: ClassicState, story: Story) -> None:
        giver = f"the {self.giver}" if self.giver in ("deck", "discards") else state.who(self.giver)
        kind = None
        if self.giver == "discards" and state.discards:
            kind = state.discards.pop()
        elif self.giver in state.figures and state.figures[self.giver].hand:
            state.figures[self.giver].hand -= 1
        elif self.giver != "deck" or not hands.take_from_deck(state, story):
            raise Malformed(f"No card can be taken from {giver}.")
        if self.taker == "deck":
            state.deck += 1
        elif self.taker == "discards":
            state.discards.append(kind)
        else:
            state.figure(self.taker).hand += 1
        story.append(card_events.moved(state, self.giver, self.taker))


class ChangeTurns(Action):
    """Gives a figure an extra turn, skips its next, or makes it play now."""

    type: Literal["change_turns"]
    figure: str
    how: Literal["add", "skip", "now"]

    def apply(self, state: ClassicState, story: Story) -> None:
        state.figure(self.figure)
        if self.how == "add":
            state.extra_turns.append(self.figure)
        elif self.how == "skip" and self.figure in state.extra_turns:
            state.extra_turns.remove(self.figure)
        elif self.how == "skip":
            state.skipped_turns.append(self.figure)
        elif self.figure != state.turn.figure or state.turn.done:
            turns.jump(state, self.figure, story)
        story.append(island_events.turns_changed(state, self.figure, self.how))


class Remap(Action):
    """Goes on with a mended map. What was gained on the old one is kept."""

    type: Literal["remap"]
    board: Board

    def apply(self, state: ClassicState, story: Story) -> None:
        if fault := map_fault(self.board):
            raise Malformed(fault)
        state.setup, spaces = state.setup.model_copy(update={"board": self.board}), self.board.spaces
        for figure in state.figures.values():
            figure.space, figure.came, figure.stood = figure.space if figure.space in spaces else None, [], None
            if figure.space:
                places.put(figure, self.board, figure.space)
        jewel, turn = state.jewel, state.turn
        if not jewel.taken:
            jewel.space = self.board.marked("summit")[0]
        jewel.space = jewel.space if jewel.space in spaces else None
        turn.start, turn.entrance, turn.came, turn.ways, turn.gains, turn.jewel = None, None, [], [], {}, jewel
        story.append(island_events.remapped(state))
