"""An island game in front of the camera."""

from abc import abstractmethod
from contextlib import suppress
from typing import Any, ClassVar

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json
from companion.match.match import Match
from companion.referee.island.bump import Bump
from companion.referee.island.referee import IslandReferee
from companion.referee.play import CameraLink, Play
from companion.referee.question import Question
from companion.storage.deck import Deck
from vision.images import Point
from vision.island.observation import Observation, Sighting, in_frame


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
        self.bump: Bump | None = None
        self._before_fall: tuple[int, dict[str, Sighting]] | None = None  # the fall's revision, and the view before it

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
        self.match.act(self._mend(colour, sighting))
        self.referee.reset()

    def differences(self) -> list[Json]:
        state, seen = self.match.state, self.referee.seen
        return self._differences(seen) if seen and state.phase == "playing" else []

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

    @abstractmethod
    def _mend(self, colour: str, sighting: Sighting) -> list[Json]:
        """The actions that make the game agree with a player's word on a figure."""

    @abstractmethod
    def _differences(self, seen: Observation) -> list[Json]:
        """The corrections that put every figure where the camera is sure that it is."""

    @abstractmethod
    def _rotation(self, notches: int, facings: int) -> list[Json]:
        """The actions that count a turn of Vul-Kar by hand."""

    def _must_have_seen(self) -> None:
        if self.referee.seen is None:
            raise Malformed("The camera has not seen the table yet.")

    def _heard(self, actions: list[Json]) -> None:
        if any(action["type"] in self.corrections for action in actions):
            self.referee.reset()
        self._consult()

    def _reset(self) -> None:
        self.referee.reset()

    def _answered(self, dismissed: bool) -> None:
        self.referee.answered()
        self._consult()

    def _consult(self) -> None:
        if self.bump:
            return
        asked, before = self.question, dict(self.referee.accepted.figures)
        if actions := self.referee.rule(self.match.state):
            self.match.act(actions, "camera")
            if all(action["type"] in self.falls for action in actions):
                self._before_fall = self.match.revision, before
        elif self.question and self.question != asked:
            self._before_fall = None
