"""The Curse of Vul-Kar in front of the camera: it adds the souvenir pile and the cataclysm tracker."""

from companion.games.curse.state import CurseState
from companion.games.game import Json, Option
from companion.referee.modern import cards
from companion.referee.modern.play import ModernPlay
from companion.referee.question import CardQuestion, Ruling
from companion.storage.deck import Known
from vision.cards.played import Played


def _souvenir(state: CurseState, played: Played, known: Known | None) -> Ruling:
    first = state.order.index(state.turn.figure)
    seats = {state.figures[colour].player: colour for colour in reversed(state.order[first:] + state.order[:first])}
    figures = sorted(seats.values(), key=lambda colour: (state.order.index(colour) - first) % len(state.order))
    holders = [colour for colour in figures if state.player(colour).souvenirs] or figures
    play = {"type": "play_souvenir", "name": known and known.face.name, "anyway": True}
    options = [Option(state.player(colour).name, [play | {"figure": colour}], colour=colour) for colour in holders]
    if known and played.sure and len(options) == 1:
        return options[0].actions, None
    text = f"Who played {known.face.name if known else 'this souvenir'}?"
    return [], CardQuestion(played, text, "souvenir", options, lasts=True)


class CursePlay(ModernPlay):
    """A match of The Curse of Vul-Kar, with its referee."""

    toppled_by = "marble"
    other_piles = ("souvenirs",)

    def _rotations(self, colour: str, notches: int) -> list[Json]:
        way = "clockwise" if notches > 0 else "anticlockwise"
        return [{"type": "rotate", "figure": colour, "what": way} for _ in range(abs(notches))]

    def _rule_on_card(self, played: Played, known: Known | None) -> Ruling:
        if known.kind == "souvenir" if known else played.place == "souvenirs":
            return _souvenir(self.match.state, played, known)
        return super()._rule_on_card(played, known)

    def _likelihood(self, played: Played, known: Known | None) -> float:
        """Cataclysms have their own place. On the discard pile they are most likely being gathered for a reshuffle."""
        unnamed = self.deck.unnamed.get(played.name or "")
        cataclysm = getattr(known.face, "cataclysm", False) if known else unnamed and unnamed.place == "tracker"
        if cataclysm and played.place == "discard" and "tracker" in self.camera.places:
            return cards.UNLIKELY
        return super()._likelihood(played, known)

    def _card_is(self, question: CardQuestion, known: Known) -> Ruling:
        ruling = super()._card_is(question, known)
        return _souvenir(self.match.state, question.played, known) if known.kind == "souvenir" else ruling

    def _earlier_card_is(self, number: int, question: CardQuestion, known: Known) -> None:
        super()._earlier_card_is(number, question, known)
        if known.kind == "souvenir":
            actions, whose = _souvenir(self.match.state, question.played, known)
            self._do(actions, "tablet")
            self._earlier_cards |= {number: whose} if whose else {}
