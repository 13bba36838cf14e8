"""A game of Fireball Island 1986 in front of the camera."""

from collections import deque
from dataclasses import replace
from functools import partial

from companion.games.classic import backs, offers, places, routes, turns
from companion.games.classic.cards import Card
from companion.games.classic.state import ClassicState
from companion.games.game import Json
from companion.match.match import Match
from companion.referee.classic import cards, reading, unclaimed
from companion.referee.classic.referee import Referee
from companion.referee.island.changes import AcceptedView
from companion.referee.island.draft import Draft
from companion.referee.island.map_gaps import Misfit
from companion.referee.island.play import IslandPlay
from companion.referee.play import CameraLink, pick
from companion.referee.question import CardQuestion
from companion.storage.deck import Deck, Known
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting

_PATIENCE = 2  # turns for which a card waits for its player to be named, or a tapped one to be seen


class ClassicPlay(IslandPlay):
    """A match of Fireball Island 1986, with its referee."""

    corrections = frozenset({"place", "change_turns", "remap"})
    falls = frozenset({"fireball", "fall"})
    referee: Referee

    def __init__(self, match: Match, deck: Deck, camera: CameraLink) -> None:
        super().__init__(match, deck, camera, Referee(camera.step))
        self._asked_about: tuple[Card, int, bool] | None = None  # the card, its turn, and whether play has gone on
        self._queue: deque[Played] = deque()  # a chain's cards land faster than they are answered for
        self._tapped: list[tuple[Card, int]] = []  # told by tap, with their turns, and not seen yet
        self._guessed: dict[int, str] = {}  # the words of each card's guess, by its number

    @property
    def _is_unclaimed(self) -> bool:
        return self.card_question is not None and self.card_number not in self._guessed

    def hints(self) -> dict[str, set[str]]:
        state: ClassicState = self.match.state
        coming = turns.coming(state)
        likely = {colour: {figure.space} if figure.space else set() for colour, figure in state.figures.items()}
        likely[coming.turn.figure] |= {route.end for route in routes.legal_routes(coming)}
        if back := backs.due(state):
            likely[back.figure] |= {route.end for route in backs.routes(state, back)}
        return likely

    def see(self, seen: object) -> None:
        if isinstance(seen, Observation) and not self.bump and self._has_gone_on(seen):
            self._guess_cards()
        revision, self.referee.card_unclaimed = self.match.revision, self._is_unclaimed
        super().see(seen)
        if self.match.revision != revision:
            self._go_on_with_cards(late=True)

    def see_card(self, played: Played) -> None:
        if self.card_question and self._asked_about:
            self._queue.append(played)
        else:
            super().see_card(played)

    def act(self, actions: list[Json]) -> None:
        asked = self.card_question
        super().act(actions)
        if not asked:
            self._tapped += [(Card(**a["card"]), self.match.state.turn.number) for a in actions if a.get("card")]
        self._go_on_with_cards()

    def name_card(self, number: int, kind: str, face: object) -> None:
        super().name_card(number, kind, face)
        self._go_on_with_cards()

    def answer_card(self, number: int, option: int | None) -> None:
        text, question = self._guessed.get(number), self.cards_waiting.get(number)
        if text and question and unclaimed.guessed(self.referee.stories.best, text):
            answer = None if option is None else pick(question.options, option)
            self._recording.follow()
            self.referee.think(partial(unclaimed.settle, option=answer, text=text))
            self._write()
            option = None
        super().answer_card(number, option)
        self._go_on_with_cards()

    def _has_gone_on(self, seen: Observation) -> bool:
        last, step = self.referee.seen, self.referee.step
        moved = AcceptedView(dict(last.figures)).moved(seen, step) if last else {}
        return seen.marble or any(change.now.sure for change in moved.values())

    def _guess_cards(self) -> None:
        """What follows a card cannot be read without it, so it counts as the likeliest answer for now."""
        while (question := self.card_question) and self._asked_about and question.options:
            card, turn, _ = self._asked_about
            text = f"Nobody has said who played {card.name} on turn {turn} (card {self.card_number})."
            self._recording.follow()
            self.referee.think(partial(unclaimed.guess, options=question.options, text=text))
            self._write()
            self._guessed[self.card_number] = text
            self._asked_about, self.card_question = None, replace(question, lasts=True)
            while self._queue and not (self.card_question and self._asked_about):
                super().see_card(self._queue.popleft())

    def _go_on_with_cards(self, late: bool = False) -> None:
        """Keeps the question's options true to the game, and takes up the next card once it is answered."""
        state, question = self.match.state, self.card_question
        if question and self._asked_about:
            card, turn, late = self._asked_about[0], self._asked_about[1], late or self._asked_about[2]
            self._asked_about, now = (card, turn, late), cards.ask(state, question.played, card, late)
            self.card_question = now if state.turn.number - turn <= _PATIENCE and state.phase == "playing" else None
            self.card_number += now.options != question.options
        while self.card_question is None and self._queue:
            super().see_card(self._queue.popleft())

    def _rule_on_card(self, played: Played, known: Known | None) -> cards.Ruling:
        self._asked_about = None
        if known is None:
            return [], CardQuestion(played, "Which card is this?", "action")
        return self._rule(played, known, played.sure)

    def _card_is(self, question: CardQuestion, known: Known) -> cards.Ruling:
        return self._rule(question.played, known, True)

    def _rule(self, played: Played, known: Known, sure: bool) -> cards.Ruling:
        state, card = self.match.state, known.face
        assert isinstance(card, Card)
        self._tapped = [told for told in self._tapped if state.turn.number - told[1] <= _PATIENCE]
        if echo := next((told for told in self._tapped if told[0] == card), None):
            self._tapped.remove(echo)
            return [], None
        self._asked_about = card, state.turn.number, False
        return cards.rule(state, played, card, sure)

    def _earlier_card_is(self, number: int, question: CardQuestion, known: Known) -> None:
        """What it did has been seen by now, so all that is left is whose hand it came from."""
        assert isinstance(known.face, Card)
        discards = offers.discards(self.match.state, known.face.kind)
        self._earlier_cards[number] = CardQuestion(
            question.played, f"Who played {known.face.name}?", "action", discards, lasts=True
        )

    def _misfits(self) -> list[Misfit]:
        moves = [d for d in self.referee.stories.best.deeds if d.action["type"] == "move" and d.action.get("anyway")]
        return [Misfit(d.turn, d.after.turn.start, d.action["to"], range(2, 7)) for d in moves if d.action.get("to")]

    def _rotation(self, notches: int, facings: int) -> list[Json]:
        return [{"type": "aim", "degrees": (self.match.state.aim + 360 * notches / facings) % 360}]

    def _reset(self) -> None:
        super()._reset()
        self._queue.clear()
        self._earlier_cards = {n: asked for n, asked in self._earlier_cards.items() if n not in self._guessed}
        self._tapped = []

    def _heard(self, actions: list[Json]) -> None:
        self.referee.card_unclaimed = bool(self._queue)
        super()._heard(actions)

    def _mend(self, colour: str, sighting: Sighting) -> list[Json]:
        state: ClassicState = self.match.state
        figure, space = state.figure(colour), sighting.space if state.board else None
        refuge = space if state.board and space in places.refuges(state.board) else None
        if refuge and figure.spot in ("pit", "water"):
            return [{"type": "choose_pit", "figure": colour, "to": refuge}]
        if refuge or sighting.pose != "standing":
            return reading.hit(state, colour, refuge, self.referee.marble)
        draft = Draft(state)
        draft.attempt({"type": "excuse", "figure": colour})
        if draft.actions and space in (None, draft.state.figures[colour].space):
            return draft.actions
        if not space or draft.attempt({"type": "move", "figure": colour, "to": space, "again": state.turn.moved}):
            return [*draft.actions, {"type": "place", "figure": colour, "space": space}]
        return draft.actions

    def _differences(self, seen: Observation) -> list[Json]:
        state: ClassicState = self.match.state
        actions: list[Json] = []
        for colour, sighting in seen.figures.items():
            place = reading.place_of(state, sighting)
            if sighting.sure and place not in (None, state.figures[colour].space) and colour not in state.turn.hit:
                actions.append({"type": "place", "figure": colour, "space": place, "pose": sighting.pose})
        return actions
