"""What a figure gains by passing things: the Heart, the helipad, and what a game adds to those."""

from companion.games.game import Story
from companion.games.island.board import Board
from companion.games.modern import events, loot
from companion.games.modern.records import ISLAND, Gain, Turn
from companion.games.modern.state import ModernState
from companion.games.modern.trails import Route

_WORDS = {"heart": "the Heart", "helipad": "the helipad"}


def heart_along(state: ModernState, board: Board, turn: Turn, route: Route) -> list[Gain]:
    """The Heart, if the route passes its slab or hops over its carrier."""
    heart = next((gain for gain in turn.gains if gain.kind == "heart"), None)
    if heart is None:
        holder = loot.heart_holder(state)
        heart = Gain(kind="heart", source=holder, first=holder == ISLAND and not state.heart_left)
    if heart.source == ISLAND:
        passed = any(name in board.spaces and "heart" in board.spaces[name].marks for name in route.spaces)
    else:
        # Robbing one's own other character is allowed, but seldom meant, so that takes a tap.
        hopped = heart.source in (turn.others[space] for space in route.hopped)
        passed = hopped and state.figures[heart.source].player != state.figures[turn.figure].player
    return [heart] if passed and heart not in turn.declined else []


def return_to_helipad(state: ModernState, colour: str) -> None:
    figure = state.figures[colour]
    figure.helipad_order = figure.helipad_order or 1 + max(other.helipad_order for other in state.figures.values())


def _take(state: ModernState, turn: Turn, gain: Gain, story: Story) -> None:
    if gain.kind == "heart":
        loot.pass_heart(state, turn.figure, story)
    elif gain.kind == "helipad":
        return_to_helipad(state, turn.figure)
    else:
        state.take(turn, gain, story)


def _put_back(state: ModernState, turn: Turn, gain: Gain, story: Story) -> None:
    figure = state.figures[turn.figure]
    if gain.kind == "helipad":
        figure.helipad_order = 0
    elif gain.kind != "heart":
        state.put_back(turn, gain, story)
    elif "heart" in figure.loot:
        loot.pass_item(state, "heart", turn.figure, gain.source)
        state.heart_left &= not gain.first
        story.append(events.heart_kept(state, gain.source))


def keep_only(state: ModernState, turn: Turn, wanted: list[Gain], story: Story) -> None:
    for gain in turn.gains:
        if gain not in wanted:
            _put_back(state, turn, gain, story)
    for gain in wanted:
        if gain not in turn.gains:
            _take(state, turn, gain, story)
    turn.gains = wanted


def describe(state: ModernState, gain: Gain) -> tuple[str, str | None]:
    """Its words, and its colour if it has one."""
    return (_WORDS[gain.kind], None) if gain.kind in _WORDS else state.describe(gain)


def is_optional(gain: Gain) -> bool:
    """A thing that is picked up can be left. A place that is reached has been reached."""
    return bool(gain.source)
