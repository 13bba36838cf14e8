"""A match with its referee: the one place where taps and what the camera sees meet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option
from companion.match.amending import Amendment, Outcome
from companion.match.log import Source
from companion.match.match import Match, Stale
from companion.referee.guesses import guesses_in, settling
from companion.referee.question import CardQuestion, Guess, Question
from companion.storage.deck import Deck, Known
from vision.cards.played import Played
from vision.images import Point

_MOST_WAITING = 12


@dataclass(frozen=True)
class CameraLink:
    """What a referee knows of the camera, and may tell it."""

    step: float = 1  # the distance between two spaces, or a piece's length, in pixels
    places: Collection[str] = ()  # where it sees cards played
    overrule: Callable[[], None] = lambda: None


class Play(ABC):
    """A match with its referee. Taps go through it, so that the referee hears of them."""

    def __init__(self, match: Match, deck: Deck, camera: CameraLink) -> None:
        self.match, self.deck, self.camera = match, deck, camera
        self.card_question: CardQuestion | None = None
        self.card_number = 0  # counts the cards seen, so that an answer names the one it is for
        self.last_card: Played | None = None
        self._earlier_cards: dict[int, CardQuestion] = {}  # unanswered, by number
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

    @property
    def cards_waiting(self) -> dict[int, CardQuestion]:
        """Every card that is still unanswered, by its number, oldest first."""
        return self._earlier_cards | ({self.card_number: self.card_question} if self.card_question else {})

    @property
    def takes_cards(self) -> bool:
        return self.match.state.phase == "playing" and not self.match.game.is_light(self.match.state)

    @property
    def guesses(self) -> list[Guess]:
        """What is counted without having been seen plainly, oldest first."""
        return guesses_in(self.match, self._instead)

    def _instead(self, action: Json) -> list[Option] | None:
        """What else may have happened than this guess. None leaves it out of the list."""
        return [Option("It did not happen", [])]

    def settle_guess(self, number: int, option: int) -> None:
        guess = next((guess for guess in self.guesses if guess.number == number), None)
        if guess is None:
            raise Stale("That guess has been settled already.")
        self.match.amend(settling(self.match, guess, pick(guess.options, option)))
        self._heard([])

    def amend(self, amendment: Amendment) -> Outcome:
        """A player changes an earlier step."""
        outcome = self.match.amend(amendment)
        self.card_question = None
        self._reset()
        return outcome

    def look_afresh(self) -> None:
        """Takes the table as it next stands, and makes nothing of how it differs from the last look."""
        self._reset()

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

    def _earlier_card_is(self, number: int, question: CardQuestion, known: Known) -> None:
        """A card is named after the next has been laid. Unless the game can use that, the card is only taught."""
        self._earlier_cards.pop(number)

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
            self.match.act(pick(self.question.options, option).actions)
        self._answered(dismissed=option is None)

    def see_card(self, played: Played) -> None:
        if not self.takes_cards:
            return
        if played.look:
            self.deck.remember(played.look, played.photo, played.place)
        self._next_card(played)
        actions, self.card_question = self._rule_on_card(played, self.deck.get(played.name))
        try:
            self._do(actions, "camera")
        except (Illegal, Malformed) as refusal:
            anyway = [Option("Accept anyway", [action | {"anyway": True} for action in actions])]
            self.card_question = CardQuestion(played, str(refusal), "", anyway if isinstance(refusal, Illegal) else [])

    def name_card(self, number: int, kind: str, face: Any) -> None:
        """The players say what the card in question is. The camera knows it from now on."""
        question, known = self._card_in_question(number), Known(kind, self.match.game.face(kind, face))
        if number in self._earlier_cards:
            self._earlier_card_is(number, question, known)
        else:
            actions, follow_up = self._card_is(question, known)
            self._do(actions, "tablet")
            self.card_question = follow_up
        if look := self._look_of(question.played):
            self.deck.edit(look, kind, face)
        self.deck.learn(kind, face, question.played.photo)

    def answer_card(self, number: int, option: int | None) -> None:
        question = self._card_in_question(number)
        if option is not None:
            self._do(pick(question.options, option).actions, "tablet")
        if not self._earlier_cards.pop(number, None):
            self.card_question = None

    def _next_card(self, played: Played) -> None:
        """The question about the card before keeps its number, and waits."""
        if asked := self.card_question:
            waiting = {self.card_number: asked if asked.lasts else replace(asked, options=[])}
            self._earlier_cards = dict([*self._earlier_cards.items(), *waiting.items()][-_MOST_WAITING:])
        self.card_number, self.last_card, self.card_question = self.card_number + 1, played, None

    def _look_of(self, played: Played) -> str | None:
        """The key under which the deck knows this card, if it has no name."""
        key = played.look or (played.name if played.sure else None)
        return key if key in self.deck.unnamed else None

    def _card_in_question(self, number: int) -> CardQuestion:
        if number not in self.cards_waiting:
            raise Stale("That card is no longer in question.")
        return self.cards_waiting[number]

    def _do(self, actions: list[Json], source: Source) -> None:
        if actions:
            self.match.act(actions, source)
            self._heard(actions)


def pick(options: list[Option], index: int) -> Option:
    if not 0 <= index < len(options):
        raise Malformed(f"The question has no option {index}.")
    return options[index]
