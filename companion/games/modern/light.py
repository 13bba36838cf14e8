"""Light play: the buttons for what changes a score, with no cards, moves or turns."""

from collections.abc import Iterator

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


def losses(state: ModernState, colour: str) -> list[Prompt]:
    """Nothing, for a figure that has nothing to lose."""
    figure = state.figures[colour]
    if not loot.choices(state, Debt(turn=0, reason="fall", giver=colour, taker=state.lost_to)):
        return []
    rivals = [name for name, other in state.figures.items() if other.player != figure.player]
    return [
        *(loss(state, f"Knocked over by {state.who(by)}", colour, by, do("fall", colour, by=by)) for by in rivals),
        loss(state, "By their own marble", colour, state.lost_to, do("fall", colour, by=colour)),
    ]
