"""The tablet as the practice table's players have it: all that they can do to the match, or learn of it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option
from companion.match.match import Match, Stale
from companion.practice.video import Frames
from companion.referee.play import Play

Judge = Callable[[Any], list[str]]  # how a state differs from what really happened


class Tablet:
    """`wait` gives the frames that pass while a camera in another process catches up."""

    def __init__(
        self, match: Match, playing: Callable[[], AbstractContextManager[Play]], wait: Callable[[], Frames]
    ) -> None:
        self.taps = 0
        self.doubts: list[str] = []  # the questions that the camera caused
        self.refusals: list[str] = []
        self.wait = wait
        self._match, self._playing = match, playing

    @property
    def state(self) -> Any:
        return self._match.state

    def tap(self, actions: list[Json]) -> None:
        self._do(lambda play: play.act(actions))

    def answer(self, judge: Judge) -> bool:
        """Answers the referee's question, if there is one, as someone who saw what happened."""
        with self._playing() as play:
            question, number = play.question, play.question_number
        if question:
            self.doubts.append(question.text)
            option = self.truest(question.options, judge, or_none=True)
            self._do(lambda play: play.answer(number, option))
        return question is not None

    def answer_card(self, kind: str, face: Json, judge: Judge) -> None:
        """Answers a question about the card that was just put down, unless the page says that it can wait."""
        with self._playing() as play:
            question, number = play.card_question, play.card_number
        if question is None or (question.counted and not judge(self.state)):
            return
        if not (question.played.sure and question.played.name):
            self.doubts.append(question.text)
        if (option := self.truest(question.options, judge)) is not None and question.played.sure:
            self._do(lambda play: play.answer_card(number, option))
        else:
            self._do(lambda play: play.name_card(number, kind, face))

    def truest(self, options: list[Option], judge: Judge, or_none: bool = False) -> int | None:
        wrong: dict[int | None, int] = {}
        for index, option in enumerate(options):
            state = self.state
            try:
                for action in option.actions:
                    state, _ = self._match.game.act(state, action)
            except (Illegal, Malformed):
                continue
            wrong[index] = len(judge(state))
        if or_none:
            wrong[None] = len(judge(self.state))
        return min(wrong, key=wrong.__getitem__, default=None)

    def _do(self, deed: Callable[[Play], None]) -> None:
        self.taps += 1
        try:
            with self._playing() as play:
                if play.match is self._match:
                    deed(play)
        except (Illegal, Malformed, Stale) as refusal:  # a person may have tapped first
            self.refusals.append(str(refusal))
