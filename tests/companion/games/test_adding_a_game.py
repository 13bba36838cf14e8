"""The manual's example of a new game works as it stands."""

import re
import sys
import types
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.catalog import CATALOG, find_entry
from companion.games.errors import Illegal
from companion.match.log import Log
from companion.match.match import Match

PAGE = Path(__file__).parents[3] / "docs" / "adding-a-game.md"


def test_the_example_is_played_stored_and_undone(monkeypatch):
    module = types.ModuleType("climb")
    monkeypatch.setitem(sys.modules, "climb", module)
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1], vars(module))
    monkeypatch.setitem(CATALOG, "climb", replace(find_entry("race"), rules=module.Climb()))
    with closing(Log(None)) as log:
        match = Match.start(log, "climb", {"players": [{"name": "A"}, {"name": "B"}], "house": {"goal": 7}})
        match.act([{"type": "roll", "pips": 6}])
        with pytest.raises(Illegal):
            match.act([{"type": "roll", "pips": 7}])
        match.act([{"type": "roll", "pips": 7, "anyway": True}])
        stored = Match(log, log.latest(practice=False))
        assert stored.game.standing(stored.game.view(stored.state)).winners == ["B"]
        match.undo()
        assert match.state.steps == [6, 0]
