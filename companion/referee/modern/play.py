"""A game on a modern island in front of the camera."""

from dataclasses import replace
from typing import ClassVar

from companion.games.game import Json, Option
from companion.games.modern.records import ISLAND
from companion.games.modern.state import ModernState
from companion.match.match import Match
from companion.referee.island.draft import Draft
from companion.referee.island.map_gaps import Misfit
from companion.referee.island.memory import SeenCard
from companion.referee.island.play import IslandPlay
from companion.referee.learned_cards import Learner
from companion.referee.modern import cards, catching_up, mending, walking
from companion.referee.modern.referee import Referee
from companion.referee.modern.taking import handed
from companion.referee.play import CameraLink
from companion.referee.question import CardQuestion, Guess, Question, Ruling
from companion.storage.deck import Deck, Known
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting

_MISREAD = 1.0  # a card that the camera is unsure of is not the one that it most resembles


class ModernPlay(IslandPlay):
    """A match of The Curse of Vul-Kar or Race to Adventure, with its referee."""

    toppled_by: ClassVar[str]  # the likely cause when a figure fell and was stood up again at once
    other_piles: ClassVar[tuple[str, ...]] = ()  # the places that are not for action cards
    corrections = frozenset({"place", "give", "change_turns", "remap"})
    falls = frozenset({"fall", "lie"})

    def __init__(self, match: Match, deck: Deck, camera: CameraLink) -> None:
        self._learner = Learner(deck, f"{match.id}.{match.revision}", lambda: self.camera.places)
        super().__init__(match, deck, camera, Referee(camera.step, self.toppled_by, self._learner))

    @property
    def takes_cards(self) -> bool:
        """The move that ends the game may come before its card."""
        state = self.match.state
        return super().takes_cards or (state.phase == "counting" and state.turn.moved and state.turn.card is None)

    def hints(self) -> dict[str, set[str]]:
        return catching_up.hints(self.match.state)

    def _rotation(self, notches: int, facings: int) -> list[Json]:
        state = self.match.state
        # Whose card allows it comes before whose card is not known.
        for turn in sorted(state.open_turns, key=lambda turn: (turn.card is None, -turn.number)):
            for way in (notches, notches - facings * (1 if notches > 0 else -1)):
                actions = self._rotations(turn.figure, way)
                trial = Draft(state)
                if actions and not trial.attempt(*actions) and trial.state.turn.number == state.turn.number:
                    return actions
        return [{"type": "face", "facing": state.facing + notches}]

    def _rotations(self, colour: str, notches: int) -> list[Json]:
        return [{"type": "rotate", "figure": colour, "notches": notches}]

    def _misfits(self) -> list[Misfit]:
        accepted = [d for d in self.referee.stories.best.deeds if d.action["type"] == "accept" and "guess" in d.action]
        turns = [turn for deed in accepted for turn in deed.after.open_turns if turn.number == deed.turn]
        return [Misfit(t.number, t.starts[0], t.end, (t.card.move,)) for t in turns if t.starts and t.end and t.card]

    def _mend(self, colour: str, sighting: Sighting) -> list[Json]:
        return mending.actions(self.match.state, colour, sighting)

    def _differences(self, seen: Observation) -> list[Json]:
        return catching_up.differences(self.match.state, seen)

    def _write(self) -> None:
        super()._write()
        best = self.referee.stories.best
        for turn in best.state.open_turns:
            self._learner.teach(best.memory.of_turn(turn.number))
        earlier = {number: self._placed(number, asked) for number, asked in self._earlier_cards.items()}
        self._earlier_cards = {number: asked for number, asked in earlier.items() if asked}
        self.card_question = self.card_question and self._placed(self.card_number, self.card_question)

    def _placed(self, number: int, asked: CardQuestion) -> CardQuestion | None:
        """The question as the best story has it: whose card it is, what it is taken for, or none if it was no play."""
        best = self.referee.stories.best
        if (played_on := cards.turn_of(best, number)) is None:
            return None if asked.kind == "action" else asked
        turn = walking.open_turn(best, played_on)
        return replace(asked, whose=turn.figure, guess=turn.card) if turn else asked

    def _likelihood(self, played: Played, known: Known | None) -> float:
        """That a card which has appeared was played."""
        if played.landed:
            return cards.KNOWN if played.name else cards.UNKNOWN
        return cards.PERHAPS if played.name else cards.UNLIKELY

    def _rule_on_card(self, played: Played, known: Known | None) -> Ruling:
        """The stories write the card into the match themselves, so no actions are left to do."""
        number, look, likely = self.card_number, self._look_of(played), self._likelihood(played, known)
        card = SeenCard(number, known.face if known else None, look, played.place, played.side)

        def lay(draft: Draft[ModernState]) -> None:
            misread = card.face and played.look and draft.choose(0, _MISREAD)
            cards.lay(draft, replace(card, face=None) if misread else card, likely)

        self._recording.follow()
        self.referee.think(lay)
        self._write()
        if known and not played.look:
            return [], None
        return [], self._placed(number, CardQuestion(played, "Which card is this?", "action", counted=True))

    def _card_is(self, question: CardQuestion, known: Known) -> Ruling:
        self._name(self.card_number, question, known)
        return [], None

    def _earlier_card_is(self, number: int, question: CardQuestion, known: Known) -> None:
        self._name(number, question, known)

    def _name(self, number: int, question: CardQuestion, known: Known) -> None:
        """Every waiting card with the same look is that card too."""
        look, waiting = self._look_of(question.played), self.cards_waiting
        numbers = {number} | {n for n, asked in waiting.items() if look and self._look_of(asked.played) == look}
        self._earlier_cards = {n: asked for n, asked in self._earlier_cards.items() if n not in numbers}
        self.card_question = None if self.card_number in numbers else self.card_question
        face = known.face if known.kind == "action" else None

        def name(draft: Draft[ModernState]) -> None:
            draft.surprise += cards.KNOWN * (cards.turn_of(draft, number) is None)
            cards.name(draft, numbers, face)

        self._recording.follow()
        self.referee.think(name)
        self._write()

    def _asking(self, guess: Guess) -> Question:
        state, action = self.match.state, guess.action
        if action["type"] != "take_treasure":
            return super()._asking(guess)
        at = state.board.slabs.get(action.get("slab")) if state.board else None
        if action.get("kind", "unknown") == "unknown" and "normal" not in state.kinds:
            text = f"Which treasure did {state.who(action['figure'])} take here?"
            return Question(text, guess.options[1:], at=at, guess=guess.number)
        return Question(
            f"Did {state.who(action['figure'])} take a treasure here?", guess.options, at=at, guess=guess.number
        )

    def _instead(self, action: Json) -> list[Option] | None:
        others, state = super()._instead(action), self.match.state
        if others is None or action["type"] != "take_treasure":
            return others
        plain = {name: value for name, value in action.items() if name != "guess"}
        kind = action.get("kind", "unknown")
        kinds = [Option(state.words[k].capitalize(), [plain | {"kind": k}]) for k in state.kinds if k != kind]
        takers = [
            Option(f"{state.who(colour)} took it", [handed(state, kind, ISLAND, colour)], colour=colour)
            for colour in state.figures
            if colour != action["figure"]
        ]
        return [*kinds, *takers, Option("Nobody took one", [])]
