"""A match with its referee: the one place where taps and what the camera sees meet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option
from companion.match.log import Source
from companion.match.match import Match, Stale
from companion.referee.question import CardQuestion, Question
from companion.storage.deck import Deck, Known
from vision.cards.played import Played
from vision.images import Point


@dataclass(frozen=True)
class CameraLink:
    """What a referee knows of the camera, and may tell it."""

    step: float = 1  # the distance between two spaces, or a piece's length, in pixels
    places: Collection[str] = ()  # where it sees cards played
    overrule: Callable[[], None] = lambda: None


class Play(ABC):
    def __init__(self, match: Match, deck: Deck, camera: CameraLink) -> None:
        self.match, self.deck, self.camera = match, deck, camera
        self.card_question: CardQuestion | None = None
        self.card_number = 0  # counts the cards seen, so that an answer names the one it is for
        self.last_card: Played | None = None
        self._asked: tuple[int, Question | None] = (0, None)

    @property
    @abstractmethod
    def question(self) -> Question | None: ...

    @property
    def question_number(self) -> int:
        number, asked = self._asked
        now = self.question
        if now and not (asked and (asked.text, asked.options) == (now.text, now.options)):
            number += 1
        self._asked = number, now
        return number

    @abstractmethod
    def see(self, seen: Any) -> None:
        """An observation of the board or the fire. One of another game's is ignored."""

    @abstractmethod
    def in_still(self, point: Point) -> Point:
        """Where a question's point is in the picture that was read last."""

    def hints(self) -> dict[str, set[str]]:
        """Where each figure is likely to be seen next."""
        return {}

    @abstractmethod
    def _heard(self, actions: list[Json]) -> None:
        """Actions have been done that did not come from looking at the board."""

    @abstractmethod
    def _reset(self) -> None:
        """Takes the table as it was last seen, so that the camera never redoes what a person undid."""

    @abstractmethod
    def _answered(self, dismissed: bool) -> None: ...

    @abstractmethod
    def _rule_on_card(self, played: Played, known: Known | None) -> tuple[list[Json], CardQuestion | None]: ...

    @abstractmethod
    def _card_is(self, question: CardQuestion, known: Known) -> tuple[list[Json], CardQuestion | None]: ...

    def act(self, actions: list[Json]) -> None:
        self.match.act(actions)
        self._heard(actions)
        for action in actions:
            if told := self.match.game.face_in(action):
                if self.card_question and self.card_question.kind == told[0]:
                    self.card_question = None
                self.deck.learn(*told)

    def undo(self) -> None:
        self.match.undo()
        self.card_question = None
        self._reset()

    def redo(self) -> None:
        self.match.redo()
        self._reset()

    def answer(self, number: int, option: int | None) -> None:
        """`option` None dismisses the question."""
        if self.question is None or number != self.question_number:
            raise Stale("That question has lapsed: the table changed.")
        if option is not None:
            self.match.act(_pick(self.question.options, option).actions)
        self._answered(dismissed=option is None)

    def see_card(self, played: Played) -> None:
        if self.match.state.phase != "playing":
            return
        self.card_number, self.last_card = self.card_number + 1, played
        actions, self.card_question = self._rule_on_card(played, self.deck.get(played.name))
        try:
            self._do(actions, "camera")
        except (Illegal, Malformed) as refusal:
            anyway = [Option("Accept anyway", [action | {"anyway": True} for action in actions])]
            self.card_question = CardQuestion(played, str(refusal), "", anyway if isinstance(refusal, Illegal) else [])

    def name_card(self, number: int, kind: str, face: Any) -> None:
        """The players say what the card in question is. The camera knows it from now on."""
        question = self._card_in_question(number)
        actions, follow_up = self._card_is(question, Known(kind, self.match.game.face(kind, face)))
        self._do(actions, "tablet")
        self.card_question = follow_up
        self.deck.learn(kind, face, question.played.photo)

    def answer_card(self, number: int, option: int | None) -> None:
        question = self._card_in_question(number)
        if option is not None:
            self._do(_pick(question.options, option).actions, "tablet")
        self.card_question = None

    def _card_in_question(self, number: int) -> CardQuestion:
        if self.card_question is None or number != self.card_number:
            raise Stale("That card is no longer in question.")
        return self.card_question

    def _do(self, actions: list[Json], source: Source) -> None:
        if actions:
            self.match.act(actions, source)
            self._heard(actions)


def _pick(options: list[Option], index: int) -> Option:
    if not 0 <= index < len(options):
        raise Malformed(f"The question has no option {index}.")
    return options[index]
