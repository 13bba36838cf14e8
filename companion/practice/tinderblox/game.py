"""The practice campfire, set up for Tinderblox."""

from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from companion.games.game import Json, Record, parse
from companion.games.tinderblox.state import RAIN, TinderbloxState
from companion.match.match import Match
from companion.practice.campfire.table import CampfireTable, write_scene
from companion.practice.campfire.video import CampfireStage
from companion.practice.game import PracticeGame
from companion.practice.tablet import Tablet
from companion.practice.tinderblox import facts
from companion.practice.tinderblox.cards import BUILDS, STORM
from companion.practice.tinderblox.players import TinderbloxPlayers
from companion.practice.video import Frames


class _Deed(Record):
    type: Literal["build", "topple", "clear"]


class TinderbloxPractice(PracticeGame):
    """A drawn campfire with made-up cards, which plays itself or is built on by hand."""

    name = "tinderblox"
    cards = (*BUILDS, STORM)
    places = ("discard", "tracker")
    player_counts = (2, 3, 4, 5, 6)
    stage: CampfireStage

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self.table = CampfireTable(seed)
        self.table.extras = self.piles.draw
        self.stage = CampfireStage(self.table, self.rng)
        self._players = TinderbloxPlayers(self)

    @staticmethod
    def setup(players: int) -> Json:
        return {
            "players": [{"name": f"Player {n + 1}", "handed": "left" if n == 1 else "right"} for n in range(players)]
        }

    @classmethod
    def write_scene(cls, folder: Path) -> None:
        write_scene(folder)

    def photograph(self, clock: float) -> bytes:
        return self.table.photograph(clock)

    def lay_out(self, match: Match) -> None:
        """The match does not know how the fire was stacked, so it starts again from three logs."""

    def mismatches(self, state: Any) -> list[str]:
        return facts.differences(self.truth, state)

    def card_mismatches(self, state: Any) -> list[str]:
        """Only those that naming a card could mend."""
        return [each for each in self.mismatches(state) if each.startswith(("the card", "the deck", "the storm"))]

    def turn(self) -> Frames:
        if not self.merged:
            self._put_the_page_right()
        return self._players.turn()

    def finish(self) -> None:
        self._put_the_page_right()

    def _put_the_page_right(self) -> None:
        page = self.tablet.state
        if page.phase == "playing" and (repairs := facts.repairs(self.truth, page)):
            self.tablet.repair(repairs)

    def by_hand(self, deed: Json) -> Frames:
        state: TinderbloxState = self.tablet.state
        if deed.get("type") == "card":
            card = self.card_named(deed)
            return self.put_down("tracker" if card is STORM and state.storm < len(RAIN) else "discard", card)
        asked = parse(TypeAdapter(_Deed), deed, "The deed")
        if asked.type != "build":
            return self.stage.fall("collapse") if asked.type == "topple" else self.stage.clear()
        card_now = state.turn.card
        return self.stage.build(["rain"] if state.turn.rain else list(card_now.pieces) if card_now else ["log"])

    def view(self) -> Json:
        return {}
