"""The tablet as the practice table's players have it: all that they can do to the match, or learn of it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option
from companion.match.match import Match, Stale
from companion.practice.video import Frames
from companion.referee.guesses import settling
from companion.referee.play import Play
from companion.referee.question import Guess

Judge = Callable[[Any], list[str]]  # how a state differs from what really happened
_TAPS_TO_NAME_A_CARD = 3


def _answer_card(number: int, option: int | None, play: Play) -> None:
    if number in play.cards_waiting:
        play.answer_card(number, option)


class Tablet:
    """The players' only way to the match. `wait` gives the frames that pass while a camera process catches up."""

    def __init__(
        self, match: Match, playing: Callable[[], AbstractContextManager[Play]], wait: Callable[[], Frames]
    ) -> None:
        self.taps = 0
        self.doubts: list[str] = []  # the questions that the camera caused
        self.refusals: list[str] = []
        self.repairs: list[str] = []
        self.wait = wait
        self._match, self._playing = match, playing

    @property
    def state(self) -> Any:
        return self._match.state

    def tap(self, actions: list[Json]) -> None:
        self._do(lambda play: play.act(actions))

    def repair(self, actions: list[Json]) -> None:
        """Tells the page something that the camera should have seen."""
        self.repairs.append(", ".join(action["type"] for action in actions))
        self.taps += len(actions) - 1
        self.tap(actions)

    def answer(self, judge: Judge) -> bool:
        """Answers the referee's question, if there is one, as someone who saw what happened."""
        with self._playing() as play:
            question, number = play.question, play.question_number
        if question:
            self.doubts.append(question.text)
            with self._playing() as play:
                guess = next((guess for guess in play.guesses if guess.number == question.guess), None)
            option = self.truest(question.options, judge, or_none=not guess, guess=guess)
            self._do(lambda play: play.answer(number, option))
        return question is not None

    def answer_card(self, kind: str, face: Json, judge: Judge) -> None:
        """Answers a question about the card that was just put down. A card's first showing is no doubt."""
        with self._playing() as play:
            question, number = play.card_question, play.card_number
            taught = f"{kind}:{play.match.game.face(kind, face).name}" in play.deck.photos()
        if question is None:
            return
        if taught and not (question.played.sure and question.played.name):
            self.doubts.append(question.text)
        if (option := self.truest(question.options, judge)) is not None and question.played.sure:
            self._do(lambda play: play.answer_card(number, option))
        else:
            self.taps += _TAPS_TO_NAME_A_CARD - 1
            self._do(lambda play: play.name_card(number, kind, face))

    def claim_card(self, action: Json) -> None:
        """Says who played a card, if that is among the answers to a question that waits."""
        with self._playing() as play:
            waiting = play.cards_waiting
        for number, question in waiting.items():
            for index, option in enumerate(question.options):
                if option.actions == [action]:
                    self._do(partial(_answer_card, number, index))
                    return

    def clear_cards(self) -> None:
        """A question about a card that nobody answered in its time counts against the camera, and is waved away."""
        with self._playing() as play:
            waiting = play.cards_waiting
        for number, question in waiting.items():
            self.doubts.append(f"{question.text} (left unanswered)")
            self._do(partial(_answer_card, number, None))

    def truest(
        self, options: list[Option], judge: Judge, or_none: bool = False, guess: Guess | None = None
    ) -> int | None:
        """The option that leaves the match nearest the truth. With `guess`, the options would replace that."""
        wrong: dict[int | None, int] = {}
        for index, option in enumerate(options):
            state = self.state
            try:
                if guess:
                    state = self._match.try_amend(settling(self._match, guess, option)).state
                for action in [] if guess else option.actions:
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
