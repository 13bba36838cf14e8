"""Which GPIO pin does what."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Pin = Annotated[int, Field(ge=2, le=27)]  # 0 and 1 are kept for a HAT's memory


class Pins(BaseModel):
    """The GPIO pin of each part, by BCM number. A part whose pin is None is left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    next: Pin | None = 17
    undo: Pin | None = 27
    stop: Pin | None = 22
    red: Pin | None = 5
    green: Pin | None = 6
    blue: Pin | None = 13
    buzzer: Pin | None = 26

    def fitted(self) -> dict[str, int]:
        return {part: pin for part, pin in self if pin is not None}

    @model_validator(mode="after")
    def _one_part_a_pin(self) -> Self:
        taken: dict[int, str] = {}
        for part, pin in self.fitted().items():
            if taken.setdefault(pin, part) != part:
                raise ValueError(f"{taken[pin]} and {part} are both on pin {pin}")
        return self
