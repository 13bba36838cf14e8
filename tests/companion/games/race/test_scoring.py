import json

import pytest
from click.testing import CliRunner

from companion.cli import main


def score(a, b):
    tally = {"players": [{"name": "A"} | a, {"name": "B"} | b]}
    return CliRunner().invoke(main, ["score", "race", "-"], input=json.dumps(tally))


@pytest.mark.parametrize(
    ("a", "b", "points", "winners"),
    [
        ({"normal": 7, "special": 2, "helipad": True}, {"heart": True}, [15, 6], "A"),
        ({"normal": 8}, {"normal": 2, "heart": True}, [8, 8], "B"),
        ({"normal": 6}, {"normal": 2, "special": 2}, [6, 6], "A"),
        ({"normal": 1, "helipad": True}, {"normal": 5}, [5, 5], "B"),
        ({"normal": 2, "special": 1}, {"normal": 2, "special": 1}, [4, 4], "AB"),
    ],
)
def test_points_and_every_tie_break(a, b, points, winners):
    result = json.loads(score(a, b).output)
    assert result == {"scores": dict(zip("AB", points, strict=True)), "winners": list(winners)}


@pytest.mark.parametrize(
    ("each", "reason"),
    [
        ({"heart": True}, "only one Heart"),
        ({"helipad": True}, "only one first place"),
        ({"special": 2}, "4 special treasures"),
        ({"normal": 17}, "34 normal treasures"),
        ({"normal": -1}, "normal"),
        ({"name": "A"}, "same name"),
    ],
)
def test_an_impossible_tally_is_refused_with_the_reason(each, reason):
    done = score(each, each)
    assert done.exit_code == 1
    assert reason in done.stderr
