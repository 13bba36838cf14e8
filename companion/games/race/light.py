"""Light play: this game's buttons for what changes a score or ends the race."""

from companion.games.buttons import LightRow, light_view
from companion.games.game import Json, Option
from companion.games.modern import light
from companion.games.modern.prompts import do
from companion.games.modern.setup import TREASURES
from companion.games.race.setup import GOLD
from companion.games.race.state import RaceState


def instruction(state: RaceState) -> str:
    return light.INSTRUCTION if state.race_from is None else "Race to the helipad! Tap who gets there first."


def _row(state: RaceState, colour: str) -> LightRow:
    left = tuple(kind for kind, there in (("normal", TREASURES - GOLD), ("gold", GOLD)) if state.found(kind) < there)
    home = [Option("At the helipad!", do("reach_helipad", colour), "helipad")] * (state.race_from is not None)
    several = [("normal",) * count for count in (2, 3) if state.found("normal") + count <= TREASURES - GOLD]
    options = [*light.pickups(state, colour, left), *home]
    return LightRow(state.who(colour), colour, options, light.falls(state, colour), light.hauls(state, colour, several))


def view(state: RaceState) -> Json:
    return light_view([_row(state, colour) for colour in state.figures], [], state.phase, light.just_now(state))
