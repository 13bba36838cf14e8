"""How the practice table's players choose their cards and routes."""

import random
from collections import deque
from collections.abc import Collection

from companion.games.classic import cards, gains, offers, routes, turns
from companion.games.classic.cards import NAMES, Kind
from companion.games.classic.state import ClassicState
from companion.games.classic.walking import Route
from companion.games.game import Json
from companion.games.island.board import Board
from companion.practice.game import PracticeCard
from companion.practice.piles import Face

TIRED = 45  # after this many turns the players aim badly and shun the caves, so that somebody gets away
_SIGNS = {
    "fireball": ("ember", "ember"),
    "talisman": ("souvenir",),
    "cancel": ("storm",),
    "fake_jewel": ("red",),
    "reroll": ("rotate",),
    "double": ("yellow", "yellow"),
    "another_turn": ("rotate", "rotate"),
    "take_card": ("switch",),
    "ahead": ("cataclysm",),
    "back": ("log",),
}


def _card(kind: Kind) -> PracticeCard:
    number = cards.spaces(kind) if kind != cards.family(kind) else None
    return PracticeCard("action", {"kind": kind}, Face(NAMES[kind], number, _SIGNS[cards.family(kind)]))


CARDS = {kind: _card(kind) for kind in NAMES}


def choose_card(state: ClassicState, families: Collection[str], rng: random.Random) -> Json | None:
    """Hands are secret even here: a card becomes one of the unplayed kinds only as it is played."""
    coming = turns.coming(state)
    kinds = [kind for kind in NAMES if cards.family(kind) in families]
    rng.shuffle(kinds)
    for kind in kinds:
        plays = [option.actions[0] for option in offers.plays(state, coming, kind)]
        if plays := [play for play in plays if play["type"] == "play_card"]:
            return rng.choice(plays)
    return None


def distances(state: ClassicState, board: Board, colour: str) -> dict[str, int]:
    """Steps along the trails to what the figure is after: the jewel, or with it the dock."""
    jewel = state.jewel
    goal = state.figures[jewel.holder].space if jewel.holder else jewel.space
    goal = board.marked("dock")[0] if jewel.holder == colour or goal is None else goal
    found, queue = {goal: 0}, deque([goal])
    while queue:
        space = queue.popleft()
        for other in board.neighbours[space]:
            if other not in found:
                found[other] = found[space] + 1
                queue.append(other)
    return found


def choose_route(state: ClassicState, board: Board, rng: random.Random) -> Route | None:
    """Towards the goal with a dash of chance. The die picks the way out of a cave, so a player cannot."""
    away = distances(state, board, state.turn.figure)

    def worth(route: Route) -> float:
        brought = gains.along(state, board, route)
        shortcut = 5 * (route.end in board.caves and away.get(route.end, 99) > 12 and state.turn.number < TIRED)
        return 12 * ("jewel" in brought) + len(brought) + shortcut - away.get(route.end, 99) + 2 * rng.random()

    return max((route for route in routes.legal_routes(state) if not route.warped), key=worth, default=None)
