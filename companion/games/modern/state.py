"""What is known about a game in progress, and the questions that each game's rules must answer."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from companion.games.errors import Malformed
from companion.games.game import Prompt, Story
from companion.games.island.board import Board
from companion.games.island.state import IslandState, Vulkar
from companion.games.modern.records import ISLAND, Debt, Figure, Gain, Item, Pile, Player, Turn
from companion.games.modern.setup import TREASURES, ModernHouseRules, ModernSetup
from companion.games.modern.trails import Route
from companion.games.words import capital


class ModernState(IslandState):
    """What the states of the 2018 and 2021 games share."""

    words: ClassVar[Mapping[Item, str]]  # for every item in the game
    kinds: ClassVar[tuple[Item, ...]]  # what an unknown treasure may turn out to be
    lost_to: ClassVar[str]  # the holder of what a figure loses by its own marble
    lost_words: ClassVar[str]

    setup: ModernSetup
    phase: Literal["setup", "playing", "counting", "over"] = "setup"
    players: Sequence[Player]
    figures: dict[str, Figure]
    order: list[str]
    turn: Turn
    previous: Turn | None = None  # still open to what the camera sees late
    extra_turns: list[str] = []
    skipped_turns: list[str] = []
    island: list[Item] = ["heart"] + ["unknown"] * TREASURES
    lost: list[Item] = []
    debts: list[Debt] = []
    actions: Pile
    heart_left: bool = False
    facing: int = 0  # notches clockwise from the helipad
    counted: dict[str, dict[str, int]] = {}  # the players' changes to the count-up, by seat and field
    result: dict[str, object] | None = None  # stored, so that a corrected rule leaves it alone

    @property
    def board(self) -> Board | None:
        return self.setup.board

    @property
    def house(self) -> ModernHouseRules:
        return self.setup.house

    @property
    def light(self) -> bool:
        return self.setup.light

    @property
    def secret(self) -> bool:
        """Whether the treasures' colours are kept from the players until the end."""
        return False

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
        if holder in (ISLAND, self.lost_to):
            return "the island" if holder == ISLAND else self.lost_words
        name = self.player(holder).name
        return f"{name} ({holder})" if self.characters > 1 else name

    def subject(self, holder: str) -> str:
        """For the start of a sentence. A player's name stays as it was typed."""
        return self.who(holder) if holder in self.figures else capital(self.who(holder))

    def stays(self, turn: Turn) -> bool:
        """Whether the turn has no move in it."""
        return self.figures[turn.figure].place == "aboard" or bool(turn.card and not turn.card.move)

    def has_walked(self, turn: Turn) -> bool:
        return turn.arrived or self.stays(turn)

    def turn_vulkar(self, vulkar: Vulkar) -> None:
        vulkar.follow(self.facing)

    def last_slot(self) -> int | None:
        """Of the game's last turn, if that is known."""
        return None

    def starts(self, colour: str) -> list[str]:
        """Where a standing figure's move begins; empty when that is not known."""
        space = self.figures[colour].space
        return [space] if space else []

    def has_room(self, space: str) -> bool:
        """Whether any number of figures can stand on it."""
        return False

    def at_stake(self, debt: Debt, item: Item) -> bool:
        return item != "heart" or self.house.heart_can_be_lost

    def heart_grabbed(self) -> str:
        """The Heart has left its slab. Gives what else the players must do."""
        self.heart_left = True
        return ""

    def heart_returned(self) -> None:
        """The Heart is put back on its slab, as if it had never left."""
        self.heart_left = False

    def known_counts(self) -> list[dict[str, int]]:
        """For each player, the fields of the count-up as the game has kept them."""
        raise NotImplementedError

    def own_questions(self) -> list[Prompt]:
        """What this game is waiting to be told, besides what both games ask."""
        return []

    def last_questions(self, given: Any = None) -> list[Prompt]:
        """What this game must be told before it names a winner. `given` is a tally that the players entered whole."""
        return []

    def close_turn(self, story: Story) -> None:
        """What the end of a turn does to the cards and the island."""
        raise NotImplementedError

    def walks(self, board: Board, turn: Turn, move: int) -> list[Route]:
        """Every way to have walked up to `move` steps, shortest first."""
        raise NotImplementedError

    def gains_along(self, board: Board, turn: Turn, route: Route) -> list[Gain]:
        """What the route brings, as if the turn had gained nothing yet."""
        raise NotImplementedError

    def take(self, turn: Turn, gain: Gain, story: Story) -> None:
        """For a kind of gain that is this game's own, as are the next two."""
        raise NotImplementedError

    def put_back(self, turn: Turn, gain: Gain, story: Story) -> None:
        raise NotImplementedError

    def describe(self, gain: Gain) -> tuple[str, str | None]:
        """Its words, and its colour if it has one."""
        raise NotImplementedError
