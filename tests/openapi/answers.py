"""The parts of the answers that other programs may rely on. The tests hold real answers against them."""

from typing import Any

from pydantic import BaseModel, Field

from companion.camera import EyeStatus
from companion.games.game import Standing


class Refusal(BaseModel):
    """Nothing was changed."""

    error: str = Field(description="Fit to show to a person.")
    kind: str
    detail: str | None = Field(None, description="The same for programmers, with the path of each field.")


class Choice(BaseModel):
    label: str
    colour: str | None


class Asked(BaseModel):
    number: int
    text: str
    options: list[Choice]


class Told(BaseModel):
    step: int = Field(description="Its place among the steps that have not been undone.")
    lines: list[str]


class Clip(BaseModel):
    id: str
    title: str


class MatchState(BaseModel):
    id: int
    game: str
    title: str
    revision: int = Field(description="Counts actions, undos and redos.")
    undo: bool
    redo: bool
    is_new: bool = Field(description="The latest step is an action, not an undo or a redo.")
    standing: Standing
    story: list[str]
    told: list[Told]
    question: Asked | None
    replays: list[Clip]
    view: dict[str, Any] = Field(description="What the game's page draws. Only `phase` is the same for every game.")


class State(BaseModel):
    """It has more fields, which serve the pages and may change."""

    edition: int = Field(description="Counts changes of any kind, from 0 at each start or restore.")
    match: MatchState | None
    camera: EyeStatus
    practice: dict[str, Any] | None
    notices: list[str]
