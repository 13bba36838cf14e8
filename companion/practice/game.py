"""What a game needs in order to be played on the practice table."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from companion.camera import Places
from companion.catalog import find_game
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.games.island.board import Board
from companion.match.match import Match
from companion.practice import piles
from companion.practice.hands import Hands
from companion.practice.tablet import Tablet
from companion.practice.video import Frames
from companion.storage.deck import Deck

SIZE = (1520, 720)


@dataclass(frozen=True)
class PracticeCard:
    """Made up for practice: what the real cards show is learned from the players."""

    kind: str
    card: Json
    face: piles.Face
    taught: bool = True


class PracticeGame(ABC):
    """A drawn table and its players. `truth` is the game as it is really played; the referee never sees it."""

    name: ClassVar[str]
    cards: ClassVar[Sequence[PracticeCard]]
    places: ClassVar[Sequence[str]]
    player_counts: ClassVar[Sequence[int]]
    facings: ClassVar[tuple[int, ...]] = ()  # Vul-Kar's, for a servo that has not been taught
    stage: Hands

    def __init__(self, seed: int, tablet: Tablet) -> None:
        self.rng, self.tablet = random.Random(seed), tablet
        self.piles = piles.DrawnPiles(self.places, random.Random(seed))
        self.truth = tablet.state.model_copy(deep=True)
        self.merged = False  # the last turn ran into the next without a still moment
        self.rehearsing = False  # some things that players do would only puzzle someone who is watching

    @staticmethod
    @abstractmethod
    def setup(players: int) -> Json: ...

    @classmethod
    def board(cls) -> Board | None:
        return None

    @classmethod
    @abstractmethod
    def write_scene(cls, folder: Path) -> None:
        """Calibrates the table as its owner would."""

    @abstractmethod
    def photograph(self, clock: float) -> bytes: ...

    @abstractmethod
    def lay_out(self, match: Match) -> None:
        """Sets the table as the match has it, so that a restart resumes a practice game too."""

    @abstractmethod
    def turn(self) -> Frames:
        """The players play one turn. They tap only what they are asked, or what no camera could see."""

    @abstractmethod
    def mismatches(self, state: Any) -> list[str]:
        """How a match differs from the truth."""

    @abstractmethod
    def by_hand(self, deed: Json) -> Frames:
        """Something that a person does to the table. Raises Malformed at once for what cannot be done."""

    @abstractmethod
    def view(self) -> Json:
        """What the page needs in order to offer those deeds."""

    def finish(self) -> None:  # noqa: B027
        """The taps that follow the last turn."""

    def result(self, state: Any) -> object:
        """What a finished match must have exactly as the table has it."""
        standing = (game := find_game(self.name)).standing(game.view(state))
        return standing.winners, [player.score for player in standing.players]

    @classmethod
    def taught_deck(cls) -> Deck:
        deck = Deck(find_game(cls.name))
        for card in cls.cards:
            deck.learn(card.kind, card.card, piles.photo(card.face) if card.taught else None)
        return deck

    def marked_places(self) -> Places:
        return Places(SIZE, self.piles.places)

    def put_down(self, place: str, card: PracticeCard, pause: bool = True) -> Frames:
        yield from self.stage.reach(self.piles.centre(place))
        if self.rng.random() < 0.12:
            self.piles.straighten(place)
            yield from self.pause()
            yield from self.stage.reach(self.piles.centre(place))
        self.piles.drop(place, card.face)
        yield
        if pause:
            yield from self.pause()

    def pause(self) -> Frames:
        yield from self.stage.withdraw()
        yield from self.stage.rest(self.rng.uniform(0.9, 1.3))
        yield from self.tablet.wait()

    def glance(self) -> Frames:
        """The time from the end of a turn until somebody looks at the tablet."""
        yield from self.pause()
        yield from self.stage.rest(self.rng.uniform(0.7, 1.3))

    def card_named(self, deed: Json) -> PracticeCard:
        game = find_game(self.name)
        for card in self.cards:
            if f"{card.kind}:{game.face(card.kind, card.card).name}" == deed.get("card"):
                return card
        raise Malformed("The practice table has no such card.")
