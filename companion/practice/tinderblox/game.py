"""The practice campfire and its players."""

from collections.abc import Generator
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import TypeAdapter

from companion.games.game import Json, Record, parse
from companion.games.tinderblox.game import Tinderblox
from companion.games.tinderblox.state import RAIN, TinderbloxState
from companion.match.match import Match
from companion.practice.campfire.table import CampfireTable, write_scene
from companion.practice.campfire.video import CampfireStage, Fall
from companion.practice.game import PracticeCard, PracticeGame
from companion.practice.piles import Face
from companion.practice.tablet import Tablet
from companion.practice.video import Frames

_RULES = Tinderblox()
_FALLS: tuple[Fall, ...] = get_args(Fall)
_STEADY_TURNS = 9  # a low fire seldom falls


def _card(*pieces: str, switch: bool = False, taught: bool = True) -> PracticeCard:
    face = Face("", None, (*pieces, *["switch"] * switch))
    return PracticeCard("fire", {"pieces": pieces, "switch_hands": switch}, face, taught)


_STORM = PracticeCard("storm", {}, Face("Storm", None, ("storm",)))
_BUILDS = (
    _card("log"),
    _card("log", switch=True),
    _card("red"),
    _card("yellow"),
    _card("yellow", switch=True),
    _card("log", "red"),
    _card("log", "yellow"),
    _card("log", "red", "yellow", taught=False),
)


class _Deed(Record):
    type: Literal["build", "topple", "clear"]


def _facts(state: TinderbloxState) -> dict[str, object]:
    return {
        "turn": (state.turn.number, state.turn.player),
        "who is out": state.out,
        "deck": state.deck,
        "storm": state.storm,
        "winners": state.winners,
    }


class TinderbloxPractice(PracticeGame):
    name = "tinderblox"
    cards = (*_BUILDS, _STORM)
    places = ("discard", "tracker")
    player_counts = (2, 3, 4, 5, 6)
    stage: CampfireStage

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self.table = CampfireTable(seed)
        self.table.extras = self.piles.draw
        self.stage = CampfireStage(self.table, self.rng)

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
        told = _facts(state)
        return [
            f"{name} is {fact}, not {told[name]}" for name, fact in _facts(self.truth).items() if told[name] != fact
        ]

    def turn(self) -> Frames:
        card = yield from self._draw()
        rng, truth = self.rng, self.truth
        if truth.phase != "playing":
            return
        lifts = [["rain"]] * truth.turn.rain or [list(card.card["pieces"])]
        falls_at = rng.randrange(len(lifts)) if truth.turn.number > _STEADY_TURNS and rng.random() < 0.22 else None
        if rng.random() < 0.12:
            yield from self.stage.drop_beside()
            yield from self._settle()
        for index, pieces in enumerate(lifts):
            if index == falls_at:
                self._really({"type": "fall"})
                yield from self.stage.fall(rng.choice(_FALLS))
                yield from self._settle()
                yield from self.stage.clear()
                break
            yield from self.stage.build(pieces)  # type: ignore[arg-type]
            self._really({"type": "measure", "height_mm": round(self.table.height_mm), "placed": True})
            if rng.random() < 0.12:
                yield from self.stage.wobble()
            if index + 1 < len(lifts) and (index + 1 == falls_at or rng.random() < 0.5):
                yield from self._settle()
        yield from self._settle()
        if self.truth.phase == "over" and len(self.truth.campers) > 1 and self.tablet.state.phase == "playing":
            self.tablet.tap([{"type": "end_turn"}])  # the page asks whether the last card's fire stands

    def _draw(self) -> Generator[None, None, PracticeCard]:
        while True:
            truth = self.truth
            card = _STORM if self.rng.random() * truth.deck < truth.storms_left else self.rng.choice(_BUILDS)
            place = "tracker" if card is _STORM and truth.storm < len(RAIN) else "discard"
            self._really({"type": "draw"} | ({"storm": True} if card is _STORM else {"card": card.card}))
            yield from self.put_down(place, card)
            self.tablet.answer_card(card.kind, card.card, self.mismatches)
            if self.truth.turn.drawn or self.truth.phase != "playing":
                return card

    def _really(self, action: Json) -> None:
        if self.truth.phase == "playing":
            self.truth, _ = _RULES.act(self.truth, action)

    def _settle(self) -> Frames:
        yield from self.pause()
        self.tablet.answer(self.mismatches)

    def by_hand(self, deed: Json) -> Frames:
        state: TinderbloxState = self.tablet.state
        if deed.get("type") == "card":
            card = self.card_named(deed)
            return self.put_down("tracker" if card is _STORM and state.storm < len(RAIN) else "discard", card)
        asked = parse(TypeAdapter(_Deed), deed, "The deed")
        if asked.type != "build":
            return self.stage.fall("collapse") if asked.type == "topple" else self.stage.clear()
        card_now = state.turn.card
        return self.stage.build(["rain"] if state.turn.rain else list(card_now.pieces) if card_now else ["log"])

    def view(self) -> Json:
        return {}
