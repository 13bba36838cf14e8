"""What both games show on the page."""

from collections.abc import Iterable
from dataclasses import asdict

from companion.games.game import Json, Prompt
from companion.games.modern import counting, gains, prompts, routes, turns
from companion.games.modern.state import ModernState

Picture = tuple[str, str | None]  # an icon's name, and its colour


def _hauls(state: ModernState) -> dict[str, list[Picture]]:
    """For each space on which the move can end, what the richest way there collects."""
    board, turn, figure = state.board, state.turn, state.figures[state.turn.figure]
    if board is None or turn.arrived or figure.down or state.stays(turn):
        return {}
    turn = routes.as_found(state, turn)
    hauls: dict[str, list[Picture]] = {}
    for route in routes.legal_routes(state, turn):
        if route.end in board.spaces:
            haul = [(gain.kind, gains.describe(state, gain)[1]) for gain in state.gains_along(board, turn, route)]
            haul += [("unknown", None)] * len(routes.slabs_along(board, route.spaces))
            hauls[route.end] = max(hauls.get(route.end, []), haul, key=len)
    return hauls


def turn_view(state: ModernState, instruction: str) -> Json:
    turn, hauls = state.turn, _hauls(state)
    return {
        "number": turn.number,
        "figure": turn.figure,
        "card": turn.card.model_dump() | {"name": turn.card.name} if turn.card else None,
        "instruction": instruction,
        "ends": sorted(hauls),
        "collects": hauls,
        "stands": turn.starts if turn.was_down and not turn.moved and len(turn.starts) != 1 else None,
        "trail": turn.ways[0].spaces if len(turn.ways) == 1 else [],
        "next": turns.next_figure(state),
        "card_player": prompts.card_player(state),
    }


def table_view(state: ModernState, offers: Iterable[Prompt], secret: bool = False) -> Json:
    def shown(items: list[str]) -> list[str]:
        return sorted("unknown" if item in state.kinds else item for item in items) if secret else items

    asked = prompts.questions(state, secret) if state.phase != "over" else []
    if state.phase == "counting":
        asked = counting.unanswered(state) + [prompt for prompt in asked if prompt.topic == "note"]
    by_turns = state.phase == "playing" and not state.light
    return {
        "phase": state.phase,
        "figures": {
            colour: figure.model_dump() | {"who": state.who(colour), "loot": shown(figure.loot)}
            for colour, figure in state.figures.items()
        },
        "questions": [asdict(prompt) for prompt in asked],
        "offers": [asdict(prompt) for prompt in offers if prompt.options] if by_turns else [],
        "rare": [asdict(prompt) for prompt in prompts.rare(state)] if by_turns else [],
        "actions": state.actions.model_dump(),
        "island": state.island,
        "lost": shown(state.lost),
        "facing": state.facing,
        "result": state.result,
    }
