"""Actions that pick up treasures and the Heart."""

from typing import Literal

from companion.games.errors import Malformed
from companion.games.game import Story
from companion.games.modern import events, loot, routes
from companion.games.modern.records import (
    ISLAND,
    Item,
    Taken,
)
from companion.games.modern.state import ModernState
from companion.games.modern.turns import TurnAction


class TakeTreasure(TurnAction[ModernState]):
    """Takes a treasure. The camera names the slab. If a player tapped the same treasure first, it counts once."""

    type: Literal["take_treasure"]
    kind: Item = "unknown"
    slab: str | None = None

    def item(self, state: ModernState) -> Item:
        """What the treasure counts as."""
        return self.kind

    def apply(self, state: ModernState, story: Story) -> None:
        if self.kind not in (*state.kinds, "unknown"):
            raise Malformed(f'No treasure is "{self.kind}". They are: {", ".join(state.kinds)}.')
        if self.slab and (state.board is None or self.slab not in state.board.slabs):
            raise Malformed(f'The map has no slab "{self.slab}".')
        turn = self.turn(state, story)
        tapped = next(
            (taken for taken in turn.treasures if not taken.slab and self.kind in (taken.kind, "unknown")), None
        )
        if self.slab and tapped:
            tapped.slab = self.slab
            routes.retrace(state, turn, story)
            return
        reach = routes.slabs_in_reach(state, turn)
        ashore = state.figures[self.figure].place != "aboard" or turn.moved
        # A tap may come before the move is known, and then any slab might be on the way.
        passed = reach is None or (self.slab in reach if self.slab else reach or not turn.arrived)
        again = any(taken.slab == self.slab for taken in turn.treasures)
        item = self.item(state)
        loot.pass_item(state, item, ISLAND, self.figure)
        turn.treasures.append(Taken(kind=self.kind, slab=self.slab))
        story.append(events.treasure_taken(state, self.figure, item))
        if self.slab and state.board:
            routes.retrace(state, turn, story)  # the slab may show that the figure came another way
            passed = passed or (
                not again and any(self.slab in routes.slabs_along(state.board, w.spaces) for w in turn.ways)
            )
        self.require(ashore and passed, f"{state.who(self.figure)} has passed no treasure space for that.")


class TakeHeart(TurnAction[ModernState]):
    """Takes the Heart, from its slab or from whoever carries it."""

    type: Literal["take_heart"]

    def apply(self, state: ModernState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        holder = loot.heart_holder(state)
        if holder == self.figure:
            raise Malformed(f"{state.who(holder)} has the Heart already.")
        self.require(holder != state.lost_to, f"The Heart is in {state.lost_words}.")
        if carrier := state.figures.get(holder):
            self.require(carrier.place != "aboard", "Nobody who is aboard can be robbed.")
            self.require(
                state.house.fallen_blocks or not carrier.down, "By your house rule, the fallen are not robbed."
            )
        partner = carrier and carrier.player == state.figures[self.figure].player
        self.require(not turn.ways or partner, f"{state.who(self.figure)} has not passed the Heart.")
        loot.pass_heart(state, self.figure, story)
