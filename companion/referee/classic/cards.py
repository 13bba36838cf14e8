"""What it means when a card lands on the discard pile: it asks who played it, and on whom."""

from companion.games.classic import cards, offers, turns
from companion.games.classic.cards import Card
from companion.games.classic.state import ClassicState
from companion.games.game import Json, Option
from companion.referee.question import CardQuestion
from vision.cards.played import Played

Ruling = tuple[list[Json], CardQuestion | None]

_SPENT_BY_A_MOVE = ("ahead", "double", "reroll", "talisman", "back")


def options(state: ClassicState, card: Card, late: bool = False) -> list[Option]:
    """`late`: the camera has seen the table change since, so what the card did is in the game already."""
    if late and card.kind == "fireball" and (state.turn.assumed or state.unclaimed):
        return offers.claims(state) or offers.discards(state, card.kind)
    if late and cards.family(card.kind) in _SPENT_BY_A_MOVE:
        return offers.discards(state, card.kind)
    return list(offers.plays(state, turns.coming(state), card.kind))


def ask(state: ClassicState, played: Played, card: Card, late: bool = False) -> CardQuestion:
    if legal := options(state, card, late):
        return CardQuestion(played, f"Who played {card.name}?", "action", legal)
    text = f"{card.name} does nothing now. Whose was it?"
    return CardQuestion(played, text, "action", offers.discards(state, card.kind))


def rule(state: ClassicState, played: Played, card: Card, sure: bool) -> Ruling:
    """Nobody is asked when only one player can have played it, in only one way."""
    legal = options(state, card)
    return (legal[0].actions, None) if sure and len(legal) == 1 else ([], ask(state, played, card))
