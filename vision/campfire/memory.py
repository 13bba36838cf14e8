"""What the reader carries from one still picture to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from vision.campfire.aligned_frame import FireFrame
from vision.campfire.model import Piece
from vision.campfire.rules import Where
from vision.images import Image


@dataclass(frozen=True)
class Memory:
    view: FireFrame
    moved: Image
    pieces: list[Piece]
    where: dict[object, Where]
    fallen: dict[object, bool] = field(default_factory=dict)  # the pieces that make a fall, and whether surely
    litter: list[Image] = field(default_factory=list)  # what fell further off than pieces are modelled
    upset: frozenset[object] = frozenset()  # what came with the fall, though it seems to be on the fire
    first: bool = False  # only the set-up has been seen

    def overruled(self) -> "Memory":
        return replace(self, where=excusing(self.where, self.fallen), fallen={}, litter=[], upset=frozenset())


def excusing(where: Mapping[object, Where], names: Iterable[object]) -> dict[object, Where]:
    excused: dict[object, Where] = dict.fromkeys(names, "excused")
    return {**where, **excused}
