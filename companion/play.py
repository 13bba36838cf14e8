"""A match with its referee: the one place where taps and the camera's observations meet."""

from contextlib import suppress

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json
from companion.match.match import Match, Stale
from companion.referee import catching_up, mending
from companion.referee.bump import Bump
from companion.referee.draft import Question
from companion.referee.referee import Referee
from vision.island.observation import Observation, Sighting

_CORRECTIONS = {"place", "give", "change_turns", "remap"}


class Play:
    """`step` is the distance between two spaces, in pixels of the empty photo."""

    def __init__(self, match: Match, step: float) -> None:
        self.match = match
        self.referee = Referee(step)
        self.bump: Bump | None = None
        self.question_number = 0
        self._before_fall: tuple[int, dict[str, Sighting]] | None = None  # the fall's revision, and the view before it

    @property
    def question(self) -> Question | None:
        return self.referee.question

    def act(self, actions: list[Json]) -> None:
        self.match.act(actions)
        if any(action["type"] in _CORRECTIONS for action in actions):
            self.referee.reset()
        self._consult()

    def undo(self) -> None:
        self.match.undo()
        self.referee.reset()

    def redo(self) -> None:
        self.match.redo()
        self.referee.reset()

    def see(self, seen: Observation) -> None:
        if seen.blocked:
            return
        if actions := self.referee.lapse(seen):
            with suppress(Illegal, Malformed):
                self.match.act(actions, "camera")
        self.referee.see(seen, self.match.state)
        self._consult()
        self.referee.looked(self.match.state)
        if self.bump and all(self.bump.back(seen).values()):
            self.end_bump()

    def answer(self, number: int, option: int | None) -> None:
        """`option` None dismisses the question."""
        if self.question is None or number != self.question_number:
            raise Stale("That question has lapsed: the table changed.")
        if option is not None:
            if not 0 <= option < len(self.question.options):
                raise Malformed(f"The question has no option {option}.")
            self.match.act(self.question.options[option].actions)
        self.referee.answered()
        self._consult()

    def correct(self, colour: str, sighting: Sighting) -> None:
        """A player says how a figure really is."""
        self.match.act(mending.actions(self.match.state, colour, sighting))
        self.referee.reset()

    def differences(self) -> list[Json]:
        state, seen = self.match.state, self.referee.seen
        return catching_up.differences(state, seen) if seen and state.phase == "playing" else []

    def catch_up(self) -> None:
        if self.referee.seen is None:
            raise Malformed("The camera has not seen the table yet.")
        if actions := self.differences():
            self.match.act(actions)
        self.referee.reset()

    def start_bump(self) -> None:
        """The referee looks away until every figure is back. Falls that it has just recorded are undone."""
        if self.referee.seen is None:
            raise Malformed("The camera has not seen the table yet.")
        stood = self.referee.accepted.figures
        if self._before_fall and self._before_fall[0] == self.match.revision:
            stood = self._before_fall[1]
            self.match.undo()
        self.bump = Bump({colour: s for colour, s in stood.items() if s.on_board}, self.referee.step)
        self.referee.reset()

    def end_bump(self) -> None:
        self.bump = None
        self.referee.reset()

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
        now = self.question
        if now and not (asked and (asked.text, asked.options) == (now.text, now.options)):
            self.question_number += 1
