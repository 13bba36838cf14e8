"""What it means when a figure lies down or is gone."""

import math

from companion.games.game import Json, Option
from companion.games.modern import routes, turns
from companion.games.modern.records import Turn
from companion.games.modern.state import ModernState
from companion.referee.island.changes import UNSEEN, Change, Meanwhile, jolted
from companion.referee.island.draft import Draft
from companion.referee.island.gestures import TOUCH, nearest
from vision.images import Point
from vision.island.observation import Sighting

_TOUCHING = 0.8  # steps from a lying figure's middle to a space that it may be touching
_SPRAWL = 1.7  # and to the space on which it stood, if it has only toppled and slid
HELD = 0.9  # steps from the fingertips to the foot of a figure that they hold
_BOARDING = 1.5  # steps from the helipad at which a figure may be lifted into the Hello-copter
_LIFTED = 2.5  # against a fall, for a figure that fingers were at before it vanished
_COUNTED_OUT = 4.0  # against staying, for a figure along whose whole way the fingers were slow
_SPENT = 1.5  # against a fall, for a figure that is due to move, when a marble was seen earlier and none since
_STILL_UNSEEN = 0.7  # for each look that misses a figure where it was once plain to see
_UNLIKELY = 5.0
_OTHER_ARM = 2.0  # the arm over the board was the other player's
_CLOSE = 1.5  # a fall that beats another reading by less than this is shown as a guess


def suspects(draft: Draft[ModernState], meanwhile: Meanwhile, victim: str | None = None) -> list[tuple[float, Turn]]:
    """The turns whose marble it may have been, by the cards and the video's order, with how unlikely each is."""
    state, found = draft.state, []
    stood = state.figures[victim].space if victim else None
    gestures = meanwhile.gestures.at(state.board.spaces[stood].at if state.board and stood else None)
    end = gestures.ends.get(state.turn.figure)
    put_down = gestures.put_down_at(end) if end else None
    rolled = gestures.rolls[-1][0] if gestures.rolls and put_down else None
    arm = gestures.threw(turn.figure for turn in state.open_turns) if state.previous else None
    for turn in reversed(state.open_turns):
        seen = draft.memory.of_turn(turn.number).card
        named = turn.card if not seen or seen.face else None
        cost = 1.0 if named is None else 0.0 if named.throws else _UNLIKELY
        if not (turn.moved or state.stays(turn)):  # the action comes after the move
            cost += 1.8
        if turn is not state.turn:
            cost += 0.8 + 2 * (turn.number < meanwhile.first_turn) + 2 * (state.turn.moved and not end)
        if rolled and put_down and (rolled > put_down) != (turn is state.turn):
            cost += 2.5
        found.append((cost + _OTHER_ARM * (arm not in (None, turn.figure)), turn))
    return sorted(found, key=lambda pair: pair[0])


def thrower(state: ModernState, meanwhile: Meanwhile) -> str | None:
    """Whose marble was in play, if anyone's."""
    cost, turn = suspects(Draft(state), meanwhile)[0]
    return turn.figure if cost < _UNLIKELY and (meanwhile.marble or turn.card) else None


def lying(state: ModernState, colour: str, seen: Sighting) -> Json:
    board, at = state.board, seen.on_board
    if seen.pose == "standing" and board and seen.space:
        return {"where": "space", "near": [state.figures[colour].space or seen.space]}
    if board is None or at is None:
        return {}
    away = {name: math.dist(space.at, at) / (board.step or 1) for name, space in board.spaces.items()}
    closest = sorted(away, key=away.__getitem__)
    stood_on = state.figures[colour].space
    touched = [name for name in closest[:4] if away[name] < _TOUCHING and name != stood_on]
    if stood_on and away[stood_on] < _SPRAWL:  # players stand it up again where it stood, unless it was carried off
        touched.insert(0, stood_on)
    if touched:
        return {"where": "space", "near": touched}
    # A map does not show where rivers run, so their ends are all possible.
    return {"where": "elsewhere", "near": closest[:2] + board.marked("river_end")[:30]}


def moved_first(draft: Draft[ModernState], colour: str, seen: Sighting, meanwhile: Meanwhile | None = None) -> bool:
    """A figure can be moved and felled by its own marble with no still moment between.

    The move ended where the fingers left it, near where it lies, or on the marble's way.
    """
    state, at, gestures = draft.state, seen.on_board, (meanwhile or Meanwhile(0)).gestures
    board, turn = state.board, state.turn
    if board is None or colour != turn.figure or turn.arrived or state.figures[colour].down:
        return False
    first_roll = gestures.rolls[0][0] if gestures.rolls else math.inf
    trace = [p for reach in gestures.of(colour, state.figures) for p in gestures.pauses(reach) if p[0] < first_roll]
    if not (trace or (meanwhile and meanwhile.marble) or turn.card):
        return False

    def far(name: str) -> float:
        return min(1.0, nearest(trace, board.spaces[name].at) / board.step / TOUCH / 2)

    def emptied(spaces: tuple[str, ...]) -> int:
        return len(set(routes.slabs_along(board, spaces)) & {owed.slab for owed in draft.memory.owed})

    def unlikely(spaces: tuple[str, ...]) -> float:
        end = board.spaces[spaces[-1]].at
        lies = min(math.dist(end, at) / board.step, 3) if at else 3
        struck = min(nearest(gestures.rolls, end) / board.step, 2)
        on_the_way = [far(name) for name in spaces if name in board.spaces]
        return lies + struck / 2 - 2 * emptied(spaces) + 2 * far(spaces[-1]) + 2 * sum(on_the_way) / len(on_the_way)

    ways = [route.spaces for route in routes.legal_routes(state, turn)] if turn.card else [(s,) for s in board.spaces]
    stood = state.figures[colour].space
    way = min((way for way in ways if way[-1] in board.spaces and way[-1] != stood), key=unlikely, default=None)
    stayed = unlikely((stood,)) + 1.5 if stood else math.inf
    near = bool(way and at and math.dist(board.spaces[way[-1]].at, at) < _TOUCHING * board.step)
    stayed -= 1.5 * (not (meanwhile and meanwhile.marble))
    stayed += _COUNTED_OUT * bool(way and len(way) > 2 and all(far(n) < 0.75 for n in way[1:] if n in board.spaces))
    if way is None or unlikely(way) > stayed or not (near or far(way[-1]) < 0.5 or (turn.card and emptied(way))):
        return False
    move: Json = {"type": "move", "figure": colour, "to": way[-1]}
    if not near:
        move["guess"] = f"{state.who(colour)} probably moved before falling, on turn {turn.number}."
    if not draft.attempt(move):
        draft.movers.append(colour)
        draft.memory.note(turn.number, trace=draft.memory.of_turn(turn.number).trace + tuple(trace))
    return colour in draft.movers


def fell(draft: Draft[ModernState], colour: str, change: Change, meanwhile: Meanwhile, cause: str = "marble") -> None:
    """`cause` is the likelier one, of a marble and a shake, for a figure that stands again already."""
    state = draft.state
    figure, turn, where = state.figures[colour], state.turn, lying(state, colour, change.now)
    still_to_stand = colour == turn.figure and turn.was_down and not turn.moved and change.before.pose != "standing"
    if figure.down:
        draft.attempt({"type": "lie", "figure": colour} | where)
    elif figure.place == "island" and change.before.pose != "fallen" and not still_to_stand:
        fall: Json = {"type": "fall", "figure": colour} | where
        if colour in draft.memory.bumped and not meanwhile.marble:
            _lies_on(draft, colour, change, fall)
            return
        if not _knocked_over(draft, fall | {"cause": cause}, meanwhile, change.now.sure):
            if change.now.pose == "fallen" and change.now.sure:
                draft.memory.bumped[colour] = turn.number
            elif throwing(draft, meanwhile) and _stood_and_was_jolted(colour, change.now, meanwhile):
                draft.memory.suspected[colour] = suspects(draft, meanwhile, colour)[0][1].number
            return
    draft.memory.bumped.pop(colour, None)
    draft.subjects.add(colour)


def _stood_and_was_jolted(colour: str, now: Sighting, meanwhile: Meanwhile) -> bool:
    before = meanwhile.before.get(colour, UNSEEN)
    return before.sure and before.pose == "standing" and jolted(before, now, meanwhile.gestures.step)


def _knocked_over(draft: Draft[ModernState], fall: Json, meanwhile: Meanwhile, sure: bool) -> bool:
    """Otherwise it was a bump, or a wrong reading, which the figure shows by being stood up again."""
    state, found = draft.state, suspects(draft, meanwhile, fall["figure"])
    unseen = 0 if meanwhile.marble else 1.2
    costs = [cost + unseen + 0.5 * (not sure) + 0.7 * (not meanwhile.marble and not turn.card) for cost, turn in found]
    costs.append((_UNLIKELY + 0.5 if meanwhile.marble else 3.2) - (not sure) * (1 + 1.5 * meanwhile.marble))
    if not (sure or meanwhile.marble) and min(costs[:-1]) > costs[-1]:
        return False  # a figure behind a tree can look fallen at every look, which is no new evidence
    choice = draft.choose(*costs)
    if choice == len(found):
        return False
    fall = fall | {"by": found[choice][1].figure}
    if sorted(cost - costs[choice] for cost in costs)[1] < _CLOSE or choice != costs.index(min(costs)):
        who, by = state.who(fall["figure"]), state.who(fall["by"])
        fall["guess"] = f"{who} was probably knocked over by {by}'s marble on turn {found[choice][1].number}."
    return not draft.attempt(fall)


def _lies_on(draft: Draft[ModernState], colour: str, change: Change, fall: Json) -> None:
    """A figure that was only bumped is stood up at once. If play goes on round it, only the players know."""
    state = draft.state
    if state.turn.number > draft.memory.bumped[colour]:
        draft.surprise += 2 * bool(draft.movers)
        turns = [turn for turn in state.open_turns if turn.number >= draft.memory.bumped[colour]]
        options = [Option(f"Knocked over by {state.who(t.figure)}", [fall | {"by": t.figure}]) for t in turns]
        options.append(Option("Only a bump", [fall | {"cause": "bump"}]))
        draft.ask(f"{state.who(colour)} fell. Why?", options, colour, change.now.on_board)


def throwing(draft: Draft[ModernState], meanwhile: Meanwhile) -> bool:
    """Whether a marble has rolled, or the card and the move say that one is due. A hand can hide all its way."""
    return meanwhile.marble or any(turn.card for cost, turn in suspects(draft, meanwhile) if cost < 1)


def is_spent(draft: Draft[ModernState], turn: Turn, meanwhile: Meanwhile) -> bool:
    return draft.memory.of_turn(turn.number).marble and not meanwhile.marble


def _taken_to_the_helipad(state: ModernState, at: Point | None, meanwhile: Meanwhile) -> bool:
    """Whether fingers went from there to the helipad, where a figure leaves the picture, with no marble about."""
    board, gestures = state.board, meanwhile.gestures
    if not (board and board.helipad and at) or meanwhile.marble:
        return False
    pad = board.spaces[board.helipad].at
    took = (reach for reach in gestures.reaches if nearest(reach.path, at) < HELD * gestures.step)
    return any(nearest(gestures.pauses(reach), pad) < _BOARDING * gestures.step for reach in took)


def vanished(draft: Draft[ModernState], colour: str, change: Change, meanwhile: Meanwhile) -> None:
    """Unseen is not gone: the figure keeps its place, unless a marble may have sent it off the island."""
    state = draft.state
    figure, at = state.figures[colour], change.before.on_board
    if figure.place == "aboard" and colour != state.turn.figure:
        draft.subjects.add(colour)
    elif figure.place == "island" and not figure.down and change.before.pose == "standing":
        if meanwhile.before.get(colour, change.before).pose == "absent":
            draft.surprise += _STILL_UNSEEN * (change.before.sure and colour not in draft.memory.flown)
            return
        at = state.board.spaces[figure.space].at if state.board and figure.space else at
        due = colour in (state.turn.figure, turns.next_figure(state))
        flown = due and _taken_to_the_helipad(state, at, meanwhile)
        draft.memory.flown = draft.memory.flown | {colour} if flown else draft.memory.flown - {colour}
        if not throwing(draft, meanwhile):
            return
        cost, turn = suspects(draft, meanwhile, colour)[0]
        rolls, step = meanwhile.gestures.rolls, meanwhile.gestures.step
        touched = meanwhile.gestures.put_down_at(at) if at else None
        crossed = at and nearest(rolls, at) < 2 * step  # then the fingers may have come for the marble
        lifted = flown or (due and touched is not None and not (rolls and touched < rolls[0][0]) and not crossed)
        cost += 0.7 * (not meanwhile.marble) + _LIFTED * lifted + _SPENT * (due and is_spent(draft, turn, meanwhile))
        cost += colour == state.turn.figure and not state.turn.arrived
        missed = bool(rolls and at and nearest(rolls, at) > 4 * step)
        if draft.choose(cost + 2 * missed, 1.9) == 0:
            guess = f"{state.who(colour)} was probably knocked off the island on turn {turn.number}."
            draft.attempt({"type": "fall", "figure": colour, "by": turn.figure, "where": "off", "guess": guess})
            draft.subjects.add(colour)
