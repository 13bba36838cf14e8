"""A game on a modern island in front of the camera."""

from typing import ClassVar

from companion.games.game import Json
from companion.match.match import Match
from companion.referee.island.draft import Draft
from companion.referee.island.play import IslandPlay
from companion.referee.modern import cards, catching_up, mending
from companion.referee.modern.referee import Referee
from companion.referee.play import CameraLink
from companion.referee.question import CardQuestion
from companion.storage.deck import Deck, Known
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting


class ModernPlay(IslandPlay):
    toppled_by: ClassVar[str]  # the likely cause when a figure fell and was stood up again at once
    other_piles: ClassVar[tuple[str, ...]] = ()  # the places that are not for action cards
    corrections = frozenset({"place", "give", "change_turns", "remap"})
    falls = frozenset({"fall", "lie"})

    def __init__(self, match: Match, deck: Deck, camera: CameraLink) -> None:
        super().__init__(match, deck, camera, Referee(camera.step, self.toppled_by))
        self._card_seen_on = 0  # the last turn on which the camera saw an action card

    def see_card(self, played: Played) -> None:
        super().see_card(played)
        if played.place not in self.other_piles:
            self._card_seen_on = self.match.state.turn.number + (self.card_question is not None)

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

    def _mend(self, colour: str, sighting: Sighting) -> list[Json]:
        return mending.actions(self.match.state, colour, sighting)

    def _differences(self, seen: Observation) -> list[Json]:
        return catching_up.differences(self.match.state, seen)

    def _rule_on_card(self, played: Played, known: Known | None) -> cards.Ruling:
        state = self.match.state
        return cards.rule(state, played, known, tapped=self._card_seen_on < state.turn.number)

    def _card_is(self, question: CardQuestion, known: Known) -> cards.Ruling:
        return cards.named(self.match.state, question, known)
