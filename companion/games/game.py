"""What every game's rules offer to the match, the pages and the command line."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from companion.games.errors import Malformed, explain

Json = dict[str, Any]
State = TypeVar("State", bound=BaseModel)
Parsed = TypeVar("Parsed")


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Option:
    """A button, and the actions that it stands for."""

    label: str
    actions: list[Json]
    icon: str | None = None
    colour: str | None = None
    trail: tuple[str, ...] = ()  # spaces to trace on the map


@dataclass(frozen=True)
class Prompt:
    topic: str
    text: str
    figure: str | None = None
    options: list[Option] = field(default_factory=list)


class Game(ABC, Generic[State]):
    """Methods take JSON from outside, and raise Malformed or Illegal. None changes the state that it is given."""

    name: str
    title: str
    state_type: type[State]

    @abstractmethod
    def start(self, setup: Any) -> State: ...

    @abstractmethod
    def act(self, state: State, action: Any) -> tuple[State, list[str]]:
        """The state after the action, and what happened, in words."""

    @abstractmethod
    def view(self, state: State) -> Json:
        """All that a page shows and offers, so that no rule is written again in JavaScript."""

    @abstractmethod
    def score(self, tally: Any) -> Json:
        """`scores` and `winners` for a final tally, and each score's `parts`."""

    @abstractmethod
    def is_over(self, state: State) -> bool: ...


def parse(adapter: TypeAdapter[Parsed], data: Any, name: str) -> Parsed:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        raise Malformed(f"{name}: {explain(error)}") from error
