"""Face-down treasures, and the three gold ones that start the race."""

from typing import Literal

from companion.games.errors import Malformed
from companion.games.game import Story
from companion.games.modern import pickups
from companion.games.modern.records import Item, Taken, Turn
from companion.games.modern.setup import TREASURES
from companion.games.modern.state import ModernState
from companion.games.modern.turns import TurnAction
from companion.games.race import events
from companion.games.race.setup import GOLD
from companion.games.race.state import RaceState

_SUPPLY = {"normal": TREASURES - GOLD, "gold": GOLD}


def check_supply(state: RaceState) -> None:
    if state.found("unknown"):
        raise Malformed('A treasure that has left the island lies face up. Say which it is: "normal" or "gold".')
    for kind, there in _SUPPLY.items():
        if state.found(kind) > there:
            raise Malformed(f"All {there} {kind} treasures have been found already.")


def unturned(state: RaceState, turn: Turn) -> list[Taken]:
    """The turn's treasures that may yet turn out to be gold."""
    possible = state.found("gold") < GOLD and "normal" in state.figures[turn.figure].loot
    return [taken for taken in turn.treasures if taken.kind == "unknown" and possible]


class TakeTreasure(pickups.TakeTreasure):
    """Takes a face-down treasure."""

    def item(self, state: ModernState) -> Item:
        """Nearly all are normal, so one that nobody turned over counts as that, while any such are left."""
        if self.kind != "unknown":
            return self.kind
        return "gold" if isinstance(state, RaceState) and state.found("normal") == _SUPPLY["normal"] else "normal"


class TurnOver(TurnAction[RaceState]):
    """Says that one of the turn's face-down treasures is gold, or that none is."""

    type: Literal["turn_over"]
    gold: bool

    def apply(self, state: RaceState, story: Story) -> None:
        if not (treasures := unturned(state, self.turn(state, story))):
            raise Malformed(f"{state.who(self.figure)} has just taken nothing that could be gold.")
        if not self.gold:
            for taken in treasures:
                taken.kind = "normal"
            return
        loot = state.figures[self.figure].loot
        treasures[0].kind = loot[loot.index("normal")] = "gold"
        story.append(events.gold_found(state, self.figure))
