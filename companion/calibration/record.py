"""Everything that was shown and tapped for one game: the contents of a saved calibration, and of a draft."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from companion.games.island.board import Board
from vision.island.setup import Example, IslandSetup
from vision.lens import Lens

Game = Literal["curse", "race", "classic"]
Colour = Literal[
    "red", "orange", "yellow", "green", "teal", "sky", "blue", "purple", "pink", "white", "grey", "black", "brown"
]
Treasure = Literal["red", "blue", "gold"]
Subject = Literal["standing", "fallen", "treasures"]
PhotoName = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}\.jpg$")]
Coordinate = Annotated[float, Field(ge=-20_000, le=20_000)]
Pixel = tuple[Coordinate, Coordinate]

GAMES: tuple[str, ...] = get_args(Game)
COLOURS: tuple[str, ...] = get_args(Colour)
TREASURES: tuple[str, ...] = get_args(Treasure)
MAX_SHOTS = 24


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Photo(Strict):
    name: PhotoName
    size: tuple[int, int]


class Tap(Strict):
    name: str = Field(max_length=24)
    at: Pixel


class Shot(Strict):
    """A photo of pieces on the board, with a tap on the middle of each."""

    photo: Photo
    shows: Subject
    taps: tuple[Tap, ...] = Field((), max_length=60)

    @model_validator(mode="after")
    def _taps_make_sense(self) -> Self:
        known = TREASURES if self.shows == "treasures" else COLOURS
        names = [tap.name for tap in self.taps]
        for tap in self.taps:
            if tap.name not in known:
                raise ValueError(f"{tap.name} is not one of {', '.join(known)}")
            if self.shows != "treasures" and names.count(tap.name) > 1:
                raise ValueError(f"the {tap.name} figure is tapped twice in one photo")
            if not all(0 <= along < side for along, side in zip(tap.at, self.photo.size, strict=True)):
                raise ValueError(f"the tap on {tap.name} is outside the photo")
        return self


class LooseMap(Strict):
    """A map that was drawn on another picture, and is waiting for landmarks."""

    board: Board
    photo: Photo | None = None


class Record(Strict):
    version: Literal[1] = 1
    revision: int = 0  # counts changes, so that two tablets cannot undo each other's work unawares
    photo: Photo | None = None  # the empty board; `outline` and `board` are in its pixels
    from_camera: bool = False  # a photo from a map file or the tablet teaches the camera nothing
    outline: tuple[Pixel, ...] = ()
    shots: tuple[Shot, ...] = Field((), max_length=MAX_SHOTS)
    board: Board | None = None
    loose: LooseMap | None = None
    lens: Lens | None = None
    lock_camera: bool = False

    @property
    def figures(self) -> list[str]:
        """Those that were shown standing."""
        return list(dict.fromkeys(tap.name for shot in self.shots if shot.shows == "standing" for tap in shot.taps))

    @property
    def photos(self) -> list[Photo]:
        every = [self.photo, self.loose and self.loose.photo, *(shot.photo for shot in self.shots)]
        return [photo for photo in every if photo]

    def setup(self) -> IslandSetup | None:
        """What the camera learns from, once it has been shown enough."""
        if not (self.photo and self.from_camera and self.outline and self.figures):
            return None
        figures: dict[str, list[Example]] = {name: [] for name in self.figures}
        tokens: dict[str, list[Example]] = {}
        for shot in self.shots:
            for tap in shot.taps:
                if shot.shows == "treasures":
                    tokens.setdefault(tap.name, []).append(Example(image=shot.photo.name, at=tap.at))
                elif tap.name in figures:
                    figures[tap.name].append(Example(image=shot.photo.name, at=tap.at, pose=shot.shows))
        board = self.board
        return IslandSetup(
            empty=self.photo.name,
            outline=list(self.outline),
            figures=figures,
            tokens=tokens,
            spaces={name: space.at for name, space in board.spaces.items()} if board else {},
            links=list(board.links) if board else [],
            slabs=board.slabs if board else {},
        )
