"""Falls that no look shows: the thrower's own arm hid them, or the figure lies so that it seems to stand."""

import math

from companion.games.game import Json, Option
from companion.games.modern.state import ModernState
from companion.referee.island.changes import UNSEEN, Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.gestures import nearest
from companion.referee.modern.falling import HELD, is_spent, suspects, throwing
from vision.island.observation import Observation

_SHIFTED = 0.025  # steps; a figure is seldom put back more exactly than this


def was_handled(draft: Draft[ModernState], colour: str, seen: Observation, meanwhile: Meanwhile) -> bool:
    """Whether a thrower's fingers have put it back on its space, as after a fall that their own arm hid."""
    gestures, before, now = meanwhile.gestures, meanwhile.before.get(colour, UNSEEN), seen.figures[colour]
    if not (now.sure and now.space and now.at and now.on_board):
        return False
    rolls, turn = gestures.at(now.on_board).rolls, suspects(draft, meanwhile, colour)[0][1]
    touched = gestures.put_down_at(now.on_board, HELD)
    if touched is None or (rolls and touched <= rolls[-1][0]):
        return False
    if colour in draft.movers:  # where it stood in between is not known, so the marble must have been seen there
        return colour == turn.figure and nearest(rolls, now.on_board) < 2 * HELD * gestures.step
    if not (before.sure and before.space == now.space and before.at and before.on_board):
        return False
    moved = max((gestures.put_down_at(end) or 0 for end in gestures.ends.values()), default=-math.inf)
    shifted = min(math.dist(before.at, now.at), math.dist(before.on_board, now.on_board)) > _SHIFTED * gestures.step
    spent = is_spent(draft, turn, meanwhile)
    return shifted and (bool(rolls) or touched > moved) and throwing(draft, meanwhile) and not spent


def suspect(draft: Draft[ModernState], seen: Observation, meanwhile: Meanwhile) -> None:
    """Fingers that were busy at a figure after a throw most likely fetched the marble, so no fall is counted."""
    if any(action["type"] == "fall" for action in draft.actions):
        return
    gestures, turn = meanwhile.gestures, suspects(draft, meanwhile)[0][1]
    if set(draft.movers) - {turn.figure} or is_spent(draft, turn, meanwhile) or not throwing(draft, meanwhile):
        return
    done = [*(gestures.put_down_at(end) or 0 for end in gestures.ends.values()), *(roll[0] for roll in gestures.rolls)]
    there = {c: s.on_board for c, s in seen.figures.items() if s.space and s.on_board and c not in draft.movers}
    busy = [colour for colour, at in there.items() if gestures.worked_at(at, HELD, max(done, default=-math.inf))]
    if (end := gestures.ends.get(turn.figure)) and (left := gestures.came_back_to(end, HELD)):
        there[turn.figure] = end
        busy += [turn.figure] * gestures.worked_at(end, HELD, left)
    pauses = [point for reach in gestures.reaches for point in gestures.pauses(reach)]
    colour = min(busy, key=lambda each: nearest(pauses, there[each]), default=None)
    if colour:
        draft.memory.suspected[colour] = turn.number


def ask_about_suspects(draft: Draft[ModernState], seen: Observation) -> None:
    """For as long as the thrower's turn is open and the figure stays."""
    state, throwers = draft.state, {turn.number: turn.figure for turn in draft.state.open_turns}
    for colour, number in list(draft.memory.suspected.items()):
        if number not in throwers or colour in set(draft.movers) - {throwers[number]} or state.figures[colour].down:
            del draft.memory.suspected[colour]
            continue
        fall: Json = {"type": "fall", "figure": colour, "by": throwers[number]}
        text = f"Did {state.who(colour)} fall on turn {number}, hidden by the thrower's arm?"
        draft.ask(text, [Option("Yes, it fell", [fall])], colour, seen.figures.get(colour, UNSEEN).on_board)


def struck(draft: Draft[ModernState], colour: str, meanwhile: Meanwhile) -> None:
    """It seems to stand, but there are signs of a fall. No later look will tell, so the page asks."""
    state, turn = draft.state, suspects(draft, meanwhile, colour)[0][1]
    guess = f"{state.who(colour)} was probably knocked over on turn {turn.number}."
    fall: Json = {"type": "fall", "figure": colour, "by": turn.figure, "guess": guess}
    if not state.figures[colour].down and not draft.attempt(fall):
        draft.memory.pressing.append(fall)
