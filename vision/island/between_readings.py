"""What happens between two readings: a marble that rolls, and figures that lie for a moment and are stood up again."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.images import Image, Point, decode
from vision.island.motion import Board, MarbleSpotter
from vision.island.observation import Observation
from vision.island.reaches import ReachTracker
from vision.registration import project
from vision.stillness import changed

_PEEK_SECONDS = 0.25  # the least time between the frames that are peeked at
_MOST_ROLLS = 200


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
        self._peeked_at = -math.inf

    def begin(self, still: Moment) -> None:
        """Takes the last frame before the table began to move."""
        self._spotter = MarbleSpotter()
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
        if self._spotter.rolled(now.thumbnail, now.at, new, self._board):
            self.marble, self._rolls = True, [*self._rolls, *self._spotter.spots[-2:]][-_MOST_ROLLS:]
        # A peek is costly, and what stays as it lies will be read anyway. So a frame waits until it is disturbed.
        if self._kept and (motion & self._kept[1]).any():
            self._look(self._kept[0])
        if not self._hand and now.at - self._peeked_at >= _PEEK_SECONDS:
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

    def _better(self, settled: Image, moving: bool) -> bool:
        """A later frame may have fingers in it, about to lift the figure, so it must show something more."""
        if self._kept is None or not moving:
            return bool(settled.any())
        return int(np.count_nonzero(settled > self._kept[1])) > cv2.countNonZero(self._kept[1]) / 4

    def _look(self, then: Moment) -> None:
        self._kept, self._peeked_at = None, then.at
        seen = self._peek(decode(then.jpeg))
        if not seen.blocked:
            self.lying |= surely_lying(seen)
            # A figure still hidden by the marble that hit it deserves another peek.
            if _sure_of(seen) >= _sure_of(self._seen):
                self._peeked = then.thumbnail
