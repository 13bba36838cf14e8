"""How the practice table's players choose their cards and routes."""

import random

from companion.games.curse import gains, routes
from companion.games.curse.state import CurseState
from companion.games.island.board import Board
from companion.games.island.movement import COPTER, Route, steps_to_helipad
from companion.practice.game import PracticeCard
from companion.practice.piles import Face


def _card(title: str, move: int, *signs: str) -> PracticeCard:
    card = {
        "move": move,
        "rotates": signs.count("rotate"),
        "embers": signs.count("ember"),
        "cataclysm": "cataclysm" in signs,
    }
    return PracticeCard("action", card, Face(title, move, signs))


CARDS = (
    _card("Rumble", 4, "cataclysm"),
    _card("Twist", 5, "rotate"),
    _card("Spark", 5, "ember"),
    _card("Hike", 6),
    _card("Spark", 6, "ember"),
    _card("Hike", 3),
)
SOUVENIR = PracticeCard("souvenir", {"title": "Postcard"}, Face("Postcard", None, ("souvenir",)))
_LOOTING_TURNS = 24


def place_of(card: PracticeCard) -> str:
    return "souvenirs" if card.kind == "souvenir" else "tracker" if card.card["cataclysm"] else "discard"


def choose_route(state: CurseState, board: Board, rng: random.Random) -> Route:
    """Greedy with a dash of chance, and homeward once that pays."""
    turn = state.turn.model_copy(update={"others": routes.in_the_way(state, state.turn.figure)})
    ready = turn.number > _LOOTING_TURNS and gains.can_summon(state, state.player(turn.figure).snapshots)
    homeward = ready or state.copter_slot is not None
    options = routes.legal_routes(state, state.turn)
    # The die picks the way out of a cave, so a player cannot.
    exit_cave = rng.choice(board.caves)
    lucky = [r for r in options if not r.rolls or exit_cave in r.spaces[1:] or r.spaces[:1] == (exit_cave,)]

    def worth(route: Route) -> float:
        if homeward:
            return 99 if route.end == COPTER else -(steps_to_helipad(board, route.end) or 0) + rng.random()
        brought = [gain for gain in gains.along(state, board, turn, route) if gain.kind in ("snapshot", "heart")]
        detours = route.rolls + 9 * (route.end in (board.helipad, COPTER))
        return 1.5 * len(brought) + len(routes.slabs_along(board, route.spaces)) + 3 * rng.random() - detours

    return max(lucky or options, key=worth)
