"""What it means when a figure stands somewhere new."""

from collections.abc import Collection, Iterator
from itertools import islice

from companion.games.classic import backs, dice, turns
from companion.games.classic.state import ClassicState
from companion.games.game import Json, Option
from companion.referee.island.draft import Draft
from vision.images import Point

_MISSED: list[Json] = [{"type": "fireball"}, {"type": "miss"}]
_AGAINST_THE_RULES = 3.5
_STAYED = 2.0  # a turn goes by with nothing to see
_PAUSED = 1.2
_ONE_STEP = 2.0  # a roll of 1 is a fireball, so a move of one space is most likely the rest of another


def _stories(
    state: ClassicState, move: Json, marble: bool, lying: Collection[str]
) -> Iterator[tuple[float, list[Json]]]:
    """Ways in which the move could have come about, the likeliest first, with what each costs in itself."""
    colour, turn, up = move["figure"], state.turn, turns.awaited(state)
    if (back := backs.due(state)) and back.figure == colour:
        yield 0, [{"type": "move_back", "figure": colour, "to": move["to"]}]
    if colour == turn.figure == up and any(other in lying for other in turns.waiting(state)[:-1]):
        yield 0, [move | {"again": True}]  # nobody has stood up, so its next turn has not come
    if marble and colour != up and not turn.open_fireball and dice.could_be_a_one(turns.coming(state)):
        yield 0, [*_MISSED, move]
    yield 0, [move]
    if turn.open_fireball:
        yield 0, [{"type": "miss" if marble else "no_target"}, move]
    if colour != up:
        yield _STAYED, [{"type": "stay", "figure": up}, move]


def _is_one_step(state: ClassicState, actions: list[Json]) -> bool:
    trial = Draft(state)
    trial.attempt(*actions)
    return any(len(way.spaces) <= 2 for way in trial.state.turn.ways)


def _explained(draft: Draft[ClassicState], move: Json, marble: bool, lying: Collection[str]) -> bool:
    """A figure with two turns in a row may have begun the second, or only have paused in the first."""
    state = draft.state
    possible = (story for story in _stories(state, move, marble, lying) if not Draft(state).attempt(*story[1]))
    ways = [*islice(possible, 1)]
    again = move | {"again": True}
    last = draft.deeds[-1].action if draft.deeds else {}
    just_moved = (last.get("type"), last.get("figure")) == ("move", move["figure"]) and not backs.due(state)
    if just_moved and not Draft(state).attempt(again):
        ways = [(cost + _ONE_STEP * _is_one_step(state, actions), actions) for cost, actions in ways]
        ways.append((_PAUSED, [again]))
    return bool(ways) and not draft.attempt(*ways[draft.choose(*(cost for cost, _ in ways))][1])


def _unexplained(draft: Draft[ClassicState], move: Json) -> bool:
    """Guesses why a figure has moved that was not due to."""
    state, colour = draft.state, move["figure"]
    who, awaited = state.who(colour), state.who(turns.awaited(state))
    place = {"type": "place", "figure": colour, "space": move["to"]}
    now = {"type": "change_turns", "figure": colour, "how": "now"}
    readings: list[tuple[float, str, list[Json]]] = [
        (2, f"{awaited} probably missed with a fireball", [*_MISSED, move]),
        (3, f"{who} was probably not hit", [{"type": "excuse", "figure": colour}]),
        (4, f"{who} was probably only put there", [place]),
        (4.5, f"{who} probably played out of turn", [now, move | {"anyway": True}]),
    ]
    possible = [reading for reading in readings if not Draft(state).attempt(*reading[2])]
    if not possible:
        return False
    _, guess, actions = possible[draft.choose(*(cost for cost, _, _ in possible))]
    return not draft.attempt(*actions[:-1], actions[-1] | {"guess": f"{guess}, after turn {state.turn.number}."})


def moved(
    draft: Draft[ClassicState],
    colour: str,
    to: str | None,
    at: Point | None,
    marble: bool,
    lying: Collection[str],
    patient: bool = False,
) -> bool:
    """Adds the move, or a question about it. Says whether it was added. If `patient`, an odd move waits."""
    state = draft.state
    move: Json = {"type": "move", "figure": colour, "to": to}
    if state.board is None and marble:  # without a map, being carried to a pit looks like any move
        fall: list[Json] = [*_MISSED[: not state.turn.open_fireball], {"type": "fall", "figure": colour}]
        own = next(
            (each for _, each in _stories(state, move, marble, lying) if not Draft(state).attempt(*each)), [move]
        )
        draft.ask(f"Was {state.who(colour)} hit?", [Option("Hit", fall), Option("Only moved", own)], colour, at)
        return False
    if not _explained(draft, move, marble, lying):
        refusal = Draft(state).attempt(move) or ""
        back = backs.due(state)
        anyway = {"type": "move_back", "figure": colour, "to": to} if back and back.figure == colour else move
        own_turn = colour == turns.awaited(state) or (colour == state.turn.figure and state.turn.moved)
        if patient:
            return False
        stands = anyway | {"anyway": True, "guess": f"{refusal} The move stands, after turn {state.turn.number}."}
        if own_turn and not state.figures[colour].down and not draft.attempt(stands):
            draft.surprise += _AGAINST_THE_RULES
            draft.notes.append(refusal)
        elif not _unexplained(draft, move):
            return False
    draft.subjects.add(colour)
    draft.movers += [colour] * (draft.actions[-1]["type"] == "move" or bool(draft.notes))
    return True
