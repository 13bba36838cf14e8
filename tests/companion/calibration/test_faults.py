"""A map's faults are named and pointed at."""

import pytest

from companion.calibration.faults import faults
from companion.games.island.board import Board
from companion.practice.island.layout import island


def found(change, game="curse"):
    plan = island().model_dump(mode="json")
    change(plan)
    return [(fault.message, fault.at) for fault in faults(Board.model_validate(plan), game)]


def at(*names):
    return [island().spaces[name].at for name in names]


def cut_off(name):
    return lambda plan: plan.update(links=[link for link in plan["links"] if name not in link])


def alter(name, **changes):
    return lambda plan: plan["spaces"][name].update(changes)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda _: None, []),
        (cut_off("south0"), [("A space cannot be reached.", at("south0"))]),
        (cut_off("shore5"), []),  # a cave is reached through the others
        (alter("helipad", marks=[]), [("The helipad is missing.", [])]),
        (alter("shore1", marks=["helipad"]), [("There is more than one helipad.", at("shore1", "helipad"))]),
        (alter("shore14", cave=1), [("No cave has the number 2.", [])]),
        (alter("peak9", marks=[]), [("No space reaches the Heart.", [])]),
        (alter("shore3", slab=None), [("No space reaches this slab.", [island().slabs["slab3"]])]),
        (lambda plan: plan.update(copter=None), [("The Hello-copter has nowhere to land.", [])]),
    ],
)
def test_faults_of_a_curse_map(change, expected):
    assert found(change) == expected


def test_each_game_asks_for_its_own_places():
    assert found(lambda plan: plan.update(copter=None), "race") == []
    assert [message for message, _ in found(alter("shore1", marks=["dock"]), "classic")] == [
        "The start is missing.",
        "The altar is missing.",
        "The summit is missing.",
        "There is no smolder pit.",
        "The water below the bridges is missing.",
        "No trail leads to cave 4.",
    ]
