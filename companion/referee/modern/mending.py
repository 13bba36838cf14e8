"""Turns a player's "it is here" or "it has fallen" into the actions that put the game right."""

from companion.games.game import Json
from companion.games.modern import turns
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.modern import falling
from vision.island.observation import Sighting


def actions(state: ModernState, colour: str, sighting: Sighting) -> list[Json]:
    figure = state.figure(colour)
    if sighting.pose != "standing":
        where = {"where": "off"} if sighting.pose == "absent" else falling.lying(state, colour, sighting)
        by = falling.thrower(state, Meanwhile(state.open_turns[0].number))
        return [
            {"type": "lie" if figure.down else "fall", "figure": colour} | where | ({} if figure.down else {"by": by})
        ]
    draft, space = Draft(state), sighting.space if state.board else None
    if figure.down:
        draft.attempt({"type": "excuse", "figure": colour})
    now = draft.state
    if not now.figures[colour].down and space in (None, now.figures[colour].space) and draft.actions:
        return draft.actions
    movers = [turn.figure for turn in now.open_turns] + [turns.next_figure(now) if now.turn.arrived else None]
    if not space or colour not in movers or draft.attempt({"type": "move", "figure": colour, "to": space}):
        return [*draft.actions, {"type": "place", "figure": colour, "space": space}]
    return draft.actions
