import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.support.curse import RULES

RICH = {"treasures": {"red": 6, "blue": 2, "gold": 1}, "heart": True, "snapshots": 3}


def score(data):
    return CliRunner().invoke(main, ["score", "curse", "-"], input=data)


def players(*entries):
    return {"players": [{"name": name, **entry} for name, entry in zip("ABCDEF", entries, strict=False)]}


@pytest.mark.parametrize(
    ("entry", "points"),
    [
        *[({"treasures": {"blue": count}}, points) for count, points in enumerate([0, 1, 3, 6, 10, 15, 15])],
        (RICH | {"aboard": True}, 41),
        (RICH, 26),
        ({"treasures": {"gold": 4}, "penny": True}, 16),
    ],
)
def test_points(entry, points):
    assert RULES.score(players(entry))["scores"] == {"A": points}


@pytest.mark.parametrize(
    ("a", "b", "winners"),
    [
        ({"helipad_order": 2}, {}, ["A"]),
        ({"helipad_order": 2}, {"helipad_order": 1}, ["B"]),
        ({"steps_from_helipad": 3}, {"steps_from_helipad": 5}, ["A"]),
        ({"helipad_order": 1, "steps_from_helipad": 9}, {"steps_from_helipad": 1}, ["A"]),
        ({"helipad_order": 1}, {"treasures": {"red": 1}}, ["B"]),
        ({}, {}, ["A", "B"]),
    ],
)
def test_ties(a, b, winners):
    assert RULES.score(players(a, b))["winners"] == winners


def test_the_command_prints_scores_and_winners():
    done = score(json.dumps(players(RICH, {"penny": True})))
    assert json.loads(done.output) == {"scores": {"A": 26, "B": 6}, "winners": ["A"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_tally_reads_the_same_however_it_was_saved(encoding):
    text = '{\r\n"Players": [{" Name ": " Équipe ", "TREASURES": {"Red": 2}}]}\r\n'
    assert json.loads(score(text.encode(encoding)).output)["scores"] == {"Équipe": 3}


@pytest.mark.parametrize(
    ("tally", "cause"),
    [
        (players({"heart": True}, {"heart": True}), "only one Heart"),
        (players({"penny": True}, {"penny": True}), "only one lucky penny"),
        (players({"treasures": {"red": 30}}, {"treasures": {"gold": 7}}), "37 treasures"),
        (players({"snapshots": 13}), "13 snapshots"),
        (players({"helipad_order": 1}, {"helipad_order": 1}), "same place in the order of return"),
        (players({"treasures": {"red": -1}}), "players[0].treasures.red"),
        (players({"treasures": {"green": 1}}), "treasures.green: there is no such field"),
        (players({}, {"name": "A"}), "same name"),
        (players({}, {}, {}, {}, {}, {}), "at most 5"),
        ('{"players": [', "line 1, column 14"),
        ('{"players": [{"name": "A", "heart": true, "heart": false}]}', '"heart" is given twice'),
    ],
)
def test_an_impossible_tally_is_refused_with_the_reason(tally, cause):
    done = score(tally if isinstance(tally, str) else json.dumps(tally))
    assert (done.exit_code, done.stdout) == (1, "")
    assert cause in done.stderr
