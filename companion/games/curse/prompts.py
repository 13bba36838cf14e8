"""What the players should do now, and the buttons that go with it."""

from collections.abc import Iterator

from companion.games.curse import copter, falls
from companion.games.curse.state import CurseState, rotations_left
from companion.games.curse.trails import COPTER
from companion.games.game import Option, Prompt
from companion.games.modern import prompts, routes, turns
from companion.games.modern.prompts import STAND_UP, do
from companion.games.modern.records import Turn


def instruction(state: CurseState) -> str:
    turn, card = state.turn, state.turn.card
    aboard = state.figures[turn.figure].place == "aboard"
    if card is None:
        if turn.moved:
            return "Which card was that?"
        first = f"{STAND_UP[turn.was_down]} " if turn.was_down else ""
        return first + ("Play a card, for its action only." if aboard else "Play a card.")
    steps = []
    if not aboard and not turn.arrived:
        if turn.was_down and not turn.moved:
            steps.append(STAND_UP[turn.was_down])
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
    if card.other:
        steps.append(prompts.OTHER_ACTION)
    steps.append("Draw a card" + (" and reset the marbles." if card.embers or card.cataclysm else "."))
    if (aboard or turn.arrived or not state.board) and (following := turns.next_figure(state)):
        steps.append(f"Then {state.who(following)}.")
    return " ".join(steps)


def _rotations(turn: Turn) -> list[Option]:
    ways = ("anticlockwise", "clockwise") if rotations_left(turn) > 0 else ()
    return [Option(way.capitalize(), do("rotate", turn.figure, what=way), way) for way in ways]


def _afterthoughts(state: CurseState, turn: Turn) -> list[Option]:
    options = list(prompts.second_thoughts(state, turn, "bumped"))
    if turn.card and turn.card.embers > state.lost_embers(turn):
        options.append(Option("Ember left the island", do("lose_ember", turn.figure), "ember"))
    return options


def _homeward(state: CurseState, turn: Turn) -> Iterator[Option]:
    figure = state.figures[turn.figure]
    if figure.place != "island" or not (turn.card or turn.moved):
        return
    summons = state.copter_slot is None and copter.can_summon(state, state.player(turn.figure).snapshots)
    if state.board and turn.starts and turn.card:
        if any(route.end == COPTER for route in routes.legal_routes(state, turn)):
            yield Option("Climbs aboard", do("climb_aboard", turn.figure), "copter")
        return
    if summons or state.copter_slot is not None:
        yield Option("Climbs aboard", do("climb_aboard", turn.figure), "copter")
    if not state.board and turn.slot >= len(state.order) and (summons or not figure.helipad_order):
        yield Option("At the helipad", do("reach_helipad", turn.figure), "helipad")


def ember_questions(state: CurseState) -> Iterator[Prompt]:
    """A lost ember only spares those whom it hit itself."""
    for ember in [debt for debt in state.debts if debt.unclear][:1]:
        fallen = list(dict.fromkeys(debt.giver for debt in falls.of_turn(state, ember.turn)))
        answers = [(state.who(colour), [colour], colour) for colour in fallen]
        everyone = [("Both" if len(fallen) == 2 else "All of them", fallen, None)] * (len(fallen) > 1)
        options = [
            Option(label, [{"type": "ember_hit", "victims": victims}], colour and "fallen", colour)
            for label, victims, colour in [*answers, *everyone, ("Nobody", [], None)]
        ]
        yield Prompt("ember", "Whom did the ember that left the island hit?", ember.giver, options)


def offers(state: CurseState) -> Iterator[Prompt]:
    """What may have happened on this turn."""
    turn, colour = state.turn, state.turn.figure
    yield from prompts.where_fell(state)
    if turn.moved or (turn.card and state.figures[colour].place != "aboard"):
        yield Prompt("pickup", "Picked up", colour, [*prompts.treasures(state, turn), *prompts.heart(state, turn)])
    yield Prompt("rotate", "Vul-Kar", colour, _rotations(turn))
    yield Prompt("fall", "Knocked over", colour, prompts.victims(state, turn))
    yield Prompt("also", "Also", colour, [*_homeward(state, turn), *_afterthoughts(state, turn)])
    if before := prompts.just_before(state):
        left = prompts.treasures(state, before) if before.moved and routes.slabs_in_reach(state, before) else []
        options = left + _rotations(before) + _afterthoughts(state, before)
        yield Prompt("late", f"{state.who(before.figure)}, just before", before.figure, options)
