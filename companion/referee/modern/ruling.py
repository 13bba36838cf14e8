"""Reads everything that changed on the table as turns of the game."""

import math
from dataclasses import replace

from companion.games.game import Json
from companion.games.modern import routes, turns
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Change, Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.gestures import TOUCH, nearest
from companion.referee.learned_cards import Learner
from companion.referee.modern import account, falling, hidden_falls, standing, walking
from vision.island.observation import Observation, Sighting

_NOT_DOWN = 1.5  # a figure that the story has down seems to be standing
_SHAKEN = 1.2  # against a hit, in a game in which a figure that was only shaken is stood up at once


def read(draft: Draft[ModernState], seen: Observation, meanwhile: Meanwhile, learner: Learner, shakes: bool) -> None:
    """Carries one story through one look. `shakes`: the game spares a figure that was only shaken over."""
    gestures, memory = meanwhile.gestures, draft.memory
    changes = memory.view.moved(seen, gestures.step)
    memory.bumped = {colour: turn for colour, turn in memory.bumped.items() if colour in changes}
    account.count(draft, seen, gestures)
    _read_figures(draft, seen, meanwhile, learner, shakes)
    _bear_out(draft, seen)
    hidden_falls.ask_about_suspects(draft, seen)
    tidy(draft, learner, meanwhile)


def read_part(draft: Draft[ModernState], seen: Observation, meanwhile: Meanwhile, learner: Learner) -> None:
    """Carries one story through a moment of the video, in which only some of the figures were seen."""
    _read_figures(draft, seen, meanwhile, learner, shakes=False)
    if draft.state.phase != "over":
        walking.settle(draft, learner, looked=False)


def _read_figures(
    draft: Draft[ModernState], seen: Observation, meanwhile: Meanwhile, learner: Learner, shakes: bool
) -> None:
    memory = draft.memory
    changes = memory.view.moved(seen, meanwhile.gestures.step)
    if draft.state.phase == "playing":
        toppled = [c for c in sorted(meanwhile.toppled) if seen.figures[c].pose == "standing"]
        _catch_up(draft, changes, meanwhile, learner)
        for colour in standing.turn_order(draft.state):
            if colour in toppled and colour in changes and colour != draft.state.turn.figure:
                toppled.remove(colour)  # it fell, was stood up, and has moved since
                _righted(draft, colour, memory.view.figures.get(colour, seen.figures[colour]), meanwhile, False)
            if colour in changes:
                _walked(draft, colour, changes, meanwhile)
        for colour in toppled:
            _righted(draft, colour, seen.figures[colour], meanwhile, shakes)
        for colour, change in sorted(changes.items(), key=lambda item: not item[1].now.sure):
            if any(action["type"] == "fall" for action in draft.actions):
                meanwhile = replace(meanwhile, marble=True)  # one fall shows that a marble rolled, seen or not
            if change.now.pose == "fallen":
                shaken = shakes and change.before.pose == "standing" and draft.choose(0, _SHAKEN)
                _shaken(draft, colour) if shaken else falling.fell(draft, colour, change, meanwhile)
            elif change.now.pose == "absent":
                falling.vanished(draft, colour, change, meanwhile)
        handled = {colour for colour in seen.figures if hidden_falls.was_handled(draft, colour, seen, meanwhile)}
        for colour in sorted((handled | meanwhile.struck) & set(seen.figures) - set(toppled)):
            hidden_falls.struck(draft, colour, meanwhile)
        hidden_falls.suspect(draft, seen, meanwhile)
        for throw in meanwhile.gestures.throws() if meanwhile.marble else ():
            memory.note(falling.suspects(draft, replace(meanwhile, gestures=throw))[0][1].number, marble=True)
    memory.view.accept(seen, draft.subjects)


def tidy(draft: Draft[ModernState], learner: Learner, meanwhile: Meanwhile | None = None) -> None:
    """Works out what follows from the cards and the moves. `meanwhile` is given when the table has just been seen."""
    if draft.state.phase != "over":
        walking.settle(draft, learner, looked=meanwhile is not None)
        if meanwhile and (strayed := account.strayed(draft)):
            for number in strayed:
                draft.memory.note(number, routed_for=None)
            walking.settle(draft, learner, looked=True)
        account.share_out(draft, (meanwhile or Meanwhile(0)).gestures, looked=meanwhile is not None)


def _catch_up(draft: Draft[ModernState], changes: dict[str, Change], meanwhile: Meanwhile, learner: Learner) -> None:
    """When three turns run together, the third card closes the first turn before its move has been seen."""
    for number in range(meanwhile.first_turn, draft.state.turn.number - 1):
        closed = (d.before.turn for d in draft.deeds if d.before.turn.number == number < d.after.turn.number)
        turn = next(closed, None)
        open_now = [each.figure for each in draft.state.open_turns]
        if turn and not turn.moved and turn.figure in changes and turn.figure not in open_now:

            def tell(colour: str = turn.figure) -> None:
                _walked(draft, colour, changes, meanwhile)
                walking.settle(draft, learner, looked=False)

            if changes[turn.figure].now.pose == "standing":
                draft.revisit(number, tell)
                del changes[turn.figure]


def _bear_out(draft: Draft[ModernState], seen: Observation) -> None:
    """A guess about a figure is settled once it is plainly seen where the guess has it."""
    first = draft.state.open_turns[0].number
    for deed in draft.deeds:
        action = deed.action
        if "guess" in action and deed.after.turn.number >= first and action not in draft.memory.settled:
            sighting = seen.figures.get(action.get("figure", ""))
            there = action["type"] == "move" and sighting and sighting.space == action.get("to")
            lies_on = (
                action["type"] == "fall"
                and sighting
                and sighting.pose == "fallen"
                and deed.turn < draft.state.turn.number
            )
            if sighting and sighting.sure and (there or lies_on):
                draft.memory.settled.append(action)


def _shaken(draft: Draft[ModernState], colour: str) -> None:
    draft.memory.bumped.setdefault(colour, draft.state.turn.number)


def _righted(draft: Draft[ModernState], colour: str, stood: Sighting, meanwhile: Meanwhile, shakes: bool) -> None:
    accounted = colour in draft.subjects
    falling.fell(
        draft, colour, Change(stood, replace(stood, sure=True)), meanwhile, "vibration" if shakes else "marble"
    )
    if not accounted:
        draft.subjects.discard(colour)


def _walked(draft: Draft[ModernState], colour: str, changes: dict[str, Change], meanwhile: Meanwhile) -> None:
    change, state = changes[colour], draft.state
    playing = colour in (turns.next_figure(state), *(turn.figure for turn in state.open_turns))
    if change.now.pose == "standing":
        draft.surprise += _NOT_DOWN * (bool(state.figures[colour].down) and not change.now.sure)
        # An unsure sighting is believed where a move is due. If it was wrong, the next look says so.
        if change.now.sure or (playing and draft.choose(0.7, 2.2) == 0):
            standing.stood(draft, colour, change, meanwhile.gestures)
            if colour in draft.movers and change.now.on_board:
                carried = meanwhile.gestures.carrying(colour, meanwhile.gestures.ends, change.now.on_board)
                number = max(turn.number for turn in draft.state.open_turns if turn.figure == colour)
                draft.memory.note(number, trace=draft.memory.of_turn(number).trace + tuple(carried))
    elif (meanwhile.marble or change.now.pose == "fallen") and falling.moved_first(
        draft, colour, change.now, meanwhile
    ):
        changes[colour] = Change(Sighting("standing"), change.now)
    elif change.now.pose == "absent":
        _out_of_sight(draft, colour, meanwhile)


def _out_of_sight(draft: Draft[ModernState], colour: str, meanwhile: Meanwhile) -> None:
    """A figure that was counted out along a route, and is not to be seen, stands hidden at its end."""
    state, gestures = draft.state, meanwhile.gestures
    board, turn = state.board, state.turn
    if board is None or colour != turn.figure or turn.arrived:
        return
    trace = [point for reach in gestures.of(colour, state.figures) for point in gestures.pauses(reach)]
    draft.memory.note(turn.number, trace=draft.memory.of_turn(turn.number).trace + tuple(trace))

    def missed(spaces: tuple[str, ...]) -> float:
        far = [nearest(trace, board.spaces[name].at) / board.step for name in spaces if name in board.spaces]
        return sum(min(each, 2) for each in far) / len(far) if far and far[-1] < TOUCH else math.inf

    ways = [route.spaces for route in routes.legal_routes(state, turn) if len(route.spaces) > 2]
    way = min((way for way in ways if way[-1] in board.spaces), key=missed, default=None)
    if way and missed(way) < TOUCH and draft.choose(0.5, 2) == 0:
        guess = f"{state.who(colour)} probably moved out of sight on turn {turn.number}."
        move: Json = {"type": "move", "figure": colour, "to": way[-1], "guess": guess}
        if not draft.attempt(move):
            draft.movers.append(colour)
