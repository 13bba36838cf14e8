"""The practice campfire's players. They know nothing of the camera, and make no allowance for it."""

from typing import TYPE_CHECKING, Any, get_args

from companion.games.game import Json
from companion.games.tinderblox.state import RAIN
from companion.practice.campfire.video import Fall
from companion.practice.game import PracticeCard
from companion.practice.tinderblox.cards import BUILDS, STORM
from companion.practice.tinderblox.facts import RULES
from companion.practice.video import Frames

if TYPE_CHECKING:
    from companion.practice.tinderblox.game import TinderbloxPractice

_FALLS: tuple[Fall, ...] = get_args(Fall)
_RISK, _MOST_RISK = 0.02, 0.22  # of a fall: for each turn so far, and at most

# How often, in each turn, someone...
_POINTS = 0.3  # points at the fire
_LAYS_LATE = 0.25  # builds with the card still in their hand, and lays it down afterwards
_HURRIES = 0.12  # draws before the last builder's hand has been gone for a moment
_LAYS_SQUARELY = 0.15  # lays the card exactly on the one before
_STRAIGHTENS = 0.12  # squares the pile as they lay the card
_DROPS_BESIDE = 0.12  # lets a piece slip beside the card, which is no fall
_CHANGES_MIND = 0.1  # holds a piece over the fire, and puts it back for another
_RESTS_AN_ELBOW = 0.08
_JOGS = 0.12  # makes the fire sway
_SWITCHES_A_LAMP = 0.04
_SEES_IT_SLIDE = 0.015  # sees a piece slide off by itself, after it was safely placed


class TinderbloxPlayers:
    """Plays turns on the practice table, and keeps the game's `truth`."""

    def __init__(self, game: "TinderbloxPractice") -> None:
        self._game, self._stage, self._rng = game, game.stage, game.rng

    def turn(self) -> Frames:
        game, stage = self._game, self._stage
        card, place = self._draw()
        while not game.truth.turn.drawn and game.truth.phase == "playing":  # a Storm card, with the tracker full
            yield from self._lay(card, place)
            card, place = self._draw()
        late = self._does(_LAYS_LATE) and game.rehearsing and game.truth.phase == "playing"
        stage.seat = game.truth.turn.player
        if not late:
            yield from self._lay(card, place)
        fell = False
        if game.truth.phase == "playing":
            yield from self._fidget()
            fell = self._does(min(_RISK * game.truth.turn.number, _MOST_RISK))
            yield from self._build(card, fell)
        if late:
            yield from self._lay(card, place)
        game.merged = game.rehearsing and not fell and game.truth.phase == "playing" and self._does(_HURRIES)
        if not game.merged:
            yield from self._look_at_the_tablet(card)

    def _does(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _really(self, action: Json) -> None:
        if self._game.truth.phase == "playing":
            self._game.truth, _ = RULES.act(self._game.truth, action)

    def _measure(self, placed: bool) -> None:
        self._really({"type": "measure", "height_mm": round(self._game.table.height_mm), "placed": placed})

    def _draw(self) -> tuple[PracticeCard, str]:
        truth = self._game.truth
        card = STORM if self._rng.random() * truth.deck < truth.storms_left else self._rng.choice(BUILDS)
        self._really({"type": "draw"} | ({"storm": True} if card is STORM else {"card": card.card}))
        return card, "tracker" if card is STORM and truth.storm < len(RAIN) else "discard"

    def _lay(self, card: PracticeCard, place: str) -> Frames:
        game, stage = self._game, self._stage
        yield from stage.reach(game.piles.centre(place))
        if self._does(_STRAIGHTENS):
            game.piles.straighten(place)
        game.piles.drop(place, card.face, squarely=game.rehearsing and self._does(_LAYS_SQUARELY))
        yield
        yield from stage.withdraw()
        yield from stage.rest(self._rng.uniform(0, 0.8)) if game.rehearsing else game.pause()

    def _fidget(self) -> Frames:
        stage = self._stage
        if self._does(_SWITCHES_A_LAMP):
            stage.switch_a_lamp()
        for chance, deed in (
            (_POINTS, stage.point),
            (_RESTS_AN_ELBOW, stage.rest_an_elbow),
            (_DROPS_BESIDE, stage.drop_beside),
            (_CHANGES_MIND, stage.change_mind),
        ):
            if self._does(chance):
                yield from deed()

    def _build(self, card: PracticeCard, falls: bool) -> Frames:
        stage, rng = self._stage, self._rng
        lifts: list[Any] = [["rain"]] * self._game.truth.turn.rain or [card.card["pieces"]]
        for pieces in lifts[: rng.randrange(len(lifts)) if falls else None]:
            yield from stage.build(pieces)
            self._measure(placed=True)
            if self._does(_JOGS):
                yield from stage.wobble()
            yield from stage.rest(rng.uniform(0, 0.8) * (len(lifts) > 1))
        if falls:
            self._really({"type": "fall"})
            yield from stage.fall(rng.choice(_FALLS))
        elif self._does(_SEES_IT_SLIDE):
            self._really({"type": "fall", "cause": "between_turns"})
            yield from stage.rest(rng.uniform(1, 2))
            yield from stage.slide_off()
        else:
            return
        yield from stage.rest(rng.uniform(0.2, 2))
        yield from stage.clear()
        self._measure(placed=False)

    def _look_at_the_tablet(self, card: PracticeCard) -> Frames:
        game, tablet = self._game, self._game.tablet
        yield from game.pause()
        for _ in range(3):
            if not tablet.answer(game.mismatches):
                break
        tablet.answer_card(card.kind, card.card, game.card_mismatches)
        tablet.clear_cards()
        over = game.truth.phase == "over" and len(game.truth.campers) > 1
        if over and tablet.state.phase == "playing" and not tablet.state.deck:
            tablet.tap([{"type": "end_turn"}])  # the page asks whether the last card's fire stands
