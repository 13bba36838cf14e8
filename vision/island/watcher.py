"""Watches live video of an island, and has it read once each time that it comes to rest."""

import math
from collections import deque
from dataclasses import dataclass, replace
from typing import Literal, Protocol

import cv2
import numpy as np

from vision.images import Image, decode
from vision.island.between_readings import BetweenReadings, Moment, surely_lying
from vision.island.motion import Board
from vision.island.observation import Observation
from vision.island.setup import IslandSetup
from vision.stillness import Shrinker, changed

Activity = Literal["still", "moving", "hand", "lost"]

REST_SECONDS = 0.45
_REST_FRAMES = 2  # so that a gap in the video is not taken for stillness
_DRIFT_SECONDS = 1.0  # a change slower than this is not motion, though it is read once it shows
_RETRY_SECONDS = 1.5  # between looks at a table that is covered or lost, or that never stops moving
_RECHECK_SECONDS = (4.0, 30.0)  # least and most between looks for a change that thumbnails are too coarse to show
_LINGER_SECONDS = 0.3  # a hand that blends into the board for a frame has not left
_DOUBT_SECONDS = 3.0  # how long something that may be a hand can put a reading off
_RESTLESS_SECONDS = 5.0


class Reader(Protocol):
    """What a watcher needs of the reader of still pictures."""

    @property
    def setup(self) -> IslandSetup: ...

    def read(self, image: Image) -> Observation: ...

    def peek(self, image: Image) -> Observation: ...


@dataclass(frozen=True)
class Glance:
    """What one frame showed."""

    activity: Activity
    observation: Observation | None = None  # never a blocked one


class Watcher:
    """Takes an island's video frame by frame, and gives an observation each time the table comes to rest."""

    _anchor: Moment  # the frame since which nothing has moved
    _board: Board
    _resting: bool

    def __init__(self, reader: Reader) -> None:
        self.image: Image | None = None  # the frame of the last observation
        self.no_marbles: Image | None = None  # a mask of the thumbnail in which nothing counts as a marble
        self._reader = reader
        self._shrinker = Shrinker()
        self._last: Observation | None = None
        self._known_down: set[str] = set()  # already reported as fallen, so getting up is no new fall
        self._previous: Moment | None = None
        self._due = True
        self._looked_at = -math.inf

    def look_again(self) -> None:
        """Gives a fresh observation as soon as the table is at rest, changed or not."""
        self._due = True
        self._looked_at = -math.inf

    def feed(self, jpeg: bytes, at: float, thumbnail: Image | None = None) -> Glance:
        """Takes the next frame. One that is unreadable, or that the reader refuses, raises VisionError."""
        now = Moment(jpeg, self._shrinker.thumbnail(jpeg) if thumbnail is None else thumbnail, at)
        previous = self._previous
        if previous is None or previous.thumbnail.shape != now.thumbnail.shape or at < previous.at:
            self._begin(now)
            previous = now
        self._previous = now
        if not self._lately or at - self._lately[-1].at >= _DOUBT_SECONDS / 6:
            self._lately.append(replace(now, jpeg=b""))
        motion = changed(self._anchor.thumbnail, now.thumbnail)
        if self._board.touched(motion):
            if self._resting:
                self._restless_since = at
                if self._interlude:
                    self._interlude.begin(previous)
            self._anchor, self._quiet_frames, self._resting = now, 0, False
            self._due = self._due or at - self._restless_since < _RESTLESS_SECONDS
        else:
            self._quiet_frames += 1
        if not self._resting and self._quiet_frames >= _REST_FRAMES and at - self._anchor.at >= REST_SECONDS - 1e-6:
            self._resting = True
            self.look_again()
        return self._while_resting(now) if self._resting else self._while_moving(now, motion)

    def _begin(self, now: Moment) -> None:
        self._anchor = now
        self._clear: Image | None = None  # the thumbnail of the last observation
        self._bare: Image | None = None  # and of the last with nothing resting on the board
        self._interlude: BetweenReadings | None = None  # since then
        self._lately: deque[Moment] = deque(maxlen=7)  # a few thumbnails, to tell how long a thing has lain there
        self._recheck = _RECHECK_SECONDS[0]
        self._second_look: Observation | None = None
        self._board = Board(now.thumbnail.shape)
        self._obstacle: Literal["hand", "lost"] | None = None
        self._resting = False
        self._restless_since = now.at
        self._doubted_at = math.inf
        self._quiet_frames = -1
        self._hand_at = -math.inf
        self.look_again()

    def _while_resting(self, now: Moment) -> Glance:
        if now.at - self._anchor.at >= _DRIFT_SECONDS:
            self._anchor = now
            if self._clear is not None and self._board.touched(changed(self._clear, now.thumbnail)):
                self._due = True
        waited = now.at - self._looked_at
        if self._due and waited >= (_RETRY_SECONDS if self._obstacle else 0):
            return self._observe(now)
        if not self._due and waited >= self._recheck:
            earlier, seen = self._look_twice(now)
            differs = not seen.blocked and _differs(seen, self._last)
            self._recheck = _RECHECK_SECONDS[0] if differs else min(2 * self._recheck, _RECHECK_SECONDS[1])
            if differs and _differs(seen, earlier):
                return self._observe(now)
        return Glance(self._obstacle or "still")

    def _while_moving(self, now: Moment, motion: Image) -> Glance:
        if self._interlude and self._interlude.follow(now, motion, self.no_marbles):
            self._hand_at = now.at
        # A twinkling light or a swaying shadow must not hold the game up: two looks that agree will do instead.
        if now.at - self._restless_since >= _RESTLESS_SECONDS and now.at - self._looked_at >= _RETRY_SECONDS:
            earlier, seen = self._look_twice(now)
            steady = earlier is not None and not earlier.blocked and not seen.blocked and not _differs(seen, earlier)
            if steady and (self._due or _differs(seen, self._last)):
                return self._observe(now)
        if self._obstacle == "lost" or (self._obstacle and self._clear is None):
            return Glance(self._obstacle)
        return Glance("hand" if now.at - self._hand_at < _LINGER_SECONDS else "moving")

    def _look_twice(self, now: Moment) -> tuple[Observation | None, Observation]:
        """The previous look since the last observation, and a new one."""
        self._looked_at = now.at
        earlier, self._second_look = self._second_look, self._reader.peek(decode(now.jpeg))
        return earlier, self._second_look

    def _hand_on_thumbnails(self, now: Moment) -> Image | None:
        hand = None if self._clear is None else self._board.hand(changed(self._clear, now.thumbnail))
        if hand is not None and self._bare is not None and self._bare is not self._clear:
            # Where an arm has rested, its going is a change too.
            hand = hand if self._board.hand(changed(self._bare, now.thumbnail) & hand) is not None else None
        return None if hand is None or self._board.mostly_under(hand) else hand

    def _there_since(self, hand: Image, now: Moment) -> float:
        """An arm that came to rest while others played on has had its time to leave."""
        same = (then.at for then in self._lately if not _differs_under(hand, then.thumbnail, now.thumbnail))
        return next(same, now.at)

    def _observe(self, now: Moment) -> Glance:
        # The reader can miss fingers at the board's edge. Thumbnails see them, but take a new shadow for a hand too,
        # so they may only delay a reading, and cast doubt on the figures that the thing touches.
        hand = self._hand_on_thumbnails(now)
        if hand is not None:
            self._doubted_at = min(self._doubted_at, self._there_since(hand, now))
            if now.at - self._doubted_at < _DOUBT_SECONDS:
                self._looked_at, self._due, self._obstacle = now.at, True, "hand"
                return Glance("hand")
        image = decode(now.jpeg)
        # Set first, so that a frame which the reader refuses is retried at leisure.
        self._looked_at, self._due, self._obstacle = now.at, True, "lost"
        seen = self._reader.read(image)
        if seen.blocked or seen.lost:
            self._obstacle = "lost" if seen.lost else "hand"
            if seen.lost:
                self._board = Board(now.thumbnail.shape)
            return Glance(self._obstacle)
        if hand is not None:
            seen = _doubt(seen, cv2.resize(hand, image.shape[1::-1], interpolation=cv2.INTER_NEAREST))
        standing = {name for name, figure in seen.figures.items() if figure.pose == "standing"}
        if since := self._interlude:
            seen = since.added_to(seen, image.shape[1])
            seen = since.with_hits(seen, image, image if self.image is None else self.image)
            seen = replace(seen, toppled=frozenset((since.lying - self._known_down) & standing))
        self._known_down = (self._known_down - standing) | surely_lying(seen)
        self._due, self._obstacle, self._doubted_at = False, None, math.inf
        self._last, self._clear, self._recheck = seen, now.thumbnail, _RECHECK_SECONDS[0]
        self.image = image
        if hand is None and (self._bare is None or self._board.hand(changed(self._bare, now.thumbnail)) is None):
            self._bare = now.thumbnail
        if seen.to_frame:
            corners = np.array([self._reader.setup.outline], np.float64)
            outline = cv2.perspectiveTransform(corners, np.reshape(seen.to_frame, (3, 3)))[0]
            self._board = Board(now.thumbnail.shape, outline * now.thumbnail.shape[1] / image.shape[1])
        peek = getattr(self._reader, "peek_past_hands", self._reader.peek)  # which a reader need not have
        self._interlude = BetweenReadings(now.thumbnail, seen, self._board, peek)
        return Glance("still", seen)


def _differs_under(hand: Image, before: Image, now: Image) -> bool:
    return bool(np.count_nonzero(changed(before, now) & hand) > np.count_nonzero(hand) / 10)


def _doubt(seen: Observation, hand: Image) -> Observation:
    figures = dict(seen.figures)
    for name, figure in figures.items():
        if figure.at:
            x, y = np.clip(figure.at, 0, np.subtract(hand.shape[::-1], 1)).astype(int)
            figures[name] = replace(figure, sure=figure.sure and not hand[y, x])
    return replace(seen, figures=figures)


def _differs(seen: Observation, other: Observation | None) -> bool:
    """Whether a figure is surely placed otherwise than it was in the other observation."""
    for name, figure in seen.figures.items():
        before = other.figures.get(name) if other else None
        if figure.sure and (before is None or (before.pose, before.space) != (figure.pose, figure.space)):
            return True
    return False
