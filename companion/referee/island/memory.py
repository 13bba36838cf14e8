"""What one story of the game has to remember besides the game's state."""

import copy
from dataclasses import dataclass, field, replace

from companion.games.game import Face, Json
from companion.referee.island.changes import AcceptedView
from vision.island.observation import Glimpse, Timed


@dataclass(frozen=True)
class SeenCard:
    """A card that the camera saw laid down."""

    number: int
    face: Face | None  # None if nobody has named it
    look: str | None = None  # its key among the deck's unnamed cards
    place: str = "discard"
    side: float | None = None  # from which the arm came that laid it


@dataclass(frozen=True)
class TurnNotes:
    """What the video showed of one turn."""

    card: SeenCard | None = None
    trace: tuple[Timed, ...] = ()  # where the fingers paused while they carried the figure
    marble: bool = False
    routed_for: object = None  # the card and the move for which the route was worked out
    moves: tuple[int, ...] = ()  # the lengths of move that would explain it, the likeliest first
    overdue: bool = False  # the table has been seen since the turn ended
    misfit: float = 0  # how unlikely the move is, given the card
    unlikely: float = 0  # the same, with what the turn lacks


@dataclass(frozen=True)
class Chance:
    """A turn has passed a slab, so its player may take one token."""

    slab: str
    turn: int
    figure: str
    fingers: tuple[Timed, ...] = ()  # where that player's paused near the slab
    followed: bool = False  # the arms were followed closely throughout
    passed_up: bool = False  # the slab has been seen whole since, with nothing gone
    take: Json | None = None  # the action that counts the token
    seen: bool = False  # the token was seen to be gone, so the chance is used
    sealed: bool = False  # a person has spoken, so the camera changes nothing


@dataclass(frozen=True)
class Owed:
    """A token that has left the island, and is not yet anyone's."""

    slab: str
    kind: str
    turn: int
    fingers: tuple[tuple[str, float], ...] = ()  # how near each player's came, in steps


@dataclass
class Memory:
    """Its values never change, so a copy of each container is a copy of the whole."""

    view: AcceptedView = field(default_factory=AcceptedView)
    turns: dict[int, TurnNotes] = field(default_factory=dict)
    slabs: dict[str, Glimpse] = field(default_factory=dict)
    chances: list[Chance] = field(default_factory=list)
    owed: list[Owed] = field(default_factory=list)
    bumped: dict[str, int] = field(default_factory=dict)  # figures that lie without having fallen, and since which turn
    settled: list[Json] = field(default_factory=list)  # guesses that the camera has since borne out
    pressing: list[Json] = field(default_factory=list)  # guesses that waiting will not settle
    marble: bool = False  # one has rolled that nothing accounts for yet
    laid: dict[str, tuple[SeenCard, ...]] = field(default_factory=dict)  # each figure's last few cards
    suspected: dict[str, int] = field(default_factory=dict)  # figures that may have fallen unseen, and on which turn
    flown: frozenset[str] = frozenset()  # figures that were carried to the helipad when they last went out of sight

    def copy(self) -> "Memory":
        twin = copy.copy(self)
        vars(twin).update({name: value.copy() for name, value in vars(self).items() if isinstance(value, dict | list)})
        twin.view = AcceptedView(dict(self.view.figures), dict(self.view.slabs))
        return twin

    def of_turn(self, number: int) -> TurnNotes:
        return self.turns.get(number, TurnNotes())

    def note(self, number: int, **changes: object) -> None:
        self.turns[number] = replace(self.of_turn(number), **changes)  # type: ignore[arg-type]
