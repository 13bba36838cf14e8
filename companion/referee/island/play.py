"""An island game in front of the camera."""

import math
from abc import abstractmethod
from contextlib import suppress
from typing import Any, ClassVar

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option
from companion.match.match import Match
from companion.referee.island.bump import Bump
from companion.referee.island.map_gaps import MapGaps, Misfit
from companion.referee.island.recording import Recording
from companion.referee.island.referee import IslandReferee
from companion.referee.play import CameraLink, Play
from companion.referee.question import Guess, MapProposal, Question
from companion.storage.deck import Deck
from vision.images import Point
from vision.island.observation import Observation, Sighting, in_frame

_MOST_PRESSING = 3


def _agrees(figure: Any, sighting: Sighting) -> bool:
    if figure.down:
        return sighting.pose == "fallen"
    return sighting.pose == "standing" and sighting.space is not None and sighting.space == figure.space


class IslandPlay(Play):
    """A match on an island, with the referee that watches its figures."""

    corrections: ClassVar[frozenset[str]]  # the actions after which the table is taken as it stands
    falls: ClassVar[frozenset[str]]  # the actions that "we bumped the table" takes back

    def __init__(self, match: Match, deck: Deck, camera: CameraLink, referee: IslandReferee) -> None:
        super().__init__(match, deck, camera)
        self.referee = referee
        self._recording = Recording(match)
        referee.stories = self._recording.stories
        self.map_gaps = MapGaps()
        self._waved_away: list[Json] = []  # guesses that were asked about, and not answered
        self.bump: Bump | None = None
        self._before_fall: tuple[int, dict[str, Sighting]] | None = None  # the fall's revision, and the view before it

    @property
    def question(self) -> Question | None:
        pressing = [a for a in self.referee.stories.best.memory.pressing[-_MOST_PRESSING:] if a not in self._waved_away]
        if self.referee.question or not pressing:
            return self.referee.question
        return next((self._asking(guess) for guess in self.guesses if guess.action in pressing), None)

    @property
    def map_proposal(self) -> MapProposal | None:
        return self.map_gaps.proposal

    def moves_to(self, proposal: MapProposal, added: list[str]) -> list[Json]:
        """The actions that put a figure on the space which has just been added under it."""
        figures = self.referee.seen.figures if self.referee.seen else {}
        return [
            {"type": "place", "figure": colour, "space": space}
            for colour, seen in figures.items()
            for space in added[:1]
            if seen.pose == "standing" and math.dist(seen.on_board or (0, 0), proposal.at) < self.camera.step / 2
        ]

    def answer(self, number: int, option: int | None) -> None:
        question = self.question
        guess = next((guess for guess in self.guesses if question and guess.number == question.guess), None)
        if question is None or guess is None or number != self.question_number:
            super().answer(number, option)
        elif option is None:
            self._waved_away.append(guess.action)
        else:
            self.settle_guess(guess.number, option + len(guess.options) - len(question.options))

    def see(self, seen: object) -> None:
        if not isinstance(seen, Observation) or seen.blocked or self.match.game.is_light(self.match.state):
            return
        if actions := self.referee.lapse(seen):
            with suppress(Illegal, Malformed):
                self.match.act(actions, "camera")
        self._recording.follow()
        self.referee.see(seen, self.match.state)
        self._consult()
        self.referee.looked(self.match.state)
        state = self.match.state
        if state.board and state.board.step and state.phase == "playing" and not (self.bump or self.match.practice):
            self.map_gaps.see(state.board, self.referee.seen or seen, state.turn.number, self._misfits())
        if self.bump and all(self.bump.back(seen).values()):
            self.end_bump()

    def look_afresh(self) -> None:
        self.referee.reset()
        self.referee.seen, self.bump = None, None

    def see_rotation(self, notches: int, facings: int) -> None:
        """A hand has turned Vul-Kar clockwise by so many notches, of which `facings` make the circle."""
        if self.match.state.phase == "playing":
            self._do(self._rotation(notches, facings), "camera")

    def borne_out(self) -> dict[str, Sighting]:
        """The sightings of the last look that the game agrees with, and that rest on no guess."""
        seen, figures = self.referee.seen, self.match.state.figures
        doubted = {guess.action.get("figure") for guess in self.guesses} | set(getattr(self.question, "subjects", ()))
        return {
            colour: sighting
            for colour, sighting in (seen.figures.items() if seen and not self.bump else ())
            if colour not in doubted and _agrees(figures[colour], sighting)
        }

    def in_still(self, point: Point) -> Point:
        return in_frame(self.referee.seen, point) if self.referee.seen else point

    def correct(self, colour: str, sighting: Sighting) -> None:
        """A player says how a figure really is."""
        excuse: Json = {"type": "excuse", "figure": colour}
        state = self.match.state
        fell = state.figure(colour).down or (state.turn.figure == colour and getattr(state.turn, "was_down", None))
        if (
            sighting.pose == "standing"
            and fell
            and self._is_where_it_fell(colour, sighting)
            and self.match.can_retract(excuse)
        ):
            actions = [excuse]  # the match then takes the fall back with all that followed, however late
        else:
            actions = self._mend(colour, sighting)
        self.match.act(actions)
        self._recording.follow()
        self.referee.reset()
        self._heard(actions)

    def differences(self) -> list[Json]:
        state, seen = self.match.state, self.referee.seen
        return self._differences(seen) if seen and state.phase == "playing" else []

    def catch_up(self) -> None:
        self._must_have_seen()
        if actions := self.differences():
            self.match.act(actions)
        self._reset()

    def start_bump(self) -> None:
        """The referee looks away until every figure is back. Falls that it has just recorded are undone."""
        self._must_have_seen()
        stood = self.referee.accepted.figures
        if self._before_fall and self._before_fall[0] == self.match.revision:
            stood = self._before_fall[1]
            self.match.undo()
        self.bump = Bump({colour: s for colour, s in stood.items() if s.on_board}, self.referee.step)
        self._reset()

    def end_bump(self) -> None:
        self.bump = None
        self.referee.reset()

    @abstractmethod
    def _mend(self, colour: str, sighting: Sighting) -> list[Json]:
        """The actions that make the game agree with a player's word on a figure."""

    @abstractmethod
    def _differences(self, seen: Observation) -> list[Json]:
        """The corrections that put every figure where the camera is sure that it is."""

    @abstractmethod
    def _rotation(self, notches: int, facings: int) -> list[Json]:
        """The actions that count a turn of Vul-Kar by hand."""

    @abstractmethod
    def _misfits(self) -> list[Misfit]:
        """The moves that stand although the map does not allow them."""

    def _is_where_it_fell(self, colour: str, sighting: Sighting) -> bool:
        fall = self.match.last_falls().get(colour)
        stood = self.match.state_before(fall.step).figures[colour].space if fall else None
        return sighting.space in (None, stood)

    def _must_have_seen(self) -> None:
        if self.referee.seen is None:
            raise Malformed("The camera has not seen the table yet.")

    def _asking(self, guess: Guess) -> Question:
        """A guess that waiting will not settle, as a question. Its options are the guess's, or the last of them."""
        return Question(f"{guess.text} Is that right?", guess.options, guess=guess.number)

    def _instead(self, action: Json) -> list[Option] | None:
        if action in self.referee.stories.best.memory.settled or action["type"] == "play_card":
            return None  # a card is confirmed by naming it
        return [] if action["type"] == "accept" else super()._instead(action)

    def _heard(self, actions: list[Json]) -> None:
        self._recording.follow()
        if any(action["type"] in self.corrections for action in actions):
            self.referee.reset()
        if not self.bump:
            self.referee.heard(actions)
            self._write()

    def _reset(self) -> None:
        self._recording.follow()
        self.referee.reset()
        self.referee.undone()

    def _answered(self, dismissed: bool) -> None:
        self.referee.answered()
        self._heard([])

    def _write(self) -> None:
        """A story that the match refuses gives way to the match."""
        with suppress(Illegal, Malformed):
            self._recording.write()

    def _consult(self) -> None:
        if self.bump:
            return
        asked, before, revision = self.question, dict(self.referee.accepted.figures), self.match.revision
        actions = self.referee.rule(self.match.state)
        self._write()
        if self.match.revision != revision and actions and all(action["type"] in self.falls for action in actions):
            self._before_fall = self.match.revision, before
        elif self.question and self.question != asked:
            self._before_fall = None
