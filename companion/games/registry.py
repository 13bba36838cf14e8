"""The games that Emberwatch knows."""

from typing import Any

from companion.games.classic.game import Classic
from companion.games.curse.game import Curse
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.race.game import Race
from companion.games.tinderblox.game import Tinderblox

_ALL: list[Game[Any]] = [Curse(), Race(), Classic(), Tinderblox()]
GAMES = {game.name: game for game in _ALL}


def find_game(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Malformed(f'There is no game "{name}". Choose from: {", ".join(GAMES)}.')
    return GAMES[name]
