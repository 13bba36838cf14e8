"""What the players should do now, in few words, and the buttons that go with it."""

from collections.abc import Iterator

from companion.games.game import Option, Prompt
from companion.games.modern import prompts, routes
from companion.games.modern.prompts import STAND_UP, do
from companion.games.modern.records import Turn
from companion.games.race import cards, treasures
from companion.games.race.setup import GOLD
from companion.games.race.state import RaceState, rotation


def instruction(state: RaceState) -> str:
    turn, card = state.turn, state.turn.card
    steps = [STAND_UP[turn.was_down]] if turn.was_down and not turn.moved else []
    if card is None:
        if turn.moved:
            return "Which card was that?"
        empty = state.deck_counted and not state.actions.deck
        return " ".join([*steps, "Shuffle, then turn a card." if empty else "Turn a card."])
    if card.rotate == "steal" and not (turn.rotations or turn.moved):
        steps.append("Turn Vul-Kar one notch.")
    if card.move and not turn.arrived:
        steps.append(f"Move {card.move}" + (", to the helipad!" if state.racing(turn) else "."))
    if card.rotate == "earthquake":
        steps.append("Turn the trees!" if state.house.vulkar_chooses else "Turn Vul-Kar and the trees!")
    if card.other:
        steps.append(prompts.OTHER_ACTION)
    if card.embers:
        steps.append(f"Push {'an ember' if card.embers == 1 else f'{card.embers} embers'} with one finger!")
    if card.cataclysm:
        steps.append(f"Drop all {cards.FIREBALLS} fireballs!")
    if (turn.arrived or not card.move or not state.board) and (following := prompts.card_player(state)):
        steps.append(f"Then {state.who(following)}." if steps else f"{state.who(following)} is next.")
    return " ".join(steps)


def gold_question(state: RaceState) -> Prompt:
    """One row, even when two turns have treasures that nobody has turned over."""
    finders = list(dict.fromkeys(turn.figure for turn in state.open_turns if treasures.unturned(state, turn)))
    if not finders:
        return Prompt("gold", "")
    none = [action for colour in finders for action in do("turn_over", colour, gold=False)]
    options = [
        Option("Gold!" if len(finders) == 1 else state.who(colour), do("turn_over", colour, gold=True), "gold")
        for colour in finders
    ]
    text = f"{state.who(finders[0])}: was it gold?" if len(finders) == 1 else "Who found gold?"
    return Prompt(
        "gold", text, finders[-1], [*options, Option("No" if len(finders) == 1 else "Nobody", none, "normal")]
    )


def _pickups(state: RaceState, turn: Turn) -> list[Option]:
    gold_left = state.found("gold") < GOLD
    return [option for option in prompts.treasures(state, turn) if option.icon != "gold" or gold_left]


def _rotations(state: RaceState, turn: Turn) -> Iterator[Option]:
    if state.house.vulkar_chooses and turn.rotations:
        return
    steal = rotation(turn) == "steal" and not (turn.rotations or turn.moved)
    for notches in cards.QUAKE if rotation(turn) == "earthquake" else (-1, 1) if steal else ():
        way = "clockwise" if notches > 0 else "anticlockwise"
        yield Option(way.capitalize() if steal else str(abs(notches)), do("rotate", turn.figure, notches=notches), way)


def _thefts(state: RaceState, turn: Turn) -> Iterator[Option]:
    if rotation(turn) == "steal" and not cards.has_stolen(state, turn):
        for colour, figure in state.figures.items():
            if colour != turn.figure and figure.loot:
                yield Option(state.who(colour), do("steal", turn.figure, victim=colour), "standing", colour)


def offers(state: RaceState) -> Iterator[Prompt]:
    """What may have happened on this turn."""
    turn, colour = state.turn, state.turn.figure
    yield gold_question(state)
    yield from prompts.where_fell(state)
    yield Prompt("rotate", "Vul-Kar", colour, list(_rotations(state, turn)))
    walks = turn.moved or (turn.card and turn.card.move)
    if walks:
        yield Prompt("pickup", "Picked up", colour, [*_pickups(state, turn), *prompts.heart(state, turn)])
    if walks and state.racing(turn) and routes.slabs_in_reach(state, turn) is None:
        yield Prompt("home", "Race", colour, [Option("At the helipad!", do("reach_helipad", colour), "helipad")])
    yield Prompt("steal", "If the card says so, steal from", colour, list(_thefts(state, turn)))
    yield Prompt("fall", "Knocked over", colour, prompts.victims(state, turn))
    yield Prompt("also", "Also", colour, list(prompts.second_thoughts(state, turn, "shaken")))
    if before := prompts.just_before(state):
        left = _pickups(state, before) if before.moved and routes.slabs_in_reach(state, before) else []
        options = [*left, *_rotations(state, before), *prompts.second_thoughts(state, before, "shaken")]
        yield Prompt("late", f"{state.who(before.figure)}, just before", before.figure, options)
