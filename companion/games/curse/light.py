"""Light play: this game's buttons for what changes a score or brings the Hello-copter."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from companion.games.buttons import LightRow, light_view
from companion.games.curse import copter
from companion.games.curse.state import KINDS, MAW, CurseState
from companion.games.game import Json, Option, Prompt
from companion.games.modern import light
from companion.games.modern.prompts import do


def instruction(state: CurseState) -> str:
    if state.copter_slot is None:
        return light.INSTRUCTION
    return "The Hello-copter is here. Play the last two turns each, then count up."


def _boarding(state: CurseState, colour: str) -> Iterator[Option]:
    """Snapshots only score aboard, so that is when they are counted."""
    seat, held = state.figures[colour].player, len(state.player(colour).snapshots)
    left = state.house.snapshot_cards - sum(len(player.snapshots) for player in state.players)
    if any(figure.player == seat and figure.place == "aboard" for figure in state.figures.values()):
        yield Option("Climbs aboard", do("climb_aboard", colour), "copter")
        yield from [Option("Snapshot", do("take_snapshot", colour), "snapshot")] * bool(left)
        return
    for count in range(held, min(held + left, max(copter.snapshots_to_summon(state), held)) + 1):
        label = f"Aboard with {count} snapshot{'s' * (count != 1)}"
        yield Option(label, do("climb_aboard", colour, snapshots=count), "copter")


def _lost_ember(state: CurseState, colour: str) -> list[Prompt]:
    text, lose = f"{state.who(colour)}'s ember left the island:", do("lose_ember", colour, victims=[])
    return [light.loss(state, text, colour, MAW, lose)] if light.can_lose(state, colour) else []


def _row(state: CurseState, colour: str) -> LightRow:
    lost = light.falls(state, colour) + _lost_ember(state, colour)
    if state.figures[colour].place == "aboard":
        return LightRow(state.who(colour), colour, [], lost)
    options = [*light.pickups(state, colour, KINDS), *(() if state.copter_slot is None else _boarding(state, colour))]
    pairs = light.hauls(state, colour, combinations_with_replacement(KINDS, 2))
    return LightRow(state.who(colour), colour, options, lost, pairs)


def view(state: CurseState) -> Json:
    comes = Option("The Hello-copter is back", [{"type": "set_copter", "here": True}], "copter")
    table = [comes if state.copter_slot is None else light.COUNT_UP]
    now = light.just_now(state) + _lost_ember(state, state.turn.figure)
    return light_view([_row(state, colour) for colour in state.figures], table, state.phase, now)
