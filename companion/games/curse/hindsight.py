"""Putting an earlier snapshot right."""

from companion.games.events import Event
from companion.games.game import Json
from companion.games.modern.hindsight import ModernHindsight
from companion.games.modern.records import ISLAND, Gain
from companion.games.modern.state import ModernState


class CurseHindsight(ModernHindsight):
    """Amendments in this game: a snapshot, too, can be declined or have been someone else's."""

    def gain(self, state: ModernState, told: Event) -> Gain | None:
        if told.type == "snapshot_taken" and told.facts["space"]:
            return Gain(kind="snapshot", source=told.facts["space"])
        return super().gain(state, told)

    def gift(self, state: ModernState, told: Event, taker: str) -> Json | None:
        if told.type == "snapshot_taken":
            return {"type": "give_snapshot", "colour": told.facts["colour"], "giver": ISLAND, "taker": taker}
        return super().gift(state, told, taker)
