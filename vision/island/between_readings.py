"""What happens between two readings: a marble that rolls, and figures that lie for a moment and are stood up again."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.images import Image, Point, decode
from vision.island.motion import Board, MarbleSpotter
from vision.island.observation import Observation, Passing, Sighting, in_frame
from vision.island.reaches import ReachTracker
from vision.island.struck import Earlier, in_the_line, struck
from vision.registration import project
from vision.stillness import changed

_PEEK_SECONDS = 0.25  # the least time between the frames that are peeked at
_MOST_ROLLS = 200
_SLID = 12  # pixels
_LEAD_SECONDS = 0.5  # from a marble's start until it is known for one
_A_MOVE_SECONDS = 2.0  # a hand that has been busy for longer before it throws may have moved a figure
_TOPPLE_SECONDS = 0.25
_AFTERMATH_SECONDS = 2.5  # after a marble, for which figures are looked at even past a hand


@dataclass(frozen=True)
class Moment:
    """One frame, with its thumbnail and its time."""

    jpeg: bytes
    thumbnail: Image
    at: float


def surely_lying(seen: Observation) -> set[str]:
    return {name for name, figure in seen.figures.items() if figure.pose == "fallen" and figure.sure}


def _sure_of(seen: Observation) -> set[str]:
    return {name for name, figure in seen.figures.items() if figure.sure}


def _passing(then: Moment, seen: Observation) -> Passing:
    return Passing(then.at, {name: seen.figures[name] for name in _sure_of(seen)})


def _elsewhere(before: Sighting | None, now: Sighting) -> bool:
    if before and before.pose == now.pose and before.at and now.at:
        return math.dist(before.at, now.at) > _SLID
    return before is not None and before.pose != now.pose


class BetweenReadings:
    """Gathers what the video shows from one reading to the next."""

    def __init__(self, clear: Image, seen: Observation, board: Board, peek: Callable[[Image], Observation]) -> None:
        """`clear` is the thumbnail of the frame that was read as `seen`."""
        self.marble = False
        self.lying: set[str] = set()
        self._clear = self._peeked = clear
        self._seen, self._board, self._peek = seen, board, peek
        self._spotter, self._arms = MarbleSpotter(), ReachTracker(clear, board)
        self._rolls: list[tuple[float, Point]] = []
        self._new: Image = np.zeros(clear.shape[:2], np.uint8)  # where the table differs from `clear`
        self._hand = False
        self._kept: tuple[Moment, Image] | None = None  # a frame, and where something new lay still in it
        self._peeked_at = self._rolled_at = -math.inf
        self._began_at = math.inf
        self._lately: deque[tuple[Moment, Image]] = deque()  # the last few frames, and what was new in each
        self._before: deque[Moment] = deque(maxlen=2)  # each marble, if a piece may have been moved by then
        self._after: deque[Moment] = deque(maxlen=3)  # the last marble, if a hand was over the board
        self._passing: list[Passing] = []

    def begin(self, still: Moment) -> None:
        """Takes the last frame before the table began to move."""
        self._spotter, self._began_at = MarbleSpotter(), min(self._began_at, still.at)
        self._new = changed(self._clear, still.thumbnail)
        self._hand = self._board.hand(self._new) is not None
        self.follow(still, np.zeros_like(self._new))

    def follow(self, now: Moment, motion: Image, no_marbles: Image | None = None) -> bool:
        """Takes each frame while the table moves. Says whether a hand is over it."""
        moving = self._board.touched(motion)
        if moving:
            self._new = changed(self._clear, now.thumbnail)
            self._hand = self._board.hand(self._new) is not None
            self._arms.follow(now.thumbnail, self._new, now.at)
        new = self._new if no_marbles is None or no_marbles.shape != self._new.shape else self._new & (1 - no_marbles)
        self._lately.append((now, self._new))
        while len(self._lately) > 1 and now.at - self._lately[1][0].at >= _LEAD_SECONDS:
            self._lately.popleft()
        if self._spotter.rolled(now.thumbnail, now.at, new, self._board) and not self._carried():
            then, moved = self._lately[0]
            another = now.at - self._rolled_at > _AFTERMATH_SECONDS
            busy = then.at - self._began_at > _A_MOVE_SECONDS
            if another and (busy or (moved & self._board.mask & (1 - self._board.arms(moved))).any()):
                self._before.append(then)
            self._rolled_at = now.at
            self.marble, self._rolls = True, [*self._rolls, *self._spotter.spots[-2:]][-_MOST_ROLLS:]
        if self._hand and now.at - self._rolled_at <= _TOPPLE_SECONDS:
            self._after.append(now)
        # A peek is costly, and what stays as it lies will be read anyway. So a frame waits until it is disturbed.
        if self._kept and (motion & self._kept[1]).any():
            self._look(self._kept[0])
        # A thrower's hand often stays over the board, and goes straight on to stand the victim up.
        worth_it = not self._hand or now.at - self._rolled_at < _AFTERMATH_SECONDS
        if worth_it and now.at - self._peeked_at >= _PEEK_SECONDS:
            settled = self._new & (1 - motion) & self._board.mask
            if settled.any():
                settled &= 1 - self._board.arms(self._new)  # fingertips that linger at the edge
            if self._peeked is not self._clear and settled.any():
                settled &= changed(self._peeked, now.thumbnail)
            if self._better(settled, moving):
                self._kept = now, settled
        return self._hand

    def added_to(self, seen: Observation, frame_width: int) -> Observation:
        """The next reading, with the marbles and the arms that came before it."""
        if seen.to_frame is None:
            return replace(seen, marble=self.marble)
        zoom = frame_width / self._clear.shape[1]
        enlarge = np.array([[zoom, 0, (zoom - 1) / 2], [0, zoom, (zoom - 1) / 2], [0, 0, 1]])
        to_board = np.linalg.inv(np.reshape(seen.to_frame, (3, 3))) @ enlarge
        rolls = tuple((at, x, y) for at, spot in self._rolls for x, y in project(to_board, [spot]).round(1).tolist())
        return replace(seen, marble=self.marble, rolls=rolls, reaches=self._arms.reaches(to_board))

    def with_hits(self, seen: Observation, image: Image, last_image: Image) -> Observation:
        """Adds what the marbles did to a reading that has its `rolls`. The images are its own and the last one's."""
        if not (seen.rolls and seen.to_frame):
            return seen
        zoom = math.dist(in_frame(seen, seen.rolls[0][1:]), in_frame(seen, (seen.rolls[0][1] + 1, seen.rolls[0][2])))
        width = self._board.width * image.shape[1] / self._clear.shape[1] / zoom
        # On thumbnails, a victim that lies beside the arm is a part of it, and so no frame was kept for it.
        unknown = in_the_line(seen, width) - self.lying
        for after in list(self._after)[::-2]:
            unknown -= self._look(after) if unknown else set()
        passing, earlier = list(self._passing), [Earlier(-math.inf, last_image, self._seen.figures)]
        moved = {name for name, figure in seen.figures.items() if _elsewhere(self._seen.figures.get(name), figure)}
        for before in self._before if self._hit_someone(seen) or moved & in_the_line(seen, width) else ():
            then = decode(before.jpeg)
            passing.append(_passing(before, self._peek(then)))
            earlier.append(Earlier(before.at, then, passing[-1].figures))
        passing.sort(key=lambda each: each.at)
        return replace(seen, passing=tuple(passing), struck=struck(seen, image, earlier, width))

    def _carried(self) -> bool:
        """Against ground of its own colour a hand falls into pieces, and each piece moves as a marble does."""
        when, spot = self._spotter.spots[-1]
        return self._arms.moved_beside(spot, when)

    def _hit_someone(self, seen: Observation) -> bool:
        """Only then does it matter where the figures stood when the marble set off."""
        looks = [seen.figures, *(each.figures for each in self._passing)]
        down = ((name, now) for look in looks for name, now in look.items() if now.pose != "standing")
        return any(_elsewhere(self._seen.figures.get(name), now) for name, now in down)

    def _better(self, settled: Image, moving: bool) -> bool:
        """A later frame may have fingers in it, about to lift the figure, so it must show something more."""
        if self._kept is None or not moving:
            return bool(settled.any())
        return int(np.count_nonzero(settled > self._kept[1])) > cv2.countNonZero(self._kept[1]) / 4

    def _look(self, then: Moment) -> set[str]:
        """Gives the figures that it was sure of."""
        self._kept, self._peeked_at = None, then.at
        seen = self._peek(decode(then.jpeg))
        if not seen.blocked:
            self.lying |= surely_lying(seen)
            if self.marble and surely_lying(seen):
                self._passing = [*self._passing[-5:], _passing(then, seen)]
            # A figure still hidden by the marble that hit it deserves another peek.
            if _sure_of(seen) >= _sure_of(self._seen):
                self._peeked = then.thumbnail
        return _sure_of(seen)
