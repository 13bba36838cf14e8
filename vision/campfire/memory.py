"""What the reader carries from one still picture to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from vision.campfire.aligned_frame import FireFrame
from vision.campfire.model import Piece
from vision.campfire.rules import Where
from vision.images import Image


@dataclass(frozen=True)
class Memory:
    """The last still picture, the pieces modelled in it, and which of them have fallen."""

    view: FireFrame
    moved: Image  # the homography from the set-up photo to that picture
    pieces: list[Piece]
    where: dict[object, Where]
    fallen: dict[object, bool] = field(default_factory=dict)  # the pieces that make a fall, and whether surely
    litter: list[Image] = field(default_factory=list)  # where pieces fell too far off to be modelled
    upset: frozenset[object] = frozenset()  # pieces that appeared with the fall, but seem to be on the fire
    first: bool = False  # only the set-up has been seen

    def overruled(self) -> "Memory":
        return replace(self, where=excusing(self.where, self.fallen), fallen={}, litter=[], upset=frozenset())


def excusing(where: Mapping[object, Where], names: Iterable[object]) -> dict[object, Where]:
    excused: dict[object, Where] = dict.fromkeys(names, "excused")
    return {**where, **excused}
