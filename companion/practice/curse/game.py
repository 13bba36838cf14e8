"""The practice island, set up for The Curse of Vul-Kar."""

from companion.games.curse.state import CurseState
from companion.games.game import Json
from companion.practice.curse.cards import CARDS, SOUVENIR
from companion.practice.curse.players import CursePlayers
from companion.practice.game import PracticeCard
from companion.practice.island import layout
from companion.practice.modern.facts import Facts, shared_facts
from companion.practice.modern.game import ModernPractice
from companion.practice.tablet import Tablet
from companion.practice.video import Frames


class CursePractice(ModernPractice):
    """The Curse of Vul-Kar on the practice table."""

    name = "curse"
    cards = (*CARDS, SOUVENIR)
    places = ("discard", "tracker", "souvenirs")

    def __init__(self, seed: int, tablet: Tablet) -> None:
        super().__init__(seed, tablet)
        self._players = CursePlayers(self)

    @staticmethod
    def setup(players: int) -> Json:
        """Each figure gives its player a name, except in a game for two."""
        colours = layout.FIGURES
        figures = [colours[0::2], colours[1::2]] if players == 2 else [(colour,) for colour in colours[:players]]
        names = ["Player 1", "Player 2"] if players == 2 else [own[0].capitalize() for own in figures]
        seats = [{"name": name, "figures": own} for name, own in zip(names, figures, strict=True)]
        return {"players": seats, "board": layout.island().model_dump()}

    def play_turn(self) -> Frames:
        return self._players.turn()

    def place_of(self, card: PracticeCard) -> str:
        return "souvenirs" if card.kind == "souvenir" else "tracker" if card.card["cataclysm"] else "discard"

    def facts(self, state: CurseState) -> Facts:
        facts = shared_facts(state)
        facts |= {"Scar": state.scar, "tracker": len(state.tracker), "Hello-copter": state.copter_slot}
        for player in state.players:
            facts[f"{player.name}'s snapshots"] = sorted(snapshot.colour for snapshot in player.snapshots)
            facts[f"{player.name}'s cards"] = (player.hand, player.souvenirs)
        return facts
