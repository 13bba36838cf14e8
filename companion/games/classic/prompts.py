"""What the players should do now, and the buttons that go with it.

`coming` is the game as it will be on the awaited turn, so that no tap is needed to end the one before.
"""

from collections.abc import Iterator

from companion.games.classic import backs, dice, ending, gains, offers, routes, turns
from companion.games.classic.setup import HAND
from companion.games.classic.state import DEAD_END, ClassicState
from companion.games.game import Json, Option, Prompt


def _do(kind: str, figure: str, /, **fields: object) -> list[Json]:
    return [{"type": kind, "figure": figure, **fields}]


def _own_part(coming: ClassicState) -> str:
    turn, figure, steps = coming.turn, coming.figures[coming.turn.figure], routes.counts(coming)
    doubled = ", doubled" if coming.doubled else ""
    if routes.in_entrance(coming) or (turn.fresh and figure.cave == DEAD_END):
        return f"Roll for a cave{doubled}."
    if len(steps) == 1:
        return f"Finish your move of {steps[0]}." if turn.moved else f"Move {steps[0]}."
    if figure.spot == "cave":
        return f"Say whether you come out or stay in the caves. Then roll{doubled}."
    return "Finish your move." if turn.moved else f"Roll the die{doubled}."


def instruction(state: ClassicState, coming: ClassicState) -> str:
    turn = state.turn
    if ending.at_the_dock(state):
        return "At the dock with the jewel, unless it was a fake!"
    if ball := turn.open_fireball:
        return "Roll a fireball. You must try to hit someone" + (", even yourself." if ball.by else ".")
    steps = []
    for colour in dict.fromkeys(turn.hit):
        wet = state.figures[colour].spot == "water"
        steps.append(f"{state.who(colour)} goes {'to the water' if wet else 'in the pit'}.")
    if back := backs.due(state):
        steps.append(f"{state.who(back.figure)} goes back {back.spaces}.")
    if turn.done:
        steps += [f"{state.who(colour)} only stands up." for colour in turns.waiting(state)[:-1]]
    steps.append(_own_part(coming))
    steps += [f"Then go back {back.spaces}." for back in state.backs if back.after and not turn.done]
    return " ".join(steps)


def questions(state: ClassicState) -> Iterator[Prompt]:
    """What the game is waiting to be told. Play goes on without the answers."""
    turn, who = state.turn, state.who(state.turn.figure)
    if ending.at_the_dock(state) and (robbed := gains.robbed(state)):
        fake = _do("play_card", robbed, card={"kind": "fake_jewel"}, anyway=True)
        options = [Option(f"{who} escapes", [{"type": "finish"}], "red"), Option("Fake Jewel!", fake, "card", robbed)]
        yield Prompt("escape", f"Was {state.who(robbed)}'s jewel real?", turn.figure, options)
    if len(turn.ways) > 1 and (turn.arrived or routes.in_entrance(state)) and not turn.closed:
        options = []
        for way in turn.ways:
            past = " and ".join(gains.WORDS[gain] for gain in way.gains if gain not in turn.gains)
            choose = [{"type": "choose_way", "spaces": way.spaces}]
            options.append(Option(f"With {past}" if past else "Another way", choose, trail=tuple(way.spaces)))
        yield Prompt("way", f"Which way did {who} go?", turn.figure, options)
    if state.unclaimed:
        options = [*offers.claims(state), Option("Nobody", [{"type": "claim"}])]
        yield Prompt("claim", "Who played the Fireball card?", None, options)


def _victims(state: ClassicState, before: list[Json]) -> Iterator[Option]:
    for colour in offers.by_nearness(state):
        figure = state.figures[colour]
        if not figure.down and (colour not in state.turn.hit or before):
            yield Option(figure.name, [*before, *_do("fall", colour)], "fallen", colour)


def _fireball(state: ClassicState) -> Iterator[Prompt]:
    turn = state.turn
    if ball := turn.open_fireball:
        options = [*_victims(state, []), Option("Missed", [{"type": "miss"}], "fireball")]
        if ball.reason == "roll" and turn.roll == 1:
            options.append(Option("No target: move 1", [{"type": "no_target"}]))
        yield Prompt("fall", "Hit", ball.by, options)
    elif turn.hit:
        options = list(_victims(state, []))
        for colour in dict.fromkeys(turn.hit):
            figure = state.figures[colour]
            if figure.spot in ("pit", "water"):
                options.append(Option(f"{figure.name} was not hit", _do("excuse", colour)))
            if figure.down and not figure.space:
                wet = _do("excuse", colour) + _do("fall", colour, water=True)
                options.append(Option(f"{figure.name} fell off a bridge", wet))
        yield Prompt("fall", "Also hit", None, options)


def _finds(state: ClassicState, before: list[Json]) -> Iterator[Option]:
    """Without a map, the players say what a move brought."""
    turn, colour, figure, jewel = state.turn, state.turn.figure, state.figures[state.turn.figure], state.jewel
    if figure.hand < HAND and "card" not in turn.gains:
        yield Option("Dark space", before + _do("collect", colour, what="card"), "card")
    if figure.token == "none" and "token" not in turn.gains:
        yield Option("Token", before + _do("collect", colour, what="token"), "penny")
    safe = jewel.holder and (jewel.holder == colour or state.figures[jewel.holder].spot in backs.SHELTERED)
    if not (safe or turn.faked or "jewel" in turn.gains):
        yield Option("Steal jewel" if jewel.holder else "Jewel", before + _do("collect", colour, what="jewel"), "red")
    for spot in ("bridge", "cave", *(["dock"] if jewel.holder == colour else [])):
        if before or figure.spot not in (spot, "cave"):
            yield Option(spot.capitalize(), _do("move", colour, spot=spot, again=not before))


def _die(kind: str, colour: str, fiery: bool) -> list[Option]:
    return [
        Option(str(value), _do(kind, colour, value=value), "fireball" if value == 1 and fiery else None)
        for value in range(1, 7)
    ]


def _awaited(coming: ClassicState) -> Iterator[Prompt]:
    turn, colour, figure = coming.turn, coming.turn.figure, coming.figures[coming.turn.figure]
    missed = [Option("A 1, and missed", [{"type": "fireball"}, {"type": "miss"}], "fireball")]
    missed *= dice.could_be_a_one(coming)
    entering = routes.in_entrance(coming)
    if entering or (turn.fresh and figure.spot == "cave"):
        options = [*_die("cave_roll", colour, not coming.doubled), Option("Stayed", _do("stay", colour))]
        yield Prompt(
            "cave",
            "Rolled for a cave" if entering else "Stays in, and rolled",
            colour,
            options + missed * (entering or figure.cave == DEAD_END),
        )
    if entering or figure.cave == DEAD_END:
        return
    if not (turn.roll or turn.ahead):
        yield Prompt(
            "roll",
            "Comes out, and rolled" if figure.spot == "cave" else "Rolled",
            colour,
            _die("roll", colour, not coming.doubled) + missed,
        )
    if coming.board is None:
        move = _do("move", colour)
        yield Prompt("move", "Moved to", colour, [Option("Plain space", move), *_finds(coming, move)])


def buttons(state: ClassicState, coming: ClassicState) -> Iterator[Prompt]:
    """What may have happened, or be about to."""
    turn = state.turn
    yield from _fireball(state)
    if (back := backs.due(state)) and len(backs.routes(state, back)) < 2:
        who = state.who(back.figure)
        yield Prompt("back", who, back.figure, [Option(f"Went back {back.spaces}", _do("move_back", back.figure))])
    if not turn.open_fireball and not ending.at_the_dock(state):
        yield from _awaited(coming)
    unmapped = turn.moved and not (turn.ways or turn.closed) and turn.start is None
    if unmapped and (options := [o for o in _finds(state, []) if not (state.board and o.actions[0]["type"] == "move")]):
        yield Prompt("late", f"{state.who(turn.figure)}, just now", turn.figure, options)
