"""What the referee asks when it cannot know. Play goes on without an answer."""

from dataclasses import dataclass, field

from companion.games.game import Face, Json, Option
from vision.cards.played import Played
from vision.images import Point
from vision.island.observation import Sighting


@dataclass(frozen=True)
class Question:
    """Something about the table that the score depends on, and that waiting will not tell."""

    text: str
    options: list[Option]  # the likeliest first; "no" is always on offer as well
    subjects: frozenset[str] = frozenset()  # the figures and slabs that it is about
    at: Point | None = None  # where to look, in the calibration's pixels
    stands: bool = False  # if play goes on round it, the first option is taken: the table is the truth
    doubted: tuple[Sighting, Sighting] | None = None  # the sighting before, and the unsure one that it asks about
    guess: int | None = None  # the number of the guess that it would settle, whose action an option then replaces


@dataclass(frozen=True)
class CardQuestion:
    """A card has been put down, and the players are asked what it is or whose it is."""

    played: Played
    text: str
    kind: str  # the kind of card that the place suggests
    options: list[Option] = field(default_factory=list)
    whose: str | None = None
    counted: bool = False  # it is in the match already, and only teaching it is left
    guess: Face | None = None  # what the referee takes it for
    lasts: bool = False  # its options still make sense after the next card


Ruling = tuple[list[Json], CardQuestion | None]  # what a card that was put down calls for


@dataclass(frozen=True)
class Guess:
    """An action that is counted although the camera did not see it plainly. An option's actions replace it."""

    number: int
    action: Json
    options: list[Option]  # the first confirms it

    @property
    def text(self) -> str:
        return str(self.action["guess"])


@dataclass(frozen=True)
class MapProposal:
    """A space or a link that play suggests the map lacks."""

    number: int
    text: str
    at: Point
    link: tuple[str, ...]  # the two ends of a new link, or the spaces beside a new space
    is_space: bool
