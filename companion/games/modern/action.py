"""An action in either game."""

from typing import TypeVar

from companion.games.game import BaseAction
from companion.games.modern.state import ModernState

State = TypeVar("State", bound=ModernState)
Action = BaseAction[ModernState]
