"""The draft map of the 1986 board."""

import random

import pytest

from companion.calibration.faults import faults
from companion.calibration.shipped import DOUBTS, shipped_map
from companion.games.classic import turns
from companion.games.classic.places import refuge_for
from companion.games.errors import Malformed
from companion.practice.classic import strategy
from tests.support.classic import RULES, setup


def test_its_only_faults_are_its_doubts_and_each_has_its_own_question():
    board = shipped_map("classic")
    assert [(fault.message, tuple(fault.doubtful)) for fault in faults(board, "classic")] == list(DOUBTS)
    assert (len(board.marked("pit")), len(board.marked("bridge")), len(board.caves)) == (6, 2, 6)


def test_a_pit_goes_by_the_trail_and_elsewhere_by_distance():
    board = shipped_map("classic")
    state = RULES.start(setup(2) | {"board": board})
    pits = {"WT14": "WT", "TA13": "TA", "VP10": "VP_upper", "DR7": "VP_lower", "BR12": "SB", "FC8": "LR", "C6_4": "WT"}
    assert {space: refuge_for(state, board, space).removeprefix("pit_") for space in pits} == pits


def test_no_other_game_has_one():
    with pytest.raises(Malformed, match="Vul-Kar comes with no map"):
        shipped_map("curse")


def test_it_can_be_played_from_the_start_to_the_dock():
    board, rng = shipped_map("classic"), random.Random(1)
    state = RULES.start(setup(2) | {"board": board})
    while state.phase != "over" and state.turn.number < 300:
        colour = turns.awaited(state)
        if state.figures[colour].cave == 4 or (state.turn.moved and not state.turn.done):
            state, _ = RULES.act(state, {"type": "cave_roll", "figure": colour, "value": rng.randint(1, 6)})
            continue
        state, _ = RULES.act(state, {"type": "roll", "figure": colour, "value": rng.randint(2, 6)})
        route = strategy.choose_route(state, board, rng)
        state, _ = RULES.act(state, {"type": "move", "figure": colour, "to": route.end})
    assert state.winner
