"""What every action has: a `type`, a way to be carried out, and a way to be accepted against the rules."""

from companion.games.curse.state import CurseState
from companion.games.errors import Illegal
from companion.games.game import Record

Story = list[str]


class Action(Record):
    anyway: bool = False

    def apply(self, state: CurseState, story: Story) -> None:
        """Changes `state`, which is a copy, and adds what happened to `story`."""
        raise NotImplementedError

    def require(self, allowed: object, rule: str) -> None:
        if not allowed and not self.anyway:
            raise Illegal(rule)
