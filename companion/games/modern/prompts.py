"""The questions and buttons that both games have."""

from collections.abc import Iterator

from companion.games.game import Json, Option, Prompt
from companion.games.modern import gains, loot, routes, turns
from companion.games.modern.records import ISLAND, Debt, Item, Turn
from companion.games.modern.state import ModernState

STAND_UP = {
    "space": "Stand up on your space.",
    "river": "Stand up where the river or lava chute ends.",
    "off": "Stand up in any cave, without rolling.",
    "elsewhere": "Stand up on the closest space, or at the end of the river or chute that you lie in.",
}
OTHER_ACTION = "Do the card's other action, and record what it changes under Fix."
_LIES = {"river": "In a river or chute", "off": "Off the island", "elsewhere": "Somewhere else"}
_LABELS: dict[Item, str] = {"normal": "Treasure", "unknown": "Not sure"}


def do(kind: str, figure: str, /, **fields: object) -> list[Json]:
    return [{"type": kind, "figure": figure, **fields}]


def token(item: Item, actions: list[Json]) -> Option:
    return Option(_LABELS.get(item, item.capitalize()), actions, icon=item)


def _debt(state: ModernState, debt: Debt, secret: bool) -> Prompt:
    items = loot.choices(state, debt)
    any_kind = "unknown" in items or (secret and debt.giver in state.figures)
    offered = [item for item in state.words if item in items or (any_kind and item in state.kinds)]
    options = [token(item, [{"type": "hand_over", "giver": debt.giver, "item": item}]) for item in offered]
    if debt.taker_picks:
        return Prompt("debt", f"{state.who(debt.taker)} takes from {state.who(debt.giver)}:", debt.taker, options)
    return Prompt("debt", f"{state.who(debt.giver)} picks what goes to {state.who(debt.taker)}:", debt.giver, options)


def _ways(state: ModernState, turn: Turn) -> Iterator[Prompt]:
    ways = routes.ways_to_choose(turn)
    if ways and turn.arrived:
        options = []
        for way in ways:
            past = " and ".join(gains.describe(state, gain)[0] for gain in way.gains if gain not in turn.gains)
            choose = do("choose_way", turn.figure, spaces=way.spaces)
            options.append(Option(f"Past {past}" if past else "Another way", choose, trail=tuple(way.spaces)))
        yield Prompt("way", f"Which way did {state.who(turn.figure)} go?", turn.figure, options)


def questions(state: ModernState, secret: bool = False) -> list[Prompt]:
    """What the game is waiting to be told. Play goes on without the answers."""
    first_debts = {debt.giver: debt for debt in reversed(state.debts) if debt.open}
    asked = [_debt(state, debt, secret) for debt in reversed(first_debts.values())]
    asked += state.own_questions()
    for turn in state.open_turns:
        asked += _ways(state, turn)
        if turn.note:
            asked.append(Prompt("note", turn.note, turn.figure, [Option("Accept anyway", do("accept", turn.figure))]))
    return asked


def where_fell(state: ModernState) -> Iterator[Prompt]:
    turn = state.turn
    if turn.was_down and not turn.moved and state.board:
        others = {where: text for where, text in _LIES.items() if where != turn.was_down}
        options = [Option(text, do("stand_up", turn.figure, where=where)) for where, text in others.items()]
        yield Prompt("stand_up", "Fell", turn.figure, options)


def treasures(state: ModernState, turn: Turn) -> list[Option]:
    reach = routes.slabs_in_reach(state, turn)
    if reach == [] or "unknown" not in state.island:
        return []
    return [token(kind, do("take_treasure", turn.figure, kind=kind)) for kind in state.kinds]


def heart(state: ModernState, turn: Turn) -> Iterator[Option]:
    """Where the route cannot tell."""
    figure, holder = state.figures[turn.figure], loot.heart_holder(state)
    carrier = state.figures.get(holder)
    partner = carrier and carrier.player == figure.player
    robbable = holder not in (state.lost_to, turn.figure) and not (carrier and carrier.place == "aboard")
    if robbable and figure.place != "aboard" and (partner or routes.slabs_in_reach(state, turn) is None):
        yield Option("Heart" if holder == ISLAND else "Steal Heart", do("take_heart", turn.figure), "heart")


def victims(state: ModernState, turn: Turn) -> list[Option]:
    if not (turn.card and turn.card.throws):
        return []
    standing = [name for name, figure in state.figures.items() if figure.place == "island" and not figure.down]
    return [Option(state.who(name), do("fall", name, by=turn.figure), "fallen", name) for name in standing]


def rare(state: ModernState) -> list[Prompt]:
    """What may be recorded at any time, though it seldom is."""
    standing = [name for name, figure in state.figures.items() if figure.place == "island" and not figure.down]
    options = [Option(state.who(name), do("fall", name, cause="other"), "fallen", name) for name in standing]
    return [Prompt("other_fall", "Knocked over by something else", None, options)] if options else []


def second_thoughts(state: ModernState, turn: Turn, excuse: str) -> Iterator[Option]:
    for gain in filter(gains.is_optional, turn.gains):
        decline = do("decline", turn.figure, gain=gain.model_dump())
        yield Option(f"Did not take {gains.describe(state, gain)[0]}", decline)
    for debt in state.debts:
        if debt.reason == "fall" and debt.turn == turn.number:
            yield Option(f"{state.who(debt.giver)} was only {excuse}", do("excuse", debt.giver))


def just_before(state: ModernState) -> Turn | None:
    """The camera may end a turn before its player has reached for the tablet."""
    before = state.previous
    if before and not state.turn.card and before.figure != state.turn.figure:
        return before
    return None


def card_player(state: ModernState) -> str | None:
    """Whose card the next tap on a card is."""
    return state.turn.figure if state.turn.card is None else turns.next_figure(state)
