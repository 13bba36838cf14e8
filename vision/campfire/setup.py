"""What a person shows and taps to teach the camera a campfire: the contents of a scene's setup.json."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat

from vision.images import Point


class Shown(BaseModel):
    """A tap on the middle of a piece that lies on the card."""

    model_config = ConfigDict(allow_inf_nan=False)

    image: str
    at: Point


class CampfireSetup(BaseModel):
    """A campfire's setup.json. Photos are paths inside the scene's folder, and points are their pixels."""

    model_config = ConfigDict(allow_inf_nan=False)

    kind: Literal["campfire"] = "campfire"
    empty: str
    card: list[Point] = Field(min_length=4, max_length=4)  # the long edge first
    card_mm: tuple[PositiveFloat, PositiveFloat]
    tin: list[Point] = []
    pieces: dict[str, Shown] = Field(min_length=1)  # "log", "red", "yellow" and, with Storm, "rain"
    start: str
