"""What a person shows and taps to teach the camera an island: the contents of a scene's setup.json."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from vision.images import Point


class Example(BaseModel):
    """A tap on the middle of a piece in one of the set-up photos."""

    model_config = ConfigDict(allow_inf_nan=False)

    image: str
    at: Point
    pose: Literal["standing", "fallen"] = "standing"
    space: str | None = None


class IslandSetup(BaseModel):
    """Photos are paths inside the scene's folder. Points other than examples are pixels of the `empty` photo."""

    model_config = ConfigDict(allow_inf_nan=False)

    kind: Literal["island"] = "island"
    empty: str
    outline: list[Point] = Field(min_length=4)
    spaces: dict[str, Point] = {}
    links: list[tuple[str, str]] = []
    figures: dict[str, list[Example]] = {}
    slabs: dict[str, Point] = {}
    tokens: dict[str, list[Example]] = {}
