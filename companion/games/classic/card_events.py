"""The events of drawing, playing and answering cards."""

from companion.games.classic.cards import NAMES, Kind
from companion.games.classic.state import ClassicState
from companion.games.events import Words, event


def count_words(count: int) -> str:
    return {0: "no cards", 1: "a card"}.get(count, f"{count} cards")


@event("card_drawn")
def drawn(state: ClassicState, figure: str, cards: int) -> Words:
    return f"{state.who(figure)} {'draws' if cards else 'cannot draw'} a card."


@event("card_played")
def played(state: ClassicState, figure: str, card: Kind, target: str | None = None) -> Words:
    on = f" on {state.who(target)}" if target and target != figure else ""
    return f"{state.who(figure)} plays {NAMES[card]}{on}."


@event("card_too_late")
def too_late(state: ClassicState, figure: str, card: Kind) -> Words:
    return f"{state.who(figure)}'s {NAMES[card]} comes too late."


@event("card_answered")
def answered(state: ClassicState, card: Kind, stands: bool) -> Words:
    return f"{NAMES[card]} {'counts after all' if stands else 'does not count'}."


@event("card_discarded")
def discarded(state: ClassicState, figure: str, card: Kind | None) -> Words:
    return f"{state.who(figure)} has used {NAMES[card] if card else 'a card'}."


@event("card_moved")
def moved(state: ClassicState, giver: str, taker: str) -> Words:
    source, target = (state.who(each) if each in state.figures else f"the {each}" for each in (giver, taker))
    return f"Moved one card from {source} to {target}."


@event("fireball_claimed")
def fireball_claimed(state: ClassicState, figure: str) -> Words:
    return f"That was {state.who(figure)}'s Fireball card."


@event("fireball_stopped")
def fireball_stopped(state: ClassicState) -> Words:
    return "The fireball is stopped."


@event("token_traded")
def token_traded(state: ClassicState, figure: str, cards: int) -> Words:
    return f"{state.who(figure)} trades a token for {count_words(cards)}."


@event("reshuffled")
def reshuffled(state: ClassicState) -> Words:
    return "The deck is empty: shuffle the discards into a new one."
