"""The bases of every game's states, cards and actions, and reading them from JSON."""

from inspect import Signature
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError, model_validator

from companion.games.errors import Illegal, refusal

State = TypeVar("State", bound=BaseModel)
Parsed = TypeVar("Parsed")
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Story = list[str]


class _SignatureOnceBuilt:
    def __get__(self, instance: object, model: type[BaseModel]) -> Signature:
        if instance is not None or not model.model_rebuild(raise_errors=False):
            raise AttributeError("__signature__")
        return model.__signature__  # building has put the real one in this one's place


class Deferred(BaseModel):
    """A model that is built when first used: an evening needs one game's, and building all slows the start."""

    model_config = ConfigDict(defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """Until it is built, `help` and `inspect.signature` would show its parent's fields."""
        if not cls.__pydantic_complete__:
            cls.__signature__ = _SignatureOnceBuilt()  # type: ignore[assignment]


class Record(Deferred):
    """Validated data that refuses unknown fields."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Typed(Record):
    """A record that people type into files, so the letter case and spaces round a field's name do not matter."""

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
    """Something that a player or the camera says has happened. Each kind adds a `type`.

    With `anyway`, it is accepted against the rules.
    """

    anyway: bool = False
    guess: str | None = Field(None, max_length=400)  # the camera's doubt about it. The rules ignore it

    def apply(self, state: State, story: Story) -> None:
        """Changes `state`, which is a copy, and adds what happened to `story`."""
        raise NotImplementedError

    def require(self, allowed: object, rule: str) -> None:
        if not allowed and not self.anyway:
            raise Illegal(rule)


def parse(adapter: TypeAdapter[Parsed], data: Any, name: str) -> Parsed:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        house = any(mistake["loc"][:1] == ("house",) for mistake in error.errors())
        raise refusal(error, data, name, _titles(adapter) if house else {}) from error


def _titles(adapter: TypeAdapter[Any]) -> dict[str, str]:
    """The set-up page labels each house rule with its title."""
    house = adapter.json_schema().get("$defs", {}).get("HouseRules", {})
    return {name: rule.get("title", name) for name, rule in house.get("properties", {}).items()}
