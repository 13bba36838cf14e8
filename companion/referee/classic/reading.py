"""Reads everything that changed on the table as turns of the game."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.games.classic import backs, offers, places, turns
from companion.games.classic.state import ClassicState
from companion.games.game import Json, Option
from companion.referee.classic import walking
from companion.referee.island.changes import Change
from companion.referee.island.draft import Draft
from vision.island.observation import Sighting

_ROOMY = 1.2  # steps from the middle of a pit, the water or the start to a figure that is in it


def place_of(state: ClassicState, seen: Sighting) -> str | None:
    """The space that a figure stands on, or the roomy one that it is in, upright or not."""
    board = state.board
    if board is None or seen.space in board.spaces or seen.on_board is None:
        return seen.space if board else None
    away = {name: math.dist(space.at, seen.on_board) for name, space in board.spaces.items()}
    nearest = min(away, key=away.__getitem__)
    return nearest if places.is_shared(board, nearest) and away[nearest] < _ROOMY * board.step else None


def hit(state: ClassicState, colour: str, to: str | None, new_marble: bool) -> list[Json]:
    """With no new marble, it is one more victim of the fireball before, unless that one missed."""
    turn = state.turn
    known = turn.open_fireball or (not new_marble and turn.hit)
    return [*([] if known else [{"type": "fireball"}]), {"type": "fall", "figure": colour, "to": to}]


@dataclass
class Reading:
    """Carries one story through one look."""

    draft: Draft[ClassicState]
    step: float
    marble: bool  # one has rolled that nothing accounts for yet
    lying: frozenset[str]
    paused: bool = False  # the last move that was seen was only a pause on the way
    patient: bool = False  # a move that nothing explains may wait for a card to be claimed
    put_down: Mapping[str, float] = field(default_factory=dict)  # when fingers left each figure that has moved

    def read(self, changes: dict[str, Change]) -> None:
        seen = {colour: change for colour, change in changes.items() if change.now.pose != "absent"}
        sure = {colour: change for colour, change in seen.items() if self._is_sure(colour, change.now)}
        # An unsure sighting is believed if it would change anything. If it was wrong, the next look says so.
        sure |= {c: change for c, change in seen.items() if c not in sure and self._believed(c, change)}
        gone = [colour for colour in changes if colour not in seen]
        while sure:
            colour = self._first(sure)
            self._figure(colour, sure.pop(colour))
        for colour in gone:
            self._vanished(colour, changes[colour])

    def _is_sure(self, colour: str, seen: Sighting) -> bool:
        """A glimpse is enough in the very pit that the marble would have sent the figure to."""
        state = self.draft.state
        board, stood = state.board, state.figures[colour].space
        if seen.sure or not (self.marble and board and stood):
            return seen.sure
        return stood != place_of(state, seen) == places.refuge_for(state, board, stood)

    def _vanished(self, colour: str, change: Change) -> None:
        """Unseen is not gone: the figure keeps its place, and only a marble raises the question."""
        state = self.draft.state
        if self.marble and change.before.pose == "standing" and state.figures[colour].spot not in backs.SHELTERED:
            options = [Option("It was hit", hit(state, colour, None, True))]
            self.draft.ask(f"Where is {state.who(colour)}?", options, colour, change.before.on_board)

    def _first(self, changes: dict[str, Change]) -> str:
        """Whose change came first. A hit is the awaited figure's roll, unless that figure has moved."""
        state = self.draft.state
        order = [colour for colour in offers.by_nearness(state) if colour in changes]
        victims = [colour for colour in order if self._is_hit(colour, changes[colour])]
        if victims and (state.turn.open_fireball or state.turn.hit):
            return victims[0]
        walkers = [colour for colour in order if colour not in victims]
        if len(walkers) > 1 and all(colour in self.put_down for colour in walkers):
            return min(walkers, key=self.put_down.__getitem__)
        back, last = backs.due(state), state.turn.figure
        comes_round = not self.paused and state.turn.done and turns.waiting(turns.coming(state))[-1] == last
        due = [back and back.figure, None if comes_round else last, *turns.waiting(state)[:-1], turns.awaited(state)]
        return [*(colour for colour in due if colour and colour in order and colour not in victims), *victims, *order][
            0
        ]

    def _refuge(self, seen: Sighting) -> str | None:
        state, place = self.draft.state, place_of(self.draft.state, seen)
        return place if state.board and place in places.refuges(state.board) else None

    def _is_hit(self, colour: str, change: Change) -> bool:
        """A figure that arrives in a pit or the water was hit, and so was one that a marble has laid down."""
        state = self.draft.state
        figure = state.figures[colour]
        rolled = self.marble or bool(state.turn.open_fireball or state.turn.hit)
        felled = rolled and (change.before.pose, change.now.pose) == ("standing", "fallen")
        if figure.down or (colour in state.turn.hit and not (self.marble and felled and figure.spot == "water")):
            return False
        if figure.spot in ("pit", "water"):
            return felled and self.marble and place_of(state, change.before) == figure.space
        return felled or self._refuge(change.now) is not None

    def _figure(self, colour: str, change: Change) -> None:
        draft, state = self.draft, self.draft.state
        figure, refuge, place = state.figures[colour], self._refuge(change.now), place_of(state, change.now)
        if self._is_hit(colour, change):
            draft.attempt(*hit(state, colour, refuge, self.marble))
            self.marble = False
        elif refuge and refuge != figure.space:
            draft.attempt({"type": "choose_pit", "figure": colour, "to": refuge})
        elif change.now.pose == "fallen":
            self.marble &= colour not in state.turn.hit
        elif self._only_rose(colour, change):
            if state.turn.done and figure.down:
                draft.attempt({"type": "stand_up", "figure": colour})
        elif state.board and place is None:
            return  # between spaces, or beside the board: wait until it is put on one
        elif self._has_moved(colour, change, place):
            if walking.moved(draft, colour, place, change.now.on_board, self.marble, self.lying, self.patient):
                self.marble = False
            return
        draft.subjects.add(colour)

    def _only_rose(self, colour: str, change: Change) -> bool:
        state, before, now = self.draft.state, change.before, change.now
        if before.pose != "fallen":
            return False
        if state.board:
            return place_of(state, before) == place_of(state, now) == state.figures[colour].space
        return not (before.on_board and now.on_board) or math.dist(before.on_board, now.on_board) < self.step

    def _has_moved(self, colour: str, change: Change, place: str | None) -> bool:
        state = self.draft.state
        figure, turn = state.figures[colour], state.turn
        if state.board:
            return place != figure.space
        up = colour == turns.awaited(state)
        carried = figure.down or (colour in turn.hit and (change.before.pose == "fallen" or not up))
        told = colour == turn.figure and turn.moved and not (up and turn.done) and not backs.due(state)
        return not (carried or told or change.before.pose == "absent")

    def _believed(self, colour: str, change: Change) -> bool:
        """A victim will show up in a pit, so a figure that only seems to lie on the trail can wait."""
        state = self.draft.state
        if state.board and change.now.pose == "fallen" and not self._refuge(change.now):
            return False
        trial = replace(self, draft=Draft(state))
        trial._figure(colour, change)
        matters = any(action["type"] != "stand_up" for action in trial.draft.actions) or trial.draft.questions
        return bool(matters) and self.draft.choose(0.7, 2.2) == 0
