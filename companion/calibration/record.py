"""Everything that was shown and tapped for one game: the contents of a saved calibration, and of a draft."""

from typing import Annotated, Literal, Self, get_args

from pydantic import ConfigDict, Field, PositiveFloat, StringConstraints, model_validator

from companion.calibration.cardsize import likeliest_size
from companion.catalog import CATALOG
from companion.games.island.board import Board
from companion.games.models import Deferred
from vision.campfire.setup import CampfireSetup, Shown
from vision.island.setup import Example, IslandSetup
from vision.lens import Lens

Colour = Literal[
    "red", "orange", "yellow", "green", "teal", "sky", "blue", "purple", "pink", "white", "grey", "black", "brown"
]
Subject = Literal["standing", "fallen", "treasures"]
Piece = Literal["log", "red", "yellow", "rain"]
Side = Annotated[int, Field(ge=1, le=20_000)]
PhotoName = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}\.jpg$")]
Coordinate = Annotated[float, Field(ge=-20_000, le=20_000)]
Pixel = tuple[Coordinate, Coordinate]

GAMES = tuple(CATALOG)
ISLAND_GAMES = tuple(name for name, entry in CATALOG.items() if entry.calibration.table == "island")
COLOURS: tuple[str, ...] = get_args(Colour)
_TREASURES = tuple(dict.fromkeys(kind for entry in CATALOG.values() for kind in entry.calibration.treasures))
MAX_SHOTS = 24


class Strict(Deferred):
    """A model that cannot be changed, and that refuses unknown fields and numbers that are not finite."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Photo(Strict):
    """A JPEG file in a calibration's folder."""

    name: PhotoName
    size: tuple[int, int]

    def has_shape_of(self, other: "Photo") -> bool:
        return abs(self.size[0] * other.size[1] / (self.size[1] * other.size[0]) - 1) <= 0.01


class Tap(Strict):
    """A finger on the middle of a piece, with the figure's colour or the treasure's kind."""

    name: str = Field(max_length=24)
    at: Pixel


class Shot(Strict):
    """A photo of pieces on the board, with a tap on the middle of each."""

    photo: Photo
    shows: Subject
    taps: tuple[Tap, ...] = Field((), max_length=60)

    @model_validator(mode="after")
    def _taps_make_sense(self) -> Self:
        known = _TREASURES if self.shows == "treasures" else COLOURS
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


class CardPlaces(Strict):
    """Where cards are played, in pixels of a picture of this size. A place that is out of view is left out."""

    size: tuple[Side, Side]
    outlines: dict[str, tuple[Pixel, ...]]

    def at_size(self, size: tuple[int, int]) -> dict[str, list[Pixel]]:
        across, down = (new / old for new, old in zip(size, self.size, strict=True))
        return {name: [(x * across, y * down) for x, y in corners] for name, corners in self.outlines.items()}


class Campfire(Strict):
    """The photos and taps that teach the camera a Tinderblox table."""

    empty: Photo  # the bare card; all points are in its pixels
    card: tuple[Pixel, ...] = ()  # clockwise, the long edge first
    card_mm: tuple[PositiveFloat, PositiveFloat] | None = None  # once someone has chosen
    tin: tuple[Pixel, ...] = ()
    pieces: Photo | None = None
    taps: dict[Piece, Pixel] = {}
    start: Photo | None = None

    @model_validator(mode="after")
    def _four_corners(self) -> Self:
        if not {len(self.card), len(self.tin)} <= {0, 4}:
            raise ValueError("the card and the tin have four corners each")
        return self

    @property
    def size(self) -> tuple[float, float] | None:
        """In millimetres: as chosen, or else as guessed."""
        return self.card_mm or (likeliest_size(self.card, self.empty.size) if self.card else None)

    @property
    def pieces_shown(self) -> bool:
        return self.pieces is not None and {"log", "red", "yellow"} <= set(self.taps)

    @property
    def missing(self) -> str | None:
        """The first thing that is still to do."""
        if not self.card:
            return "Tap the card's corners first."
        if not self.pieces_shown:
            return "Show a log, a red cube and a yellow cube first."
        return None if self.start else "Photograph the three starting logs first."

    def setup(self) -> CampfireSetup | None:
        if self.missing or not (self.pieces and self.start and (size := self.size)):
            return None
        return CampfireSetup(
            empty=self.empty.name,
            card=list(self.card),
            card_mm=size,
            tin=list(self.tin),
            pieces={kind: Shown(image=self.pieces.name, at=at) for kind, at in self.taps.items()},
            start=self.start.name,
        )


class Record(Strict):
    """All that is known of one game's table."""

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
    campfire: Campfire | None = None  # in place of `photo` and all that is drawn on it
    places: CardPlaces | None = None
    answered: tuple[str, ...] | None = None  # the questions that are behind a proposed map; None for any other map
    same_island: bool = False  # it is shared with the other game on this island

    def differs_from(self, other: "Record") -> bool:
        return self.model_dump(exclude={"revision"}) != other.model_dump(exclude={"revision"})

    @property
    def figure_shots(self) -> list[Shot]:
        return [shot for shot in self.shots if shot.shows != "treasures" and shot.taps]

    @property
    def figures(self) -> list[str]:
        """Those that were shown standing."""
        return list(dict.fromkeys(tap.name for shot in self.shots if shot.shows == "standing" for tap in shot.taps))

    @property
    def photos(self) -> list[Photo]:
        every = [self.photo, self.loose and self.loose.photo, *(shot.photo for shot in self.shots)]
        if fire := self.campfire:
            every += [fire.empty, fire.pieces, fire.start]
        return [photo for photo in every if photo]

    def setup(self) -> IslandSetup | CampfireSetup | None:
        """What the camera learns from, once it has been shown enough."""
        if self.campfire:
            return self.campfire.setup()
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
