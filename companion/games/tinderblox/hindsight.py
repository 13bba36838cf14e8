"""Putting an earlier card or fall right."""

from collections.abc import Iterator

from companion.games.events import Event
from companion.games.game import Json, Option
from companion.games.hindsight import Hindsight, swapped
from companion.games.tinderblox.state import TinderbloxState
from companion.games.tinderblox.view import fall_options


class TinderbloxHindsight(Hindsight[TinderbloxState]):
    """Amendments in Tinderblox.

    Cards name no player, so once someone is back in, the later cards go round the table anew.
    """

    answers = frozenset({"overrule"})
    retraction = "overrule"
    cards = {"draw": "fire", "name_card": "fire"}

    def otherwise(self, state: TinderbloxState, actions: list[Json], told: Event) -> Iterator[Option]:
        action = actions[told.action]
        if told.type == "collapse":
            for option in fall_options(state) if not state.setup.light else ():
                if option.actions != [action]:
                    yield Option(option.label, swapped(actions, told, *option.actions))
            for player in state.campers:
                if player != told.facts["player"]:
                    dropped = {"type": "fall", "player": player}
                    turn = {"type": "change_turns", "player": player, "how": "now"}
                    instead = [dropped] if state.setup.light or player == state.turn.player else [turn, dropped]
                    yield Option(f"{state.who(player)} dropped something", swapped(actions, told, *instead))
        elif action["type"] in self.cards:
            storm = not action.get("storm")
            if not storm or state.storms_left:
                other = swapped(actions, told, {"type": action["type"], "storm": storm})
                yield Option("A Storm card" if storm else "An ordinary card", other, "storm" if storm else "card")

    def never_fell(self, fall: Event) -> str:
        return f"No fall: {fall.who} is still in." if fall.who else "No fall."
