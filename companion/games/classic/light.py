"""Light play: only the jewel and the escape are recorded."""

from companion.games.buttons import LightRow, light_view
from companion.games.classic.state import ClassicState
from companion.games.game import Json, Option

INSTRUCTION = "Play on. Tap when the jewel changes hands."


def _options(state: ClassicState, colour: str) -> list[Option]:
    if state.jewel.holder != colour:
        return [Option("Has the jewel", [{"type": "give_jewel", "figure": colour}], "red")]
    drops = Option("Drops the jewel", [{"type": "give_jewel"}], "fallen")
    return [drops, Option("Escapes!", [{"type": "finish", "figure": colour}], "standing")]


def view(state: ClassicState) -> Json:
    rows = [LightRow(state.who(colour), colour, _options(state, colour)) for colour in state.order]
    return light_view(rows, [], state.phase)
