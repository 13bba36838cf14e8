"""A game of Tinderblox in front of the camera."""

import math
from contextlib import suppress
from dataclasses import replace

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option
from companion.games.tinderblox.state import TinderbloxState
from companion.match.match import Match
from companion.referee.play import CameraLink, Play
from companion.referee.question import CardQuestion, Question
from companion.referee.tinderblox import cards, fire
from companion.referee.tinderblox.account import Account
from companion.referee.tinderblox.doubts import Doubts, in_turn
from companion.storage.deck import Deck, Known
from vision.campfire.observation import FireObservation
from vision.cards.played import Played
from vision.images import Point

Ruling = tuple[list[Json], CardQuestion | None]

_LOOKS_TO_CLEAR = 3  # the next player may draw, and begin, before a fall is cleared


class TinderbloxPlay(Play):
    """Follows the cards and the fire. A fall that is plain eliminates the builder, and any other is asked about."""

    def __init__(self, match: Match, deck: Deck, camera: CameraLink) -> None:
        super().__init__(match, deck, camera)
        self._account, self._doubts = Account(match), Doubts(match)
        self._turn_of: dict[Played, int] = {}  # the cards that were counted without a name
        self._watched_since = self._looked_in = 0  # the turns in which the fire was first and last seen
        self._card_settled = 0  # the last turn whose unseen card the players were asked about
        self._seen: FireObservation | None = None
        self._down = False  # a fall has been dealt with, and stays that one fall until the fire is clear
        self._looks_left_lying = 0
        self._uncleared = False  # the camera alone put someone out, and has not seen the piece taken away
        self._overruled = False  # a fall was overruled, and the fire has not been seen standing since
        self._excused: list[Point] = []  # where falls were overruled
        self._suspect: tuple[int, Point] | None = None  # the turn and place of a piece that may not be on the fire

    @property
    def question(self) -> Question | None:
        return self._doubts.question or self._about_the_card

    @property
    def takes_cards(self) -> bool:
        return super().takes_cards or (self._state.phase == "over" and self._account.card_is_owed)

    @property
    def _about_the_card(self) -> Question | None:
        """It goes when the card is laid, or the next is."""
        fall = self._state.fall
        if fall and fall.turn.number != self._card_settled and "tracker" in self.camera.places and self._seen:
            return fire.unseen_storm(self._state) if self._account.card_is_owed else None
        return None

    @property
    def _state(self) -> TinderbloxState:
        state: TinderbloxState = self.match.state
        return state

    def see(self, seen: object) -> None:
        if not isinstance(seen, FireObservation) or seen.blocked or self.match.game.is_light(self._state):
            return
        last, self._seen = self._seen, seen
        state, fallen = self._state, seen.state == "fallen"
        if last is None:
            self._watched_since = state.turn.number + state.turn.drawn
        self._check_it_was_cleared(seen)
        if state.phase != "playing" or (last is None and (state.to_clear or not fallen)):
            self._down = fallen
        elif last is None or (fallen and seen.first and not self._down and self._near(seen.at, *self._excused)):
            self._no_fall()  # after a restart the match knows better than the reader
        elif (fallen or seen.snatched) and not self._down:
            self._fell(replace(seen, sure=seen.sure and not (self._overruled or seen.first)))
        elif fallen and state.turn.drawn and seen.cleared and not self._near(seen.at, last.at):
            self._fell(replace(seen, sure=False))  # one fall was cleared and another came, with no rest between
        elif not fallen and (seen.sure or not self._down):
            self._down = self._overruled = False
            self._stands(seen)
            self._follow_the_cube(seen)
        elif seen.grew and state.turn.drawn:  # the players have left a piece lying, and play on
            self._account.growth(seen.added, fire.measured(seen, placed=True))
        self._mind_what_is_left(seen)
        self._looked_in = self._state.turn.number

    def answer(self, number: int, option: int | None) -> None:
        if self._doubts.question and number == self.question_number and self._doubts.answer_late(option):
            return
        super().answer(number, option)

    def look_afresh(self) -> None:
        self._seen = self._suspect = None

    def in_still(self, point: Point) -> Point:
        return point

    def _fell(self, seen: FireObservation) -> None:
        suspect, self._suspect = self._suspect, None
        if suspect and seen.vanished and self._near(seen.at, suspect[1]) and self._was_picked_up(suspect[0]):
            return
        # What is gone again may have fallen before this turn's card, if the last turn added nothing.
        ends = self._doubts.unbuilt() if self._looked_in < self._state.turn.number else []
        earlier = next((end for end in ends if end.turn.number == self._state.turn.number - 1), None)
        earlier = earlier if seen.snatched or not seen.sure else None
        building = self._state.turn.drawn and not self._state.turn.built
        if seen.grew and seen.added and (earlier or not building) and "discard" in self.camera.places:
            self._account.growth(seen.added, fire.measured(seen, placed=True))  # they tell whose turn it is
        actions, question = fire.fell(self._state, replace(seen, sure=seen.sure and not earlier))
        self._down = seen.state == "fallen" and bool(actions)
        by_itself = any("cause" in action for action in actions)
        self._uncleared = self._down and not (by_itself or seen.vanished)
        self._doubts.fell(question, seen, earlier)
        if by_itself:
            self._account.look(actions[0])
        elif actions:
            self._account.fall(actions[0].get("guess"), with_growth=seen.dropped and seen.grew)
            self._doubts.told_of_a_fall()

    def _mind_what_is_left(self, seen: FireObservation) -> None:
        """Something doubtful that nobody clears is part of the fire. As a fall, it would hide the next one."""
        left = self._down and not seen.sure and self._state.turn.drawn and self._doubts.question is None
        self._looks_left_lying = (self._looks_left_lying + 1) * left
        if self._looks_left_lying >= _LOOKS_TO_CLEAR:
            self._no_fall()

    def _check_it_was_cleared(self, seen: FireObservation) -> None:
        """Players clear a real fall before they build on."""
        if self._uncleared and seen.grew and self._state.turn.drawn:
            self._doubts.ask(fire.never_cleared(self._state), of_fall=False)
        if seen.cleared or seen.first or (seen.grew and self._state.turn.drawn):
            self._uncleared = False

    def _was_picked_up(self, turn: int) -> bool:
        """A piece that might have been on the fire has been taken away again, so it had fallen."""
        fall: list[Json] = [{"type": "fall", "guess": "A piece lay behind the fire, and was cleared away."}]
        with suppress(Illegal, Malformed):
            if turn == self._state.turn.number:
                self._act(fall)
            else:
                line = "On second thoughts: the piece behind the fire had fallen."
                self.match.amend(in_turn(self.match, turn, fall, line), "camera")
            return True
        return False

    def _stands(self, seen: FireObservation) -> None:
        state, sees_cards = self._state, "discard" in self.camera.places
        self._doubts.stands(seen)
        if not seen.sure and seen.at and state.turn.drawn and not state.turn.built:
            self._suspect = state.turn.number, seen.at
            if not state.deck:  # the last piece ends the game, so nothing later can tell
                self._doubts.fell(fire.fell(state, seen)[1], seen)
                return
        elif seen.grew:
            self._suspect = None
        if not seen.sure:
            seen = replace(seen, height_mm=min(seen.height_mm, state.height_mm) if state.to_clear else state.height_mm)
        actions = fire.grown(state, seen, sees_cards)
        if not sees_cards:
            self._act(actions)
            return
        if actions and actions[0]["placed"]:
            if not seen.added and seen.height_mm > state.height_mm:
                self._doubts.ask(fire.missed_card(state, seen), of_fall=False)
            self._account.growth(seen.added, actions[0])
        else:
            self._account.look(actions[0] if actions else None)
        self._doubts.review(self._watched_since)

    def _follow_the_cube(self, seen: FireObservation) -> None:
        """One that went out of sight may be behind the fire or on the card. Only a builder who goes on tells which."""
        state = self._state
        if seen.grew:
            self._doubts.built_on()
        if not seen.mislaid or state.phase != "playing" or (seen.grew and state.turn.built):
            return
        if "discard" in self.camera.places:
            last_card = state.deck <= state.turn.built  # its piece would end the game before the answer came
            self._account.mislaying(fire.measured(seen, placed=not last_card))
        elif state.turn.built:
            self._act([{"type": "end_turn"}])
        if self._state.phase == "playing":
            self._doubts.mislaid(fire.mislaid(self._state, seen))

    def _act(self, actions: list[Json]) -> None:
        if actions:
            self.match.act(actions, "camera")

    def _instead(self, action: Json) -> list[Option] | None:
        if action.get("cause") == "between_turns":
            return [Option("Nothing fell", []), Option("The last builder is out", [{"type": "fall"}])]
        return [Option("Nothing fell" if action["type"] == "fall" else "No card was drawn", [])]

    def _heard(self, actions: list[Json]) -> None:
        kinds = {action["type"] for action in actions}
        if "overrule" in kinds:
            self._no_fall()
        elif "fall" in kinds:
            self._doubts.told_of_a_fall()
            self._suspect, self._down = None, self._seen is not None and self._seen.state == "fallen"

    def _reset(self) -> None:
        self._doubts.undone()
        self._suspect = None
        if not self._state.to_clear:
            self._no_fall()

    def _answered(self, dismissed: bool) -> None:
        if self._doubts.question is None:
            self._card_settled = self._state.fall.turn.number if self._state.fall else 0
            return
        of_fall = self._doubts.answered()
        self._suspect, self._down = None, self._seen is not None and self._seen.state == "fallen"
        if dismissed or not of_fall:
            self._no_fall()

    def _no_fall(self) -> None:
        """The reader is told too: a false fall that stuck would hide the next real one."""
        if self._seen and self._seen.state == "fallen":
            self._overruled = True
            self._excused += [self._seen.at] if self._seen.at else []
            self.camera.overrule()
        self._down = self._uncleared = False

    def _near(self, at: Point | None, *spots: Point | None) -> bool:
        return at is not None and any(spot and math.dist(at, spot) < self.camera.step / 2 for spot in spots)

    def _rule_on_card(self, played: Played, known: Known | None) -> Ruling:
        if played.place == "tracker" and known is None:  # so that those which no longer fit on it are known
            if look := self._look_of(played):
                self.deck.edit(look, "storm", {})
            self.deck.learn("storm", {}, played.photo)
        on_tracker = played.place == "tracker"
        if not (played.landed or self._seen):  # with no fire in view, nothing later can tell
            return [], cards.just_drawn(played, known)
        told = {"storm": True} if on_tracker else cards.telling(known if played.sure or not played.landed else None)
        turn = self._account.card(told, played.landed, on_tracker)
        if told or turn is None:
            return [], None
        self._turn_of[played] = turn
        return [], cards.unnamed(self._state, played, known)

    def _card_is(self, question: CardQuestion, known: Known) -> Ruling:
        if not question.counted:
            return [{"type": "draw"} | cards.telling(known)], None
        return cards.name(self.match, self._turn_of.pop(question.played, 0), known), None

    def _earlier_card_is(self, number: int, question: CardQuestion, known: Known) -> None:
        if question.counted:
            self._do(self._card_is(question, known)[0], "tablet")
        super()._earlier_card_is(number, question, known)
