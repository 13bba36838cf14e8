"""Everything that is known about a game in progress."""

from typing import Literal

from companion.games.classic.cards import Kind
from companion.games.classic.setup import HouseRules, Setup
from companion.games.errors import Malformed
from companion.games.game import Record
from companion.games.island.board import Board
from companion.games.island.state import IslandState, Vulkar

Spot = Literal["trail", "bridge", "cave", "pit", "water", "dock"]
Gain = Literal["card", "token", "jewel", "fireball"]  # the fireball comes with a cave roll of 1

DEAD_END = 4  # the cave that no trail leads to


class Figure(Record):
    """A player's figure, and what the player holds."""

    name: str
    hand: int = 1
    token: Literal["none", "held", "traded"] = "none"
    spot: Spot = "trail"
    space: str | None = None
    cave: int | None = None
    came: list[str] = []  # the spaces behind it, the nearest last
    down: bool = False  # its next turn goes on standing up
    stood: str | None = None  # where it was hit, until it moves again
    steals: int = 0
    hit_in: tuple[Spot, int | None] | None = None  # the spot and the cave in which it was last hit
    lying: bool = False  # it is on its side until its next turn, at no cost


class Jewel(Record):
    """Who has the jewel, or where it lies."""

    holder: str | None = None
    space: str | None = None  # where it lies, while nobody holds it
    taken: bool = False  # it has left the summit
    dropped_by: str | None = None


class Fireball(Record):
    """A fireball of this turn, and what called for it."""

    by: str | None  # None until somebody owns up to the card
    reason: Literal["roll", "card", "jewel"]
    status: Literal["open", "rolled", "stopped"] = "open"
    traders: list[str] = []  # who traded a token while it was open


class Back(Record):
    """A Move Back card that is still to be carried out."""

    figure: str
    spaces: int
    after: bool  # the figure's own move comes first


class Way(Record):
    """One of the routes that could explain a move."""

    spaces: list[str]
    gains: list[Gain] = []


class Turn(Record):
    """What is known of one turn."""

    number: int
    seat: int  # its place in the order of play; an extra turn shares the seat of the one before
    figure: str
    lost: bool = False  # spent on standing up
    roll: int | None = None
    assumed: bool = False  # nobody told the roll: a fireball made it likely
    doubled: bool = False
    ahead: int | None = None  # a card's move, in place of the roll
    no_target: bool = False
    entrance: str | None = None  # the cave that it stepped into
    cave_roll: int | None = None
    moved: bool = False
    arrived: bool = False  # the move is whole, as far as is known
    closed: bool = False  # a hit or a Move Back has put an end to the move
    start: str | None = None  # this and the next two are as they were before the move
    came: list[str] = []
    jewel: Jewel = Jewel()
    ways: list[Way] = []
    chosen: list[str] = []
    gains: dict[Gain, int] = {}  # each with the number of cards that it drew
    shuffled: list[Kind | None] = []  # the discards that those draws turned into a new deck
    faked: bool = False  # the jewel that it tried to steal was a fake
    fireballs: list[Fireball] = []
    hit: list[str] = []

    @property
    def fresh(self) -> bool:
        return not (self.lost or self.roll or self.ahead or self.moved or self.closed)

    @property
    def done(self) -> bool:
        """Its player has nothing left to do. It stays open to second thoughts until the next one acts."""
        thrown = self.roll == 1 and any(ball.reason == "roll" and ball.status != "open" for ball in self.fireballs)
        return self.lost or self.arrived or self.closed or thrown

    @property
    def open_fireball(self) -> Fireball | None:
        return next((ball for ball in self.fireballs if ball.status == "open"), None)


class Position(Record):
    """All that a card can change."""

    figures: dict[str, Figure]
    jewel: Jewel
    turn: Turn
    deck: int
    discards: list[Kind | None] = []  # None is a card that was not named
    extra_turns: list[str] = []
    skipped_turns: list[str] = []
    doubled: bool = False  # the next roll
    backs: list[Back] = []
    unclaimed: int = 0  # fireballs that only a card can explain


class Played(Record):
    """A card as it was played: by whom, and on whom."""

    figure: str
    kind: Kind
    target: str | None = None
    after: bool = False


class Answer(Record):
    """A Cancel, or a token traded, in answer to the last card."""

    figure: str
    how: Literal["cancel", "token"]


class Chain(Record):
    """The last card, while it can still be answered. A Cancel works everything out again from `before`."""

    before: Position
    card: Played
    answers: list[Answer] = []


class ClassicState(Position, IslandState):
    """Everything that is known about a 1986 game."""

    setup: Setup
    phase: Literal["setup", "playing", "over"] = "setup"
    order: list[str]
    chain: Chain | None = None
    pits: dict[str, str] = {}  # the pit that serves a space, where the players have said
    aim: float = 0  # degrees clockwise
    winner: str | None = None

    @property
    def board(self) -> Board | None:
        return self.setup.board

    @property
    def house(self) -> HouseRules:
        return self.setup.house

    def turn_vulkar(self, vulkar: Vulkar) -> None:
        vulkar.aim(self.aim)

    def fork(self) -> "ClassicState":
        """Several times quicker than a deep copy. The set-up never changes, and its map is large."""
        return ClassicState.model_validate(self.model_dump(exclude={"setup"}) | {"setup": self.setup})

    def figure(self, colour: str) -> Figure:
        if colour not in self.figures:
            raise Malformed(f'No figure in this game is "{colour}". They are: {", ".join(self.figures)}.')
        return self.figures[colour]

    def who(self, colour: str) -> str:
        return self.figure(colour).name
