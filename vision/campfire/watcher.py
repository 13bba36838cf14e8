"""Watches live video of a campfire, and has it read once each time that it comes to rest."""

import math
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.campfire.interlude import Interlude
from vision.campfire.observation import FireObservation
from vision.campfire.reader import CampfireReader
from vision.images import Image, decode
from vision.stillness import Shrinker, changed

Activity = Literal["still", "moving", "hand", "lost"]

REST_SECONDS = 0.5
_REST_FRAMES = 2  # so that a gap in the video is not taken for stillness
_DRIFT_SECONDS = 1.0  # a change slower than this is not motion, though it is read once it shows
_RETRY_SECONDS = 1.5  # between looks at a fire that is covered or lost
_PATIENCE_SECONDS = 8.0  # what lies unmoved for this long is no hand at work, and what never rests is no motion
_AROUND = 0.75  # card lengths from its middle within which motion matters


@dataclass(frozen=True)
class FireGlance:
    """What is going on in one frame of video, with a reading if the fire has just come to rest."""

    activity: Activity
    observation: FireObservation | None = None  # never a blocked one


class FireWatcher:
    """Takes every frame, follows motion on thumbnails, and gives the reader only still pictures."""

    _anchor: Image  # the thumbnail since which nothing has moved
    _zone: Image  # masks over the thumbnails
    _card: Image
    _resting: bool

    def __init__(self, reader: CampfireReader) -> None:
        self.image: Image | None = None  # the frame of the last observation
        self._reader = reader
        self._shrinker = Shrinker()
        self._now = math.inf
        self._due = True
        self._looked_at = -math.inf

    def look_again(self) -> None:
        """Gives a fresh observation as soon as the table is at rest, changed or not."""
        self._due = True
        self._looked_at = -math.inf

    def feed(self, jpeg: bytes, at: float, thumbnail: Image | None = None) -> FireGlance:
        """Takes the next frame, and its thumbnail from a `Shrinker` if there is one. A bad frame: VisionError."""
        if thumbnail is None:
            thumbnail = self._shrinker.thumbnail(jpeg)
        if at < self._now or thumbnail.shape != self._anchor.shape:
            self._begin(thumbnail, at)
        self._now = at
        motion = changed(self._anchor, thumbnail)
        if (motion & self._zone).any():
            if self._resting:
                self._restless_since = at
            self._anchor, self._anchored_at, self._still_since = thumbnail, at, at
            self._quiet_frames, self._resting = 0, False
        else:
            self._quiet_frames += 1
        if not self._resting and self._quiet_frames >= _REST_FRAMES and at - self._still_since >= REST_SECONDS - 1e-6:
            self._resting = True
            self.look_again()
        if self._interlude and (self._obstacle or not self._resting):
            self._interlude.watch(jpeg, at, thumbnail, motion)
        return self._while_resting(jpeg, thumbnail) if self._resting else self._while_moving(jpeg, thumbnail, motion)

    def _begin(self, thumbnail: Image, at: float) -> None:
        self._anchor = thumbnail
        self._anchored_at = self._still_since = self._restless_since = at
        self._clear: Image | None = None  # the thumbnail of the last observation
        self._zone = np.ones(thumbnail.shape[:2], np.uint8)
        self._card = np.zeros_like(self._zone)
        self._interlude: Interlude | None = None  # there is none while a fall is being cleared
        self._obstacle: Literal["hand", "lost"] | None = None
        self._resting, self._quiet_frames = False, -1
        self.look_again()

    def _while_resting(self, jpeg: bytes, thumbnail: Image) -> FireGlance:
        if self._now - self._anchored_at >= _DRIFT_SECONDS:
            self._anchor, self._anchored_at = thumbnail, self._now
            if self._clear is not None and (changed(self._clear, thumbnail) & self._zone).any():
                self._due = True
        if self._due and self._now - self._looked_at >= (_RETRY_SECONDS if self._obstacle else 0):
            return self._observe(jpeg, thumbnail, self._now - self._still_since >= _PATIENCE_SECONDS)
        return FireGlance(self._obstacle or "still")

    def _while_moving(self, jpeg: bytes, thumbnail: Image, motion: Image) -> FireGlance:
        hand = False
        if self._clear is not None:
            new = changed(self._clear, thumbnail)
            hand = int((new & self._zone).sum()) > cv2.countNonZero(self._card) / 4
        # A candle or a swaying shadow beside the fire must not hold the game up.
        restless = self._now - max(self._restless_since, self._looked_at) >= _PATIENCE_SECONDS
        if restless and not hand and not (motion & self._card).any():
            return self._observe(jpeg, thumbnail, around_hands=False)
        return FireGlance("lost" if self._obstacle == "lost" else "hand" if hand else "moving")

    def _observe(self, jpeg: bytes, thumbnail: Image, around_hands: bool) -> FireGlance:
        image = decode(jpeg)
        # Set first, so that a frame which the reader refuses is retried at leisure.
        self._looked_at, self._due, self._obstacle = self._now, True, "lost"
        seen = self._reader.read(image, around_hands)
        if seen.blocked:
            self._obstacle = "lost" if seen.lost else "hand"
            if seen.lost:
                self._zone = np.ones_like(self._zone)
            return FireGlance(self._obstacle)
        if self._interlude:
            seen = self._interlude.told(seen, thumbnail, image.shape[1])
        self.image, self._clear, self._due, self._obstacle = image, thumbnail, False, None
        self._mark(np.array(seen.card) * thumbnail.shape[1] / image.shape[1])
        standing = seen.state == "standing"
        self._interlude = Interlude(self._reader, thumbnail, self._card, self._still_since) if standing else None
        return FireGlance("still", seen)

    def _mark(self, card: Image) -> None:
        """Only the card, the table round it and the air above it need be still: players fidget elsewhere."""
        self._card = cv2.fillConvexPoly(np.zeros_like(self._zone), np.rint(card).astype(np.int32), (1,))
        length = float(np.linalg.norm(card - np.roll(card, 2, 0), axis=1).max())
        (x, y), width = np.rint(card.mean(0)).astype(int).tolist(), round(2 * _AROUND * length)
        self._zone = cv2.line(np.zeros_like(self._zone), (x, y), (x, y - round(1.2 * length)), (1,), width)
