"""A game of The Curse of Vul-Kar in front of the camera."""

from contextlib import suppress
from dataclasses import replace

from companion.deck import Deck, Known
from companion.games.errors import Illegal, Malformed
from companion.games.game import Json
from companion.match.match import Match
from companion.referee.curse import cards, catching_up, mending
from companion.referee.curse.bump import Bump
from companion.referee.curse.referee import Referee
from companion.referee.play import Camera, Play
from companion.referee.question import CardQuestion, Question
from vision.cards.played import Played
from vision.images import Point
from vision.island.observation import Observation, Sighting, in_frame

_CORRECTIONS = {"place", "give", "change_turns", "remap"}


class CursePlay(Play):
    def __init__(self, match: Match, deck: Deck, camera: Camera) -> None:
        super().__init__(match, deck, camera)
        self.referee = Referee(camera.step)
        self.bump: Bump | None = None
        self._before_fall: tuple[int, dict[str, Sighting]] | None = None  # the fall's revision, and the view before it
        self._card_seen_on = 0  # the last turn on which the camera saw an action card

    @property
    def question(self) -> Question | None:
        return self.referee.question

    def see(self, seen: object) -> None:
        if not isinstance(seen, Observation) or seen.blocked:
            return
        if actions := self.referee.lapse(seen):
            with suppress(Illegal, Malformed):
                self.match.act(actions, "camera")
        self.referee.see(seen, self.match.state)
        self._consult()
        self.referee.looked(self.match.state)
        if self.bump and all(self.bump.back(seen).values()):
            self.end_bump()

    def see_card(self, played: Played) -> None:
        super().see_card(played)
        if played.place != "souvenirs":
            self._card_seen_on = self.match.state.turn.number + (self.card_question is not None)

    def in_still(self, point: Point) -> Point:
        return in_frame(self.referee.seen, point) if self.referee.seen else point

    def hints(self) -> dict[str, set[str]]:
        return catching_up.hints(self.match.state)

    def correct(self, colour: str, sighting: Sighting) -> None:
        """A player says how a figure really is."""
        self.match.act(mending.actions(self.match.state, colour, sighting))
        self.referee.reset()

    def differences(self) -> list[Json]:
        state, seen = self.match.state, self.referee.seen
        return catching_up.differences(state, seen) if seen and state.phase == "playing" else []

    def catch_up(self) -> None:
        self._must_have_seen()
        if actions := self.differences():
            self.match.act(actions)
        self.referee.reset()

    def start_bump(self) -> None:
        """The referee looks away until every figure is back. Falls that it has just recorded are undone."""
        self._must_have_seen()
        stood = self.referee.accepted.figures
        if self._before_fall and self._before_fall[0] == self.match.revision:
            stood = self._before_fall[1]
            self.match.undo()
        self.bump = Bump({colour: s for colour, s in stood.items() if s.on_board}, self.referee.step)
        self.referee.reset()

    def end_bump(self) -> None:
        self.bump = None
        self.referee.reset()

    def _must_have_seen(self) -> None:
        if self.referee.seen is None:
            raise Malformed("The camera has not seen the table yet.")

    def _heard(self, actions: list[Json]) -> None:
        if any(action["type"] in _CORRECTIONS for action in actions):
            self.referee.reset()
        self._consult()

    def _reset(self) -> None:
        self.referee.reset()

    def _answered(self, dismissed: bool) -> None:
        self.referee.answered()
        self._consult()

    def _rule_on_card(self, played: Played, known: Known | None) -> cards.Ruling:
        state = self.match.state
        # Cataclysms have their own place. On the discard pile they are most likely being gathered for a reshuffle.
        if (
            known
            and getattr(known.face, "cataclysm", False)
            and played.place == "discard"
            and "tracker" in self.camera.places
        ):
            played = replace(played, sure=False)
        return cards.rule(state, played, known, tapped=self._card_seen_on < state.turn.number)

    def _card_is(self, question: CardQuestion, known: Known) -> cards.Ruling:
        return cards.named(self.match.state, question, known)

    def _consult(self) -> None:
        if self.bump:
            return
        asked, before = self.question, dict(self.referee.accepted.figures)
        if actions := self.referee.rule(self.match.state):
            self.match.act(actions, "camera")
            if all(action["type"] in ("fall", "lie") for action in actions):
                self._before_fall = self.match.revision, before
        elif self.question and self.question != asked:
            self._before_fall = None
