"""The practice island, set up for Race to Adventure: no snapshots, and treasures that lie face down."""

from functools import cache

from companion.games.game import Json
from companion.games.island.board import Board
from companion.games.race.state import RaceState
from companion.practice.island import layout
from companion.practice.island.scenery import paint_island
from companion.practice.island.table import Island
from companion.practice.modern.facts import Facts, shared_facts
from companion.practice.modern.game import ModernPractice
from companion.practice.race.cards import CARDS, DECK
from companion.practice.race.players import RacePlayers
from companion.practice.tablet import Tablet
from companion.practice.video import Frames


@cache
def _board() -> Board:
    island = layout.island()
    spaces = {name: space.model_copy(update={"snapshot": None}) for name, space in island.spaces.items()}
    return Board(spaces=spaces, links=island.links, slabs=island.slabs)


class RacePractice(ModernPractice):
    """Race to Adventure on the practice table."""

    name = "race"
    cards = CARDS
    places = ("discard",)
    island = Island(_board, cache(lambda: paint_island(_board())), kinds=("teal",))

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self._players = RacePlayers(self)

    @staticmethod
    def setup(players: int) -> Json:
        seats = [{"name": colour.capitalize(), "figures": [colour]} for colour in layout.FIGURES[:players]]
        return {"players": seats, "board": _board().model_dump(), "house": {"action_cards": len(DECK)}}

    def play_turn(self) -> Frames:
        return self._players.turn()

    def facts(self, state: RaceState) -> Facts:
        return shared_facts(state) | {"race": state.race_from}
