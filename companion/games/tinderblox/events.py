"""The events of a game of Tinderblox. `player` is a seat, counted from 0."""

from companion.games.events import Moment, Words, event
from companion.games.game import listed
from companion.games.tinderblox.state import TinderbloxState

_TURN_CHANGES = {"add": "gets a turn next", "skip": "will miss a turn", "now": "plays now"}


@event("began")
def began(state: TinderbloxState, player: int) -> Words:
    return f"{state.who(player)} goes first."


@event("turn_ended", quiet=True)
def turn_ended(state: TinderbloxState, player: int) -> Words:
    return f"{state.who(player)}'s turn is over."


@event("turns_changed")
def turns_changed(state: TinderbloxState, player: int, how: str) -> Words:
    return f"{state.who(player)} {_TURN_CHANGES[how]}."


@event("card_drawn")
def card_drawn(state: TinderbloxState, player: int, card: str | None) -> Words:
    return f"{state.who(player)} draws {card.lower() if card else 'a card'}."


@event("storm")
def storm(state: TinderbloxState, player: int, rain: int) -> Words:
    todo = f"{state.who(player)} adds {rain} rain cube{'s' * (rain > 1)}."
    return f"Storm! {todo}", Moment("Storm!", todo)


@event("storm_discarded")
def storm_discarded(state: TinderbloxState, player: int, draws_again: bool) -> Words:
    return f"The tracker is full: {state.who(player)} discards the Storm card{' and draws again' * draws_again}."


@event("measured", quiet=True)
def measured(state: TinderbloxState, height_mm: int, wider: bool) -> Words:
    return f"The fire {'grew, and is still' if wider else 'stands'} {height_mm} mm high."


@event("collapse")
def collapsed(state: TinderbloxState, player: int | None, cause: str) -> Words:
    """`player` is who is out for it, if anyone is."""
    tidy = "Put what fell back in the tin."
    if player is None:
        return "The fire fell, and nobody is out for it.", Moment("The fire fell!", f"Nobody is out. {tidy}")
    out = f"{state.who(player)} is out."
    return f"The fire fell! {out}", Moment("The fire fell!", f"{out} {tidy}")


@event("collapse_overruled")
def collapse_overruled(state: TinderbloxState, player: int, since: int) -> Words:
    """`since` is the turn of the collapse."""
    return f"No fall: {state.who(player)} is still in."


@event("out_set")
def out_set(state: TinderbloxState, player: int, out: bool) -> Words:
    return f"{state.who(player)} is {'out' if out else 'back in'}."


@event("deck_set")
def deck_set(state: TinderbloxState, cards: int) -> Words:
    return f"The deck holds {cards}."


@event("storm_set")
def storm_set(state: TinderbloxState, level: int) -> Words:
    return f"The storm tracker holds {level}."


@event("won")
def won(state: TinderbloxState, winners: list[str]) -> Words:
    text = f"{listed(winners)} {'is the Best Camper' if len(winners) == 1 else 'share the win'}!"
    return text, Moment(text)
