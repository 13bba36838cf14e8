"""A game of Tinderblox in front of the camera."""

import math
from dataclasses import replace

from companion.games.game import Json, Option
from companion.games.tinderblox.state import RAIN, TinderbloxState
from companion.match.match import Match
from companion.referee.play import CameraLink, Play
from companion.referee.question import CardQuestion, Question
from companion.referee.tinderblox import fire
from companion.storage.deck import Deck, Known
from vision.campfire.observation import FireObservation
from vision.cards.played import Played
from vision.images import Point

Ruling = tuple[list[Json], CardQuestion | None]


def _telling(known: Known | None) -> Json:
    return {} if known is None else {"storm": True} if known.kind == "storm" else {"card": known.face.model_dump()}


class TinderbloxPlay(Play):
    def __init__(self, match: Match, deck: Deck, camera: CameraLink) -> None:
        super().__init__(match, deck, camera)
        self._question: Question | None = None
        self._seen: FireObservation | None = None
        self._down = False  # a fall has been dealt with, and stays that one fall until the fire is clear
        self._overruled = False  # and the fire has not been seen standing since
        self._excused: list[Point] = []  # where falls were overruled
        self._card_seen_on = 0

    @property
    def question(self) -> Question | None:
        return self._question

    @property
    def _state(self) -> TinderbloxState:
        state: TinderbloxState = self.match.state
        return state

    def see(self, seen: object) -> None:
        if not isinstance(seen, FireObservation) or seen.blocked:
            return
        first, self._seen = self._seen is None, seen
        state, fallen = self._state, seen.state == "fallen"
        actions: list[Json] = []
        if state.phase != "playing" or (first and (state.to_clear or not fallen)):
            self._down, self._question = fallen, None
        elif first or (fallen and seen.first and not self._down and self._was_excused(seen.at)):
            self._no_fall()  # after a restart the match knows better than the reader
        elif (fallen or seen.snatched) and not self._down:
            sure = seen.sure and not (self._overruled or seen.first)
            actions, self._question = fire.fell(state, replace(seen, sure=sure))
            self._down = fallen and bool(actions)
        elif not fallen and (seen.sure or not self._down):
            self._down = self._overruled = False
            # Clearing up does not answer whose fall it was. Building on does.
            sees_cards = "discard" in self.camera.places
            if seen.grew:
                self._question = fire.missed_card(state, seen) if seen.sure and sees_cards else None
            actions = fire.grown(state, seen, sees_cards) if seen.sure else []
        if actions:
            self.match.act(actions, "camera")

    def in_still(self, point: Point) -> Point:
        return point

    def _heard(self, actions: list[Json]) -> None:
        kinds = {action["type"] for action in actions}
        if "overrule" in kinds:
            self._no_fall()
        elif "fall" in kinds:
            self._answered(dismissed=False)
        elif kinds & {"draw", "end_turn"} and self._question:
            self._answered(dismissed=True)

    def _reset(self) -> None:
        self._question = None
        if not self._state.to_clear:
            self._no_fall()

    def _answered(self, dismissed: bool) -> None:
        self._question, self._down = None, self._seen is not None and self._seen.state == "fallen"
        if dismissed:
            self._no_fall()

    def _no_fall(self) -> None:
        """The reader is told too: a false fall that stuck would hide the next real one."""
        if self._seen and self._seen.state == "fallen":
            self._overruled = True
            self._excused += [self._seen.at] if self._seen.at else []
            self.camera.overrule()
        self._down = False

    def _was_excused(self, at: Point | None) -> bool:
        return at is not None and any(math.dist(at, spot) < self.camera.step / 2 for spot in self._excused)

    def _rule_on_card(self, played: Played, known: Known | None) -> Ruling:
        state = self._state
        turn, told = (
            state.turn,
            {"storm": True} if played.place == "tracker" else _telling(known if played.sure else None),
        )
        # A card that was tapped a moment ago is this same card.
        echo = turn.drawn and not turn.placed and self._card_seen_on < turn.number
        if echo and (turn.rain or not told):
            actions: list[Json] = []
        else:
            actions = [{"type": "name_card" if echo else "draw"} | told]
        self._card_seen_on = turn.number + (not echo and (turn.drawn or turn.built))
        if played.place == "tracker":
            if known is None:
                self.deck.learn("storm", {}, played.photo)  # so that those which no longer fit on it are known
            return actions, None
        if not played.sure:
            options = (
                [Option(f"Yes, {known.face.name}" if known else "Yes", [actions[0] | _telling(known)])]
                if actions
                else []
            )
            return [], CardQuestion(played, "Was this card just drawn?", "fire", options)
        if known:
            return actions, None
        maybe_storm = state.storm == len(RAIN) and state.storms_left > 0
        text = "A new card. Say if it is a Storm card." if maybe_storm else "A new card. Teach it, or just play on."
        return actions, CardQuestion(played, text, "fire", counted=True)

    def _card_is(self, question: CardQuestion, known: Known) -> Ruling:
        current = self._state.turn.drawn and self._card_seen_on == self._state.turn.number
        if question.counted and not current:
            return [], None
        return [{"type": "name_card" if question.counted else "draw"} | _telling(known)], None
