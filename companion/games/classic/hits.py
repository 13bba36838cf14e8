"""Actions for figures that a fireball has touched, and for where they go."""

from typing import Literal

from companion.games.classic import events, places
from companion.games.classic.action import Action, Story
from companion.games.classic.state import ClassicState, Fireball, Jewel, Turn
from companion.games.errors import Malformed


def interrupt(state: ClassicState, turn: Turn) -> None:
    """A hit ends a figure's own turn. If that had not begun, it is the one that is lost."""
    figure = state.figures[turn.figure]
    if turn.fresh:
        turn.lost, figure.down = figure.down, False
    else:
        turn.closed = True


def _send(state: ClassicState, colour: str, stood: str | None, refuge: str | None, water: bool) -> None:
    figure, board = state.figures[colour], state.board
    if board and refuge:
        places.put(figure, board, refuge)
    else:
        figure.spot, figure.space, figure.cave, figure.came = "water" if water else "pit", None, None, []
    figure.stood = stood
    if state.jewel.dropped_by == colour:
        state.jewel.space = places.drop_space(board, stood, refuge) if board and refuge else None


def _check_refuge(state: ClassicState, name: str) -> None:
    state.check_space(name)
    if state.board and name not in places.refuges(state.board):
        raise Malformed(f'The space "{name}" is neither a smolder pit nor the water.')


class Fall(Action):
    """A figure is touched by the fireball, upright or not. `to` overrules the suggested pit, and is remembered."""

    type: Literal["fall"]
    figure: str
    to: str | None = None
    water: bool | None = None  # without a map; left out, it is whether the figure was on a bridge

    def apply(self, state: ClassicState, story: Story) -> None:
        figure, turn, board = state.figure(self.figure), state.turn, state.board
        if figure.down:
            raise Malformed(f"{figure.name} lies in a pit already.")
        rolled = [ball for ball in turn.fireballs if ball.status == "rolled"]
        ball = turn.open_fireball or next(reversed(rolled), None)
        self.require(ball, "No fireball has been rolled." if not turn.fireballs else "That fireball was stopped.")
        again = ball is not None and ball.status == "rolled"
        if ball:
            ball.status = "rolled"
        else:  # accepted anyway, so there was one, and it may have hit others
            turn.fireballs.append(Fireball(by=None, reason="card", status="rolled"))
        figure.hit_in, figure.lying = (figure.spot, figure.cave), False
        stood = figure.space
        refuge = places.refuge_for(state, board, stood) if board and stood else None
        if self.to:
            _check_refuge(state, self.to)
            if stood and self.to != refuge:
                state.pits[stood] = self.to
        carried = state.jewel.holder == self.figure
        if carried or state.jewel.dropped_by == self.figure:
            state.jewel = Jewel(taken=True, space=state.jewel.space, dropped_by=self.figure if carried else None)
        water = figure.spot == "bridge" if self.water is None else self.water
        _send(state, self.figure, stood, self.to or refuge, water)
        figure.down = figure.spot == "pit"
        state.backs = [back for back in state.backs if back.figure != self.figure]
        turn.hit.append(self.figure)
        story.append(events.fell(state, self.figure, figure.spot, again))
        if carried:
            story.append(events.jewel_dropped(state, self.figure, water))
        if self.figure == turn.figure:
            interrupt(state, turn)


class ChoosePit(Action):
    """Another pit serves the space where the figure was hit. That is remembered."""

    type: Literal["choose_pit"]
    figure: str
    to: str

    def apply(self, state: ClassicState, story: Story) -> None:
        figure = state.figure(self.figure)
        _check_refuge(state, self.to)
        if figure.spot not in ("pit", "water"):
            raise Malformed(f"{figure.name} is not in a pit or the water.")
        if figure.stood:
            state.pits[figure.stood] = self.to
        was = figure.spot
        _send(state, self.figure, figure.stood, self.to, False)
        figure.down = figure.down if figure.spot == was else figure.spot == "pit"
        story.append(events.pit_chosen(state, self.figure, figure.spot, self.to))


class Excuse(Action):
    """A figure was not touched after all."""

    type: Literal["excuse"]
    figure: str

    def apply(self, state: ClassicState, story: Story) -> None:
        figure, turn = state.figure(self.figure), state.turn
        if self.figure not in turn.hit or figure.spot not in ("pit", "water"):
            raise Malformed(f"{figure.name} has not just been hit.")
        turn.hit.remove(self.figure)
        if state.board and figure.stood:
            places.put(figure, state.board, figure.stood)
        else:
            figure.spot, figure.cave = figure.hit_in or ("bridge" if figure.spot == "water" else "trail", None)
            figure.space = None
        figure.down = False
        if state.jewel.dropped_by == self.figure:
            state.jewel = Jewel(holder=self.figure, taken=True)
        if self.figure == turn.figure:
            turn.lost = turn.closed = False
        story.append(events.fall_excused(state, self.figure))
