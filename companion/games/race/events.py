"""The events that are this game's own."""

from companion.games.events import Moment, Words, event
from companion.games.race.state import RaceState


@event("deck_counted")
def deck_counted(state: RaceState, cards: int) -> Words:
    return f"The discards are shuffled into a new deck of {cards}."


@event("stole")
def stole(state: RaceState, figure: str, victim: str) -> Words:
    return f"{state.who(figure)} steals from {state.who(victim)}."


@event("gold_found")
def gold_found(state: RaceState, figure: str) -> Words:
    text = f"{state.who(figure)} has found gold!"
    return text, Moment(text)


@event("race_began")
def race_began(state: RaceState) -> Words:
    return "All the gold is found. Race to the helipad!", Moment("All the gold is found!", "Race to the helipad!")
