"""Comparing the game with the table as it stands."""

from companion.games.game import Json
from companion.games.modern import routes
from companion.games.modern.state import ModernState
from vision.island.observation import Observation


def differences(state: ModernState, seen: Observation) -> list[Json]:
    """The corrections that put every figure where the camera is sure that it is."""
    actions: list[Json] = []
    for colour, sighting in seen.figures.items():
        figure, turn = state.figures[colour], state.turn
        if not sighting.sure or figure.place == "aboard":
            continue
        still_to_stand = colour == turn.figure and turn.was_down and not turn.moved
        if sighting.pose == "fallen" and not figure.down and not still_to_stand:
            actions.append({"type": "place", "figure": colour, "pose": "fallen"})
        elif sighting.pose == "standing" and state.board and sighting.space and sighting.space != figure.space:
            actions.append({"type": "place", "figure": colour, "space": sighting.space})
    return actions


def hints(state: ModernState) -> dict[str, set[str]]:
    """Where each figure is likely to be seen next."""
    likely = {colour: {figure.space} if figure.space else set() for colour, figure in state.figures.items()}
    if state.board:
        ends = {route.end for route in routes.legal_routes(state, state.turn)}
        likely[state.turn.figure] |= ends & set(state.board.spaces)
    return likely
