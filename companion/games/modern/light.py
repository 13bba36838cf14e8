"""Light play: the buttons for what changes a score, with no cards, moves or turns."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.buttons import Haul
from companion.games.game import Json, Option, Prompt
from companion.games.modern import loot
from companion.games.modern.prompts import do, token
from companion.games.modern.records import ISLAND, Debt
from companion.games.modern.state import ModernState

INSTRUCTION = "Play on. Tap what anyone gains or loses."
COUNT_UP = Option("Count up", [{"type": "finish"}])


def pickups(state: ModernState, colour: str, kinds: tuple[str, ...]) -> Iterator[Option]:
    for kind in kinds if "unknown" in state.island else ():
        yield token(kind, do("take_treasure", colour, kind=kind))
    holder = loot.heart_holder(state)
    if holder == ISLAND or (holder != colour and holder in state.figures and state.figures[holder].place != "aboard"):
        yield Option("Heart", do("take_heart", colour), "heart")


def loss(state: ModernState, text: str, colour: str, taker: str, actions: list[Json]) -> Prompt:
    """One way to lose a treasure, with a button for each that could be lost, so that one tap says both."""
    items = loot.choices(state, Debt(turn=0, reason="fall", giver=colour, taker=taker))
    if state.secret or "unknown" in items or any(debt.open for debt in state.debts):
        options = [Option("A treasure", actions, "unknown")]
    else:
        picks = [[{"type": "hand_over", "giver": colour, "item": item}] * (len(items) > 1) for item in items]
        options = [token(item, actions + pick) for item, pick in zip(items, picks, strict=True)]
    return Prompt("lost", text, taker if taker in state.figures else None, options)


def hauls(state: ModernState, colour: str, together: Iterable[tuple[str, ...]]) -> list[Haul]:
    return [
        Haul(
            " + ".join(token(kind, []).label for kind in kinds),
            [action for kind in kinds for action in do("take_treasure", colour, kind=kind)],
            kinds,
        )
        for kinds in together
        if state.island.count("unknown") >= len(kinds)
    ]


def can_lose(state: ModernState, colour: str) -> bool:
    return bool(loot.choices(state, Debt(turn=0, reason="fall", giver=colour, taker=state.lost_to)))


def _fall(state: ModernState, text: str, colour: str, by: str) -> Prompt:
    own = state.figures[by].player == state.figures[colour].player
    return loss(state, text, colour, state.lost_to if own else by, do("fall", colour, by=by))


def falls(state: ModernState, colour: str) -> list[Prompt]:
    """Every way for the figure to be knocked over. None, if that would change no score."""
    figure = state.figures[colour]
    if figure.place != "island" or not can_lose(state, colour):
        return []
    rivals = [name for name, other in state.figures.items() if other.player != figure.player]
    own = _fall(state, "By their own marble", colour, colour)
    return [*(_fall(state, f"Knocked over by {state.who(by)}", colour, by) for by in rivals), own]


def just_now(state: ModernState) -> list[Prompt]:
    """A marble follows the move, so it is likely to be sent by whoever picked something up last. That saves a tap."""
    by = state.turn.figure
    victims = [name for name, figure in state.figures.items() if figure.place == "island" and can_lose(state, name)]
    names = {name: "their own figure" if name == by else state.who(name) for name in victims}
    return [
        replace(_fall(state, f"{state.who(by)} knocks over {who}:", name, by), figure=name)
        for name, who in names.items()
    ]
