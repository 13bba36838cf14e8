"""Race to Adventure as the rest of Emberwatch sees it."""

from typing import Any

from pydantic import TypeAdapter

from companion.games.game import Json, Story, parse
from companion.games.modern import corrections, turns
from companion.games.modern.falls import Excuse
from companion.games.modern.game import ModernGame, any_of
from companion.games.modern.hindsight import ModernHindsight
from companion.games.modern.records import Figure, Pile, Player, Turn
from companion.games.race import cards, ending, falls, scoring, treasures, view
from companion.games.race.rules import RaceInPlay
from companion.games.race.setup import HouseRules, Setup
from companion.games.race.state import Card, RaceState, RaceTurn

_SETUP, _TALLY = TypeAdapter(Setup), TypeAdapter(scoring.Tally)


class Race(ModernGame[RaceState]):
    """The rules of Race to Adventure."""

    name = "race"
    title = "Race to Adventure"
    state_type = RaceInPlay
    house_rules = HouseRules
    faces = {"action": Card}
    part_titles = {
        "normal": "Normal treasures",
        "special": "Gold",
        "heart": "The Heart",
        "helipad": "First to the helipad",
    }
    hindsight = ModernHindsight()
    actions = any_of(
        cards.PlayCard,
        cards.Reshuffle,
        cards.Rotate,
        cards.Steal,
        treasures.TakeTreasure,
        treasures.TurnOver,
        falls.Fall,
        Excuse,
        corrections.Place,
        ending.ReachHelipad,
        ending.CountUp,
    )

    def start(self, setup: Any) -> RaceState:
        chosen = parse(_SETUP, setup, "The set-up")
        colours: list[str] = [seat.figures[0] for seat in chosen.players]
        helipad = chosen.board.helipad if chosen.board else None
        state = RaceInPlay(
            setup=chosen,
            players=[Player(name=seat.name) for seat in chosen.players],
            figures={colour: Figure(player=n, place="island", space=helipad) for n, colour in enumerate(colours)},
            order=colours,
            turn=RaceTurn(number=1, slot=0, figure=colours[0]),
            actions=Pile(deck=chosen.house.action_cards),
            deck_counted=chosen.house.action_cards > 0,
        )
        turns.stand_for_turn(state, state.turn)
        return state

    def _follow_up(self, before: RaceState, state: RaceState, turn: Turn, story: Story) -> None:
        treasures.check_supply(state)
        ending.follow_race(state, turn, story)

    def view(self, state: RaceState) -> Json:
        return view.view(state)

    def rematch(self, state: RaceState) -> Json:
        """The deck need not be counted again."""
        request = super().rematch(state)
        if state.deck_counted:
            request["setup"]["house"]["action_cards"] = min(200, state.actions.deck + len(state.actions.discards))
        return request

    def score(self, tally: Any) -> Json:
        return scoring.result(parse(_TALLY, tally, "The tally"))
