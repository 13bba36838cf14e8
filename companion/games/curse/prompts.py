"""What the players should do now, and the buttons that go with it."""

from collections.abc import Iterator

from companion.games.curse import gains, loot, routes, turns
from companion.games.curse.state import ISLAND, KINDS, MAW, CurseState, Debt, Item, Turn
from companion.games.game import Json, Option, Prompt
from companion.games.island.movement import COPTER

_STAND_UP = {
    "space": "Stand up on your space.",
    "river": "Stand up where the river or lava chute ends.",
    "off": "Stand up in any cave, without rolling.",
    "elsewhere": "Stand up on the closest space, or at the end of the river or chute that you lie in.",
}
_LIES = {"river": "In a river or chute", "off": "Off the island", "elsewhere": "Somewhere else"}
_LABELS: dict[Item, str] = {"heart": "Heart", "penny": "Penny", "unknown": "Not sure"}


def _do(kind: str, figure: str, /, **fields: object) -> list[Json]:
    return [{"type": kind, "figure": figure, **fields}]


def _token(item: Item, actions: list[Json]) -> Option:
    return Option(_LABELS.get(item, item.capitalize()), actions, icon=item)


def instruction(state: CurseState) -> str:
    turn, card = state.turn, state.turn.card
    aboard = state.figures[turn.figure].place == "aboard"
    if card is None:
        if turn.moved:
            return "Which card was that?"
        first = f"{_STAND_UP[turn.was_down]} " if turn.was_down else ""
        return first + ("Play a card, for its action only." if aboard else "Play a card.")
    steps = []
    if not aboard and not turn.arrived:
        if turn.was_down and not turn.moved:
            steps.append(_STAND_UP[turn.was_down])
        in_cave = state.board and turn.was_down != "off" and turn.starts and set(turn.starts) <= set(state.board.caves)
        if in_cave and not turn.moved:
            steps.append("Roll for the cave" + (", twice." if state.house.second_cave_roll else "."))
        start = ", starting with the helipad" if turn.slot < len(state.order) and not turn.moved else ""
        steps.append(f"Finish your move of {card.move}." if turn.moved else f"Move {card.move}{start}.")
    if card.rotates > turn.rotations:
        steps.append("You may turn Vul-Kar or a tree.")
    if card.embers:
        steps.append(f"You may push {'an ember' if card.embers == 1 else f'{card.embers} embers'} with one finger.")
    if card.cataclysm:
        steps.append("Drop the Scar's fireballs into Vul-Kar.")
    steps.append("Draw a card" + (" and reset the marbles." if card.embers or card.cataclysm else "."))
    if (aboard or turn.arrived or not state.board) and (following := turns.next_figure(state)):
        steps.append(f"Then {state.who(following)}.")
    return " ".join(steps)


def _debt(state: CurseState, debt: Debt) -> Prompt:
    items = loot.choices(state, debt)
    offered = [item for item in loot.WORDS if item in items or (item in KINDS and "unknown" in items)]
    options = [_token(item, [{"type": "hand_over", "giver": debt.giver, "item": item}]) for item in offered]
    if debt.reason == "boarding":
        return Prompt("debt", f"{state.who(debt.taker)} takes from the Maw:", debt.taker, options)
    return Prompt("debt", f"{state.who(debt.giver)} picks what goes to {state.who(debt.taker)}:", debt.giver, options)


def _ways(state: CurseState, turn: Turn) -> Iterator[Prompt]:
    board, ways = state.board, routes.ways_to_choose(turn)
    if board and ways and turn.arrived:
        options = []
        for way in ways:
            past = " and ".join(gains.describe(board, gain) for gain in way.gains if gain not in turn.gains)
            choose = _do("choose_way", turn.figure, spaces=way.spaces)
            options.append(Option(f"Past {past}" if past else "Another way", choose, trail=tuple(way.spaces)))
        yield Prompt("way", f"Which way did {state.who(turn.figure)} go?", turn.figure, options)


def questions(state: CurseState) -> list[Prompt]:
    """What the game is waiting to be told. Play goes on without the answers."""
    first_debts = {debt.giver: debt for debt in reversed(state.debts) if debt.open}
    asked = [_debt(state, debt) for debt in reversed(first_debts.values())]
    for turn in state.open_turns:
        asked += _ways(state, turn)
        if turn.note:
            asked.append(Prompt("note", turn.note, turn.figure, [Option("Accept anyway", _do("accept", turn.figure))]))
    return asked


def _pickups(state: CurseState, turn: Turn) -> Iterator[Prompt]:
    colour, figure = turn.figure, state.figures[turn.figure]
    reach = routes.slabs_in_reach(state, turn)
    if figure.place == "aboard" and not turn.moved:
        return
    options = []
    if (reach is None or reach) and "unknown" in state.island:
        options += [_token(kind, _do("take_treasure", colour, kind=kind)) for kind in KINDS]
    holder = loot.heart_holder(state)
    carrier = state.figures.get(holder)
    partner = carrier and carrier.player == figure.player
    robbable = holder != MAW and holder != colour and not (carrier and carrier.place == "aboard")
    if robbable and figure.place != "aboard" and (reach is None or partner):
        options.append(Option("Heart" if holder == ISLAND else "Steal Heart", _do("take_heart", colour), "heart"))
    if options:
        yield Prompt("pickup", "Picked up", colour, options)


def _second_thoughts(state: CurseState, turn: Turn) -> Iterator[Option]:
    for gain in turn.gains:
        if state.board and gain.kind in ("snapshot", "heart"):
            decline = _do("decline", turn.figure, gain=gain.model_dump())
            yield Option(f"Did not take {gains.describe(state.board, gain)}", decline)
    for debt in state.debts:
        if debt.reason == "fall" and debt.turn == turn.number:
            yield Option(f"{state.who(debt.giver)} was only bumped", _do("excuse", debt.giver))


def _rotations(turn: Turn) -> list[Option]:
    ways = ("anticlockwise", "clockwise") if turn.card and turn.card.rotates > turn.rotations else ()
    return [Option(way.capitalize(), _do("rotate", turn.figure, what=way), way) for way in ways]


def _afterthoughts(state: CurseState, turn: Turn) -> list[Option]:
    options = list(_second_thoughts(state, turn))
    if turn.card and turn.card.embers > turn.lost_embers:
        options.append(Option("Ember left the island", _do("lose_ember", turn.figure), "ember"))
    return options


def _late(state: CurseState, turn: Turn) -> Iterator[Prompt]:
    """The camera may end a turn before its player has reached for the tablet."""
    options = _rotations(turn) + _afterthoughts(state, turn)
    if turn.moved and routes.slabs_in_reach(state, turn) and "unknown" in state.island:
        options[:0] = [_token(kind, _do("take_treasure", turn.figure, kind=kind)) for kind in KINDS]
    if options:
        yield Prompt("late", f"{state.who(turn.figure)}, just before", turn.figure, options)


def offers(state: CurseState) -> Iterator[Prompt]:
    """What may have happened on this turn."""
    turn, colour, card = state.turn, state.turn.figure, state.turn.card
    if turn.was_down and not turn.moved and state.board:
        options = [Option(text, _do("stand_up", colour, where=w)) for w, text in _LIES.items() if w != turn.was_down]
        yield Prompt("stand_up", "Fell", colour, options)
    if card or turn.moved:
        yield from _pickups(state, turn)
    if options := _rotations(turn):
        yield Prompt("rotate", "Vul-Kar", colour, options)
    if card and (card.embers or card.cataclysm):
        standing = [name for name, figure in state.figures.items() if figure.place == "island" and not figure.down]
        if options := [Option(state.who(name), _do("fall", name), "fallen", name) for name in standing]:
            yield Prompt("fall", "Knocked over", colour, options)
    if options := [*_homeward(state, turn), *_afterthoughts(state, turn)]:
        yield Prompt("also", "Also", colour, options)
    before = state.previous
    if before and not card and before.figure not in (colour, turns.next_figure(state)):
        yield from _late(state, before)


def _homeward(state: CurseState, turn: Turn) -> Iterator[Option]:
    figure = state.figures[turn.figure]
    if figure.place != "island" or not (turn.card or turn.moved):
        return
    summons = state.copter_slot is None and gains.can_summon(state, state.player(turn.figure).snapshots)
    if state.board and turn.starts and turn.card:
        if any(route.end == COPTER for route in routes.legal_routes(state, turn)):
            yield Option("Climbs aboard", _do("climb_aboard", turn.figure), "copter")
        return
    if summons or state.copter_slot is not None:
        yield Option("Climbs aboard", _do("climb_aboard", turn.figure), "copter")
    if not state.board and turn.slot >= len(state.order) and (summons or not figure.helipad_order):
        yield Option("At the helipad", _do("reach_helipad", turn.figure), "helipad")


def card_player(state: CurseState) -> str | None:
    """Whose card the next tap on a card is."""
    return state.turn.figure if state.turn.card is None else turns.next_figure(state)
