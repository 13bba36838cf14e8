"""Actions that pick up treasures, snapshots and the Heart."""

from typing import Literal

from companion.games.curse import gains, loot, routes
from companion.games.curse.action import Story
from companion.games.curse.state import ISLAND, MAW, CurseState, Snapshot, Taken
from companion.games.curse.turns import TurnAction
from companion.games.errors import Malformed
from companion.games.island.board import Label


class TakeTreasure(TurnAction):
    """The camera names the slab. If a player tapped the same treasure first, it counts once."""

    type: Literal["take_treasure"]
    kind: Literal["red", "blue", "gold", "unknown"] = "unknown"
    slab: str | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        if self.slab and (state.board is None or self.slab not in state.board.slabs):
            raise Malformed(f'The map has no slab "{self.slab}".')
        turn = self.turn(state, story)
        tapped = next((taken for taken in turn.treasures if taken == Taken(kind=self.kind)), None)
        if self.slab and tapped:
            tapped.slab = self.slab
            routes.retrace(state, turn, story)
            return
        reach = routes.slabs_in_reach(state, turn)
        ashore = state.figures[self.figure].place != "aboard" or turn.moved
        # A tap may come before the move is known, and then any slab might be on the way.
        passed = reach is None or (self.slab in reach if self.slab else reach or not turn.arrived)
        again = any(taken.slab == self.slab for taken in turn.treasures)
        loot.pass_item(state, self.kind, ISLAND, self.figure)
        turn.treasures.append(Taken(kind=self.kind, slab=self.slab))
        story.append(f"{state.who(self.figure)} takes {loot.WORDS[self.kind]}.")
        if self.slab and state.board:
            routes.retrace(state, turn, story)  # the slab may show that the figure came another way
            passed = passed or (
                not again and any(self.slab in routes.slabs_along(state.board, w.spaces) for w in turn.ways)
            )
        self.require(ashore and passed, f"{state.who(self.figure)} has passed no treasure space for that.")


class TakeSnapshot(TurnAction):
    type: Literal["take_snapshot"]
    colour: Label

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        mine, snapshot = state.player(self.figure).snapshots, Snapshot(colour=self.colour)
        if sum(len(player.snapshots) for player in state.players) >= state.house.snapshot_cards:
            raise Malformed("There are no snapshots left.")
        refusal = gains.snapshot_refusal(state, mine, self.figure, snapshot)
        self.require(not refusal, refusal or "")
        self.require(not turn.ways, f"{state.who(self.figure)} has passed no snapshot space for that.")
        mine.append(snapshot)
        story.append(f"{state.who(self.figure)} takes a {self.colour} snapshot.")


class TakeHeart(TurnAction):
    """From its slab, or from whoever carries it."""

    type: Literal["take_heart"]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        holder = loot.heart_holder(state)
        if holder == self.figure:
            raise Malformed(f"{state.who(holder)} has the Heart already.")
        self.require(holder != MAW, "The Heart is in the Maw. It can only be chosen on boarding.")
        if carrier := state.figures.get(holder):
            self.require(carrier.place != "aboard", "Nobody can be robbed in the Hello-copter.")
            self.require(
                state.house.fallen_blocks or not carrier.down, "By your house rule, the fallen are not robbed."
            )
        partner = carrier and carrier.player == state.figures[self.figure].player
        self.require(not turn.ways or partner, f"{state.who(self.figure)} has not passed the Heart.")
        loot.pass_heart(state, self.figure, story)
