"""Free corrections: for mistakes, and for whatever a souvenir or an expansion does."""

from typing import Literal

from pydantic import Field, TypeAdapter

from companion.games.errors import Malformed
from companion.games.game import Name, Story, parse
from companion.games.island import events as island_events
from companion.games.island.board import Board
from companion.games.modern import events, loot, turns
from companion.games.modern.action import Action
from companion.games.modern.records import ISLAND, Down, Item
from companion.games.modern.scoring import MOST_NAMES, MOST_OTHER_POINTS, OTHER_POINTS
from companion.games.modern.state import ModernState


class Give(Action):
    """Moves a token. `giver` and `taker` are each a figure, "island", or where lost treasures go."""

    type: Literal["give"]
    item: Item
    giver: str
    taker: str

    def apply(self, state: ModernState, story: Story) -> None:
        if self.item == "heart" and self.giver == loot.heart_holder(state) == ISLAND != self.taker:
            loot.pass_heart(state, self.taker, story)
            return
        loot.pass_item(state, self.item, self.giver, self.taker)
        if self.item == "heart" and self.taker == ISLAND:
            state.heart_returned()
        story.append(events.item_moved(state, self.giver, self.taker, self.item))


class GivePoints(Action):
    """Gives a player points under any name, or docks them: for whatever an expansion scores."""

    type: Literal["give_points"]
    figure: str
    points: int = Field(ge=-MOST_OTHER_POINTS, le=MOST_OTHER_POINTS)
    name: Name = OTHER_POINTS

    def apply(self, state: ModernState, story: Story) -> None:
        held = state.player(self.figure).other_points
        if not self.points:
            raise Malformed("Say how many points to give or to dock.")
        name = next((each for each in held if each.casefold() == self.name.casefold()), self.name)
        total = held.get(name, 0) + self.points
        if abs(total) > MOST_OTHER_POINTS or len(held) - (name in held) >= MOST_NAMES:
            raise Malformed(f"A player can have {MOST_NAMES} kinds of other points, and {MOST_OTHER_POINTS} of each.")
        held[name] = total
        if not total:
            del held[name]
        story.append(events.points_given(state, self.figure, self.points, name))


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
    """Gives a figure an extra turn, skips its next, or makes it play now."""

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
    """Corrects the way that Vul-Kar faces, in notches clockwise from the helipad."""

    type: Literal["face"]
    facing: int = Field(ge=-9999, le=9999)

    def apply(self, state: ModernState, story: Story) -> None:
        story.append(events.vulkar_turned(state, None, self.facing - state.facing))
        state.facing = self.facing
