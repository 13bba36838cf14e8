"""What happens between two readings: a marble that rolls, and figures that lie for a moment and are stood up again."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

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
# Shares of the board's width.
_IN_ITS_WAY = 0.07  # from a marble to a figure that it may have hit
_UNTOUCHED = 0.0015  # by which a figure seems to shift from one reading to the next
_SPRAWL = 0.06  # from where a figure stood to where it lies, if it has only toppled
_LEAD_SECONDS = 0.5  # from a marble's start until it is known for one
_A_MOVE_SECONDS = 2.0  # a hand that has been busy for longer before it throws may have moved a figure
_TOPPLE_SECONDS = 0.25
_NEXT_MARBLE_SECONDS = 2.5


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


@dataclass
class _Throw:
    """The frames on either side of one marble. They are peeked at only if the next reading calls for it."""

    before: Moment | None  # if a piece may have been moved by then
    after: deque[Moment] = field(default_factory=lambda: deque(maxlen=3))  # if a hand was over the board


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
        self._throws: deque[_Throw] = deque(maxlen=2)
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
            if now.at - self._rolled_at > _NEXT_MARBLE_SECONDS:
                then, moved = self._lately[0]
                busy = then.at - self._began_at > _A_MOVE_SECONDS
                new_piece = (moved & self._board.mask & (1 - self._board.arms(moved))).any()
                self._throws.append(_Throw(then if busy or new_piece else None))
            self._rolled_at = now.at
            self.marble, self._rolls = True, [*self._rolls, *self._spotter.spots[-2:]][-_MOST_ROLLS:]
        if self._hand and now.at - self._rolled_at <= _TOPPLE_SECONDS:
            self._throws[-1].after.append(now)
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

    def with_hits(self, seen: Observation, image: Image, last_image: Image) -> Observation:
        """Adds what the marbles did to a reading that has its `rolls`. The images are its own and the last one's."""
        if not (seen.rolls and seen.to_frame):
            return seen
        zoom = math.dist(in_frame(seen, seen.rolls[0][1:]), in_frame(seen, (seen.rolls[0][1] + 1, seen.rolls[0][2])))
        width = self._board.width * image.shape[1] / self._clear.shape[1] / zoom
        passing, earlier = [], [Earlier(-math.inf, last_image, self._seen.figures)]
        for throw in self._throws:
            # A thrower's hand often stays over the board, and goes straight on to stand the victim up.
            unknown = self._disturbed(seen, width) - self.lying
            for after in list(throw.after)[::-2]:
                unknown -= self._look(after) if unknown else set()
            if throw.before and self._moved_first(seen, width):
                then = decode(throw.before.jpeg)
                passing.append(_passing(throw.before, self._peek(then)))
                earlier.append(Earlier(throw.before.at, then, passing[-1].figures))
        passing = sorted([*passing, *self._passing], key=lambda each: each.at)
        return replace(seen, passing=tuple(passing), struck=struck(seen, image, earlier, width))

    def _disturbed(self, seen: Observation, width: float) -> set[str]:
        """The standing figures that are not just as they were, and whose old or new place a marble crossed."""
        near = in_the_line(seen, width, _IN_ITS_WAY)
        near |= in_the_line(replace(self._seen, rolls=seen.rolls), width, _IN_ITS_WAY)
        standing = (name for name in near & set(seen.figures) if seen.figures[name].pose == "standing")
        return {name for name in standing if self._shift(name, seen.figures[name]) > _UNTOUCHED * width}

    def _moved_first(self, seen: Observation, width: float) -> bool:
        """Whether a victim may have stood somewhere else, when it was hit, than at the last reading."""
        looks = [seen.figures, *(each.figures for each in self._passing)]
        down = [(name, now) for look in looks for name, now in look.items() if now.pose != "standing"]
        down += [(name, seen.figures[name]) for name in in_the_line(seen, width, _IN_ITS_WAY)]
        return any(self._shift(name, now) > _SPRAWL * width for name, now in down)

    def _shift(self, name: str, now: Sighting) -> float:
        """Since the last reading, in pixels of the empty photo."""
        before = self._seen.figures.get(name, now)
        if before.on_board and now.on_board:
            return math.dist(before.on_board, now.on_board)
        return 0 if before.pose == now.pose else math.inf

    def _carried(self) -> bool:
        """Against ground of its own colour a hand falls into pieces, and each piece moves as a marble does."""
        when, spot = self._spotter.spots[-1]
        return self._arms.moved_beside(spot, when)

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
