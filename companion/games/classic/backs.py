"""Carrying out Move Back cards. They neither draw nor steal."""

from typing import Literal

from companion.games.classic import events, places
from companion.games.classic.action import Action, Story
from companion.games.classic.state import Back, ClassicState
from companion.games.classic.walking import Route
from companion.games.errors import Malformed

SHELTERED = ("cave", "pit", "water")


def due(state: ClassicState) -> Back | None:
    ripe = (back for back in state.backs if not back.after or state.turn.done)
    return next((back for back in ripe if state.figures[back.figure].spot not in SHELTERED), None)


def routes(state: ClassicState, back: Back) -> list[Route]:
    """The way that the figure came is the first."""
    board, figure = state.board, state.figures[back.figure]
    if board is None or figure.space is None:
        return []
    at_start = "start" in board.spaces[figure.space].marks and not figure.came
    if figure.spot in SHELTERED or (at_start and not state.house.back_any_way):
        return [Route((figure.space,))]
    trails = places.trails(state, board, back.figure)
    found = trails.backwards(figure.space, figure.came, back.spaces)
    others = trails.backwards(figure.space, (), back.spaces) if state.house.back_any_way else []
    return found + [route for route in others if all(route.end != each.end for each in found)]


def _carry_out(state: ClassicState, back: Back, route: Route | None, story: Story) -> None:
    figure, turn = state.figures[back.figure], state.turn
    state.backs.remove(back)
    if figure.spot in SHELTERED:
        story.append(events.moved_back(state, back.figure, sheltered=True))
        return
    if route and state.board:
        came = figure.came[: figure.came.index(route.end)] if route.end in figure.came else []
        places.put(figure, state.board, route.end, figure.came if route.end == figure.space else came)
    else:
        figure.spot = "trail"
    turn.closed |= back.figure == turn.figure and turn.moved
    story.append(events.moved_back(state, back.figure, sheltered=False))


def settle(state: ClassicState, story: Story, turn_over: bool = False) -> None:
    """What nobody has shown is taken as done, the way that the figure came."""
    for back in [back for back in state.backs if turn_over or not back.after]:
        _carry_out(state, back, next(iter(routes(state, back)), None), story)


class MoveBack(Action):
    """Carries out a Move Back card. `to` picks the space, where there is a choice."""

    type: Literal["move_back"]
    figure: str
    to: str | None = None

    def apply(self, state: ClassicState, story: Story) -> None:
        who = state.who(self.figure)
        mine = [back for back in state.backs if back.figure == self.figure]
        back = min(mine, key=lambda back: back.after and not state.turn.done, default=None)
        if back is None:
            raise Malformed(f"No Move Back card has been played on {who}.")
        self.require(not back.after or state.turn.done, f"{who} finishes the move first, and then goes back.")
        options = routes(state, back)
        if self.to:
            state.check_space(self.to)
            options = [route for route in options if route.end == self.to]
            self.require(options, f"That is not {back.spaces} back for {who}.")
            options = options or [Route((self.to,))]
        _carry_out(state, back, next(iter(options), None), story)
