"""An action in this game."""

from companion.games.curse.state import CurseState
from companion.games.game import BaseAction, Story

__all__ = ["Action", "Story"]


class Action(BaseAction[CurseState]):
    pass
