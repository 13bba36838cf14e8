"""An action in this game."""

from typing import ClassVar

from companion.games.classic.state import ClassicState
from companion.games.game import BaseAction, Story

__all__ = ["Action", "Story"]


class Action(BaseAction[ClassicState]):
    """An action in the 1986 game."""

    keeps_chain: ClassVar[bool] = False  # the last card can still be answered afterwards
