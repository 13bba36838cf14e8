"""Light play: this game's buttons for what changes a score or brings the Hello-copter."""

from collections.abc import Iterator

from companion.games.buttons import LightRow, light_view
from companion.games.curse import copter
from companion.games.curse.state import FULL_SCAR, KINDS, MAW, CurseState
from companion.games.game import Json, Option
from companion.games.modern import light
from companion.games.modern.prompts import do


def instruction(state: CurseState) -> str:
    if state.copter_slot is None:
        return light.INSTRUCTION
    return "The Hello-copter is here. Play the last two turns each, then count up."


def _options(state: CurseState, colour: str) -> Iterator[Option]:
    yield from light.pickups(state, colour, KINDS)
    if sum(len(player.snapshots) for player in state.players) < state.house.snapshot_cards:
        yield Option("Snapshot", do("take_snapshot", colour), "snapshot")
    summons = state.copter_slot is None and copter.can_summon(state, state.player(colour).snapshots)
    if summons or not state.figures[colour].helipad_order:
        yield Option("At the helipad", do("reach_helipad", colour), "helipad")
    if summons or state.copter_slot is not None:
        yield Option("Climbs aboard", do("climb_aboard", colour), "copter")


def _row(state: CurseState, colour: str) -> LightRow:
    aboard = state.figures[colour].place == "aboard"
    lost = light.losses(state, colour)
    ember = light.loss(state, "Their ember left the island", colour, MAW, do("lose_ember", colour, victims=[]))
    options = [] if aboard else list(_options(state, colour))
    return LightRow(state.who(colour), colour, options, [*([] if aboard else lost), ember] if lost else [])


def view(state: CurseState) -> Json:
    third = [Option("Third Cataclysm", [{"type": "third_cataclysm"}], "fireball")] * (state.scar < FULL_SCAR)
    table = third if state.copter_slot is None else [light.COUNT_UP]
    return light_view([_row(state, colour) for colour in state.figures], table, state.phase)
