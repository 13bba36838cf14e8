"""Everything that is known about a game in progress."""

from pydantic import Field

from companion.games.curse.scoring import Tally
from companion.games.curse.setup import HouseRules, Setup
from companion.games.game import Face, Name, Record
from companion.games.modern.records import ActionCard, Item, Pile, Player, Turn
from companion.games.modern.state import ModernState

KINDS = ("red", "blue", "gold")
MAW = "maw"
FULL_SCAR = 4


class Card(ActionCard):
    """An action card, which may have rotate symbols."""

    rotates: int = Field(0, ge=0, le=4)

    @property
    def signs(self) -> dict[str, int]:
        return {"rotate": self.rotates} | super().signs


class Souvenir(Face):
    """A souvenir card, known by its name alone."""

    title: Name

    @property
    def name(self) -> str:
        return self.title


class Snapshot(Record):
    """A snapshot card, and the space that it came from if that is known."""

    colour: str
    space: str | None = None


class CursePlayer(Player):
    """A player, and the cards that they hold."""

    hand: int
    souvenirs: int = 1
    snapshots: list[Snapshot] = []


class CurseTurn(Turn):
    """A turn, with this game's kind of card."""

    card: Card | None = None


class CurseState(ModernState):
    """Everything that is known about a game of The Curse of Vul-Kar."""

    words = {kind: f"a {kind} treasure" for kind in KINDS} | {
        "unknown": "a treasure",
        "heart": "the Heart",
        "penny": "the lucky penny",
    }
    kinds = KINDS
    lost_to = MAW
    lost_words = "the Maw"

    setup: Setup
    players: list[CursePlayer]
    turn: CurseTurn
    previous: CurseTurn | None = None
    lost: list[Item] = ["penny"]
    souvenirs: Pile
    tracker: list[str | None] = []
    added_fireballs: int = 0
    copter_slot: int | None = None
    copter_by_scar: bool = False
    tally: Tally | None = None
    tie_winners: list[str] = []  # the players' answer to a tie

    @property
    def house(self) -> HouseRules:
        return self.setup.house

    @property
    def secret(self) -> bool:
        return self.house.secret and self.phase != "over"

    @property
    def maw(self) -> list[Item]:
        return self.lost

    @property
    def scar(self) -> int:
        return max(1, min(FULL_SCAR, 1 + self.heart_left + self.added_fireballs))

    def player(self, colour: str) -> CursePlayer:
        return self.players[self.figure(colour).player]

    def lost_embers(self, turn: Turn) -> int:
        return sum(debt.reason == "ember" and debt.turn == turn.number for debt in self.debts)


def rotations_left(turn: Turn) -> int:
    return turn.card.rotates - turn.rotations if isinstance(turn.card, Card) else 0
