"""The events that every island game has."""

from typing import Protocol

from companion.games.events import Words, event


class _Named(Protocol):
    def who(self, holder: str, /) -> str: ...


TURN_CHANGES = {"add": "gets a turn next", "skip": "will miss a turn", "now": "plays now"}


@event("began")
def began(state: _Named, figure: str) -> Words:
    return f"{state.who(figure)} goes first."


@event("turn_ended", quiet=True)
def turn_ended(state: _Named, figure: str) -> Words:
    return f"{state.who(figure)}'s turn is over."


@event("turns_changed")
def turns_changed(state: _Named, figure: str, how: str) -> Words:
    return f"{state.who(figure)} {TURN_CHANGES[how]}."


@event("moved", quiet=True)
def moved(state: _Named, figure: str, to: str | None, spaces: list[str]) -> Words:
    """`spaces` is the likeliest way, from start to end. It is empty without a map."""
    return f"{state.who(figure)} moves."


@event("way_chosen")
def way_chosen(state: _Named, figure: str, spaces: list[str]) -> Words:
    return f"{state.who(figure)}'s way is settled."


@event("placed")
def placed(state: _Named, figure: str, space: str | None, pose: str) -> Words:
    return f"{state.who(figure)} is put {'in the Hello-copter' if pose == 'aboard' else 'right'}."


@event("remapped")
def remapped(state: _Named) -> Words:
    return "The game goes on with the new map."
