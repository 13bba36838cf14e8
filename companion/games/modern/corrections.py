"""Free corrections: for mistakes, and for whatever a souvenir or an expansion does."""

from typing import Literal

from pydantic import Field, TypeAdapter

from companion.games.game import Story, parse
from companion.games.island import events as island_events
from companion.games.island.board import Board
from companion.games.modern import events, loot, turns
from companion.games.modern.action import Action
from companion.games.modern.records import ISLAND, Down, Item
from companion.games.modern.state import ModernState


class Give(Action):
    """`giver` and `taker` are each a figure, "island", or where lost treasures go."""

    type: Literal["give"]
    item: Item
    giver: str
    taker: str

    def apply(self, state: ModernState, story: Story) -> None:
        if self.item == "heart" and self.giver == loot.heart_holder(state) == ISLAND != self.taker:
            loot.pass_heart(state, self.taker, story)
            return
        loot.pass_item(state, self.item, self.giver, self.taker)
        story.append(events.item_moved(state, self.giver, self.taker, self.item))


class Place(Action):
    """Puts a figure somewhere, with nothing gained or lost. Without `space`, it stays where it is."""

    type: Literal["place"]
    figure: str
    space: str | None = None
    pose: Literal["standing", "fallen"] = "standing"

    def apply(self, state: ModernState, story: Story) -> None:
        figure = state.figure(self.figure)
        if self.space:
            state.check_space(self.space)
        figure.place = "island"
        figure.space = self.space or figure.space
        figure.down = Down() if self.pose == "fallen" else None
        if self.figure == state.turn.figure and not state.turn.moved:
            state.turn.starts = [figure.space] if figure.space else []
        story.append(island_events.placed(state, self.figure, self.space, self.pose))


class ChangeTurns(Action):
    type: Literal["change_turns"]
    figure: str
    how: Literal["add", "skip", "now"]

    def apply(self, state: ModernState, story: Story) -> None:
        state.figure(self.figure)
        if self.how != "now":
            (state.extra_turns if self.how == "add" else state.skipped_turns).append(self.figure)
        elif self.figure != state.turn.figure:
            turns.jump(state, self.figure, story)
        story.append(island_events.turns_changed(state, self.figure, self.how))


class Remap(Action):
    """Goes on with a mended map. What was gained on the old one is kept."""

    type: Literal["remap"]
    board: Board

    def apply(self, state: ModernState, story: Story) -> None:
        state.setup = parse(TypeAdapter(type(state.setup)), dict(state.setup) | {"board": self.board}, "The map")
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
        story.append(island_events.remapped(state))


class Face(Action):
    type: Literal["face"]
    facing: int = Field(ge=-9999, le=9999)

    def apply(self, state: ModernState, story: Story) -> None:
        story.append(events.vulkar_turned(state, None, self.facing - state.facing))
        state.facing = self.facing
