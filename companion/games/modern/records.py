"""The things that a game's state is made of."""

from typing import Literal

from pydantic import Field

from companion.games.game import Face, Name, Record

Item = str  # a kind of treasure, "heart", or "unknown": a treasure whose kind nobody told
Where = Literal["space", "river", "off", "elsewhere"]

ISLAND = "island"


class ActionCard(Face):
    """What an action card shows."""

    move: int = Field(ge=0, le=20)
    embers: int = Field(0, ge=0, le=6)
    cataclysm: bool = False
    title: Name | None = None
    other: bool = False  # an action that Emberwatch does not know, such as an expansion's

    @property
    def signs(self) -> dict[str, int]:
        return {"ember": self.embers, "Cataclysm": self.cataclysm, "another action": self.other}

    @property
    def throws(self) -> bool:
        return bool(self.embers or self.cataclysm or self.other)

    @property
    def name(self) -> str:
        signs = [word if count == 1 else f"{count} {word}s" for word, count in self.signs.items() if count]
        return self.title or ", ".join([f"Move {self.move}"] * bool(self.move or not signs) + signs)


class Pile(Record):
    """A deck by count, and its discards by name. None is a card that was not named."""

    deck: int
    discards: list[str | None] = []


class Player(Record):
    """A player, who has one figure or two."""

    name: str
    other_points: dict[str, int] = {}  # by the name that the players gave them


class Down(Record):
    """Where a fallen figure lies."""

    where: Where = "space"
    near: list[str] = []  # the spaces on which it may stand up, if the camera saw where it lies


class Figure(Record):
    """A figure, where it is, and the tokens that it carries."""

    player: int
    place: Literal["waiting", "island", "aboard"] = "waiting"  # only on the island can it be seen, hit or robbed
    space: str | None = None
    down: Down | None = None
    loot: list[Item] = []
    helipad_order: int = 0


class Gain(Record):
    """Something that a route brought, and that a corrected route takes back."""

    kind: str
    source: str = ""  # the snapshot's space, or who had the Heart
    first: bool = False  # the Heart had never left its slab


class Way(Record):
    """One of the routes that could explain a move."""

    spaces: list[str]
    gains: list[Gain] = []


class Taken(Record):
    """A treasure that was picked up on a turn."""

    kind: Item
    slab: str | None = None


class Turn(Record):
    """What is known of one turn."""

    number: int
    slot: int  # its place in the order of play; an extra turn shares the slot of the one before
    figure: str
    was_down: Where | None = None
    starts: list[str] = []  # where the move may begin; empty when that is not known
    others: dict[str, str] = {}  # the figures in its way, by space
    card: ActionCard | None = None
    spent: bool = False  # its card is among the discards, named or not
    moved: bool = False
    arrived: bool = False  # the move is whole, as far as is known
    end: str | None = None
    ways: list[Way] = []
    chosen: list[str] = []  # the route that the players named
    gains: list[Gain] = []
    declined: list[Gain] = []
    treasures: list[Taken] = []
    rotations: int = 0
    note: str | None = None  # how the move breaks the rules
    accepted: bool = False  # the players let it stand


class Debt(Record):
    """A token that changes hands once someone has picked it."""

    turn: int
    reason: str
    giver: str
    taker: str
    taker_picks: bool = False
    open: bool = True
    paid: Item | None = None
    consoled: bool = False  # the giver drew a card for it
    stood_on: str | None = None
    unclear: bool = False  # a lost ember, whose victims have not been named yet
    explained: bool = False  # they have been
