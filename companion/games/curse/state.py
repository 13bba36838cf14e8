"""Everything that is known about a game in progress."""

from typing import Literal

from pydantic import Field

from companion.games.curse.scoring import Tally
from companion.games.curse.setup import HouseRules, Setup
from companion.games.errors import Malformed
from companion.games.game import Face, Name, Record
from companion.games.island.board import Board
from companion.games.island.state import IslandState, Vulkar

Item = Literal["red", "blue", "gold", "unknown", "heart", "penny"]  # unknown: a treasure whose colour nobody told
Where = Literal["space", "river", "off", "elsewhere"]

KINDS: tuple[Item, ...] = ("red", "blue", "gold")
ISLAND, MAW = "island", "maw"
FULL_SCAR = 4


class Card(Face):
    move: int = Field(ge=0, le=20)
    rotates: int = Field(0, ge=0, le=4)
    embers: int = Field(0, ge=0, le=6)
    cataclysm: bool = False
    title: Name | None = None

    @property
    def name(self) -> str:
        parts = [f"Move {self.move}"]
        for count, word in ((self.rotates, "rotate"), (self.embers, "ember"), (self.cataclysm, "Cataclysm")):
            if count:
                parts.append(word if count == 1 else f"{count} {word}s")
        return self.title or ", ".join(parts)


class Souvenir(Face):
    title: Name

    @property
    def name(self) -> str:
        return self.title


class Pile(Record):
    """A deck by count, and its discards by name. None is a card that was not named."""

    deck: int
    discards: list[str | None] = []


class Snapshot(Record):
    colour: str
    space: str | None = None


class Player(Record):
    name: str
    hand: int
    souvenirs: int = 1
    snapshots: list[Snapshot] = []


class Down(Record):
    where: Where = "space"
    near: list[str] = []  # the spaces on which it may stand up, if the camera saw where it lies


class Figure(Record):
    player: int
    place: Literal["waiting", "island", "aboard"] = "waiting"
    space: str | None = None
    down: Down | None = None
    loot: list[Item] = []
    helipad_order: int = 0


class Gain(Record):
    """Something that a route brought, and that a corrected route takes back."""

    kind: Literal["snapshot", "heart", "helipad", "copter"]
    source: str = ""  # the snapshot's space, or who had the Heart
    first: bool = False  # the Heart had never left its slab


class Way(Record):
    """One of the routes that could explain a move."""

    spaces: list[str]
    gains: list[Gain] = []


class Taken(Record):
    kind: Item
    slab: str | None = None


class Turn(Record):
    number: int
    slot: int  # its place in the order of play; an extra turn shares the slot of the one before
    figure: str
    was_down: Where | None = None
    starts: list[str] = []  # where the move may begin; empty when that is not known
    others: dict[str, str] = {}  # the figures in its way, by space
    card: Card | None = None
    spent: bool = False  # a card has left the hand
    moved: bool = False
    arrived: bool = False  # the move is whole, as far as is known
    end: str | None = None
    ways: list[Way] = []
    chosen: list[str] = []  # the route that the players named
    gains: list[Gain] = []
    declined: list[Gain] = []
    treasures: list[Taken] = []
    rotations: int = 0
    lost_embers: int = 0
    note: str | None = None  # how the move breaks the rules
    accepted: bool = False  # the players let it stand


class Debt(Record):
    """A token that changes hands once someone has picked it."""

    turn: int
    reason: Literal["fall", "ember", "boarding"]
    giver: str
    taker: str
    open: bool = True
    paid: Item | None = None
    souvenir: bool = False  # the fall earned one
    stood_on: str | None = None


class CurseState(IslandState):
    setup: Setup
    phase: Literal["setup", "playing", "counting", "over"] = "setup"
    players: list[Player]
    figures: dict[str, Figure]
    order: list[str]
    turn: Turn
    previous: Turn | None = None  # still open to what the camera sees late
    extra_turns: list[str] = []
    skipped_turns: list[str] = []
    island: list[Item]
    maw: list[Item] = ["penny"]
    debts: list[Debt] = []
    actions: Pile
    souvenirs: Pile
    tracker: list[str | None] = []
    heart_left: bool = False
    added_fireballs: int = 0
    facing: int = 0  # notches clockwise from the helipad
    copter_slot: int | None = None
    tally: Tally | None = None
    result: dict[str, object] | None = None  # stored, so that a corrected rule leaves it alone

    @property
    def board(self) -> Board | None:
        return self.setup.board

    @property
    def house(self) -> HouseRules:
        return self.setup.house

    @property
    def scar(self) -> int:
        return max(1, min(FULL_SCAR, 1 + self.heart_left + self.added_fireballs))

    @property
    def characters(self) -> int:
        """Figures for each player."""
        return len(self.figures) // len(self.players)

    @property
    def open_turns(self) -> list[Turn]:
        return [self.previous, self.turn] if self.previous else [self.turn]

    def figure(self, colour: str) -> Figure:
        if colour not in self.figures:
            raise Malformed(f'No figure in this game is "{colour}". They are: {", ".join(self.figures)}.')
        return self.figures[colour]

    def player(self, colour: str) -> Player:
        return self.players[self.figure(colour).player]

    def who(self, holder: str) -> str:
        if holder in (ISLAND, MAW):
            return "the island" if holder == ISLAND else "the Maw"
        name = self.player(holder).name
        return f"{name} ({holder})" if self.characters > 1 else name

    def turn_vulkar(self, vulkar: Vulkar) -> None:
        vulkar.follow(self.facing)
