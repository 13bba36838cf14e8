"""Drawing, discarding and reshuffling. Hands are secret, so only their size is known."""

from companion.games.classic import card_events
from companion.games.classic.action import Story
from companion.games.classic.cards import NAMES, Kind
from companion.games.classic.setup import HAND
from companion.games.classic.state import ClassicState
from companion.games.errors import Malformed


def take_from_deck(state: ClassicState, story: Story) -> bool:
    if not state.deck and state.discards:
        state.deck, state.discards = len(state.discards), []
        story.append(card_events.reshuffled(state))
    if not state.deck:
        return False
    state.deck -= 1
    return True


def draw(state: ClassicState, colour: str, most: int, story: Story) -> int:
    """As many as the hand has room for."""
    figure, drawn = state.figures[colour], 0
    while drawn < most and figure.hand < HAND and take_from_deck(state, story):
        figure.hand, drawn = figure.hand + 1, drawn + 1
    return drawn


def put_back(state: ClassicState, colour: str, count: int) -> None:
    count = min(count, state.figures[colour].hand)
    state.figures[colour].hand -= count
    state.deck += count


def refusal(state: ClassicState, colour: str, kind: Kind | None) -> str | None:
    """Why the player cannot be holding that card, if they cannot."""
    if not state.figure(colour).hand:
        return f"{state.who(colour)} has no card."
    if kind and state.discards.count(kind) >= getattr(state.house, kind):
        return f"No {NAMES[kind]} card is left to play."
    return None


def spend(state: ClassicState, colour: str, kind: Kind | None, story: Story) -> None:
    """A card from an empty hand was drawn unseen."""
    figure = state.figure(colour)
    if figure.hand:
        figure.hand -= 1
    elif not take_from_deck(state, story):
        raise Malformed("Every card is in another player's hand. Hand one over first.")
    state.discards.append(kind)


def trade_token(state: ClassicState, colour: str, story: Story) -> None:
    state.figures[colour].token = "traded"
    story.append(card_events.token_traded(state, colour, draw(state, colour, HAND, story)))
