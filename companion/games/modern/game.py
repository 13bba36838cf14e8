"""How an action is done, in either game."""

from abc import abstractmethod
from functools import reduce
from operator import or_
from typing import Annotated, Any, ClassVar

from pydantic import Field, TypeAdapter

from companion.games.errors import Malformed
from companion.games.game import BaseAction, Game, Json, Story, parse
from companion.games.modern import corrections, counting, ending, falls, loot, moves, pickups, turns
from companion.games.modern.action import State
from companion.games.modern.records import Turn

_SHARED = (
    turns.Begin,
    turns.EndTurn,
    moves.StandUp,
    moves.Move,
    moves.Accept,
    moves.ChooseWay,
    moves.Decline,
    pickups.TakeHeart,
    falls.Lie,
    falls.HandOver,
    corrections.Give,
    corrections.ChangeTurns,
    corrections.Remap,
    corrections.Face,
    corrections.GivePoints,
    counting.Count,
    ending.Finish,
)


def any_of(*own: type[BaseAction[Any]]) -> TypeAdapter[BaseAction[Any]]:
    """Reads the shared actions and a game's own."""
    union: Any = reduce(or_, (*_SHARED, *own))
    return TypeAdapter(Annotated[union, Field(discriminator="type")], config={"defer_build": True})


class ModernGame(Game[State]):
    """The rules that the 2018 and 2021 games share."""

    actions: ClassVar[TypeAdapter[BaseAction[Any]]]

    def act(self, state: State, action: Any) -> tuple[State, Story]:
        parsed = parse(self.actions, action, "The action")
        if state.phase == "over":
            raise Malformed("This game is over. Undo to go back into it.")
        after = state.__deepcopy__({id(state.setup): state.setup})  # the set-up never changes, and its map is large
        if after.phase == "setup":
            after.phase = "playing"
        story: Story = []
        parsed.apply(after, story)
        loot.settle(after, story)
        late = isinstance(parsed, turns.TurnAction) and parsed.figure != after.turn.figure
        self._follow_up(state, after, after.previous if late and after.previous else after.turn, story)
        counting.follow(state, after)
        return after, story

    @abstractmethod
    def _follow_up(self, before: State, state: State, turn: Turn, story: Story) -> None:
        """What follows by itself from an action that belonged to `turn`."""

    def face_in(self, action: Json) -> tuple[str, Any] | None:
        return ("action", action["card"]) if action["type"] == "play_card" else None

    def turn_of(self, state: State) -> tuple[int, str]:
        return state.turn.number, state.player(state.turn.figure).name

    def is_secret(self, state: State) -> bool:
        return state.secret

    def is_over(self, state: State) -> bool:
        return state.phase == "over"
