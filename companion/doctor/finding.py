"""What a check found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's answer: a part, how it is, and what to do about it."""

    part: str
    state: Literal["ok", "note", "fail"]  # a note needs no mending to play: an optional part is absent, say
    text: str
    cure: str = ""


def failure(part: str, message: object, cure: str) -> Finding:
    """Our errors give a cause, and then the cure if they know one. `cure` serves when they do not."""
    cause, _, own = str(message).partition(". ")
    return Finding(part, "fail", f"{cause.rstrip('.')}.", own or cure)
