"""What every game's rules offer to the match, the pages and the command line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, TypeAdapter, ValidationError, model_validator

from companion.games.errors import Illegal, Malformed, explain

Json = dict[str, Any]
State = TypeVar("State", bound=BaseModel)
Parsed = TypeVar("Parsed")


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Story = list[str]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Typed(Record):
    """People type these into files, so the letter case and spaces round a field's name do not matter."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        tidy = {str(key).strip().lower(): v.strip() if isinstance(v, str) else v for key, v in data.items()}
        if len(tidy) < len(data):
            raise ValueError("a field is given twice")
        return tidy


class Face(Typed):
    """What a card shows, as the players entered it."""

    @property
    def name(self) -> str:
        raise NotImplementedError


class BaseAction(Record, Generic[State]):
    """Every action has a `type` as well. With `anyway`, it is accepted against the rules."""

    anyway: bool = False

    def apply(self, state: State, story: Story) -> None:
        """Changes `state`, which is a copy, and adds what happened to `story`."""
        raise NotImplementedError

    def require(self, allowed: object, rule: str) -> None:
        if not allowed and not self.anyway:
            raise Illegal(rule)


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
    house_rules: type[Record]
    faces: Mapping[str, type[Face]]  # by kind of card

    @abstractmethod
    def start(self, setup: Any) -> State: ...

    @abstractmethod
    def act(self, state: State, action: Any) -> tuple[State, list[str]]:
        """The state after the action, and what happened, in words."""

    @abstractmethod
    def view(self, state: State) -> Json:
        """All that a page shows and offers, so that no rule is written again in JavaScript."""

    @abstractmethod
    def face_in(self, action: Json) -> tuple[str, Any] | None:
        """The kind and the face of the card that an accepted action names, if it names one."""

    def face(self, kind: str, data: Any) -> Face:
        if kind not in self.faces:
            raise Malformed(f'{self.title} has no "{kind}" cards. Its kinds are: {", ".join(self.faces)}.')
        return parse(TypeAdapter(self.faces[kind]), data, "The card")

    def score(self, tally: Any) -> Json:
        """`scores` and `winners` for a final tally, and each score's `parts`."""
        raise Malformed(f"{self.title} has no points to count.")

    @abstractmethod
    def is_over(self, state: State) -> bool: ...


def parse(adapter: TypeAdapter[Parsed], data: Any, name: str) -> Parsed:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        raise Malformed(f"{name}: {explain(error)}") from error
