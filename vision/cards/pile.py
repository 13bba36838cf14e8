"""One place's pile: from each still photo of it, whether a card has been played."""

import hashlib
import math
from collections import deque
from typing import Literal

import cv2
import numpy as np

from vision.cards import reasons
from vision.cards.change import Change
from vision.cards.faces import Face, flatten
from vision.cards.outline import Outlines, area, depths, filled, find_outlines, grown
from vision.cards.played import LOOK, Played
from vision.cards.reader import CardReader
from vision.cards.thresholds import CARDS
from vision.cards.verdict import PileView, judge
from vision.images import Image, encode

_REMEMBERED = 8  # views, so that cards taken off again are known for what they are
_BENEATH = 3  # cards that may come to light again, where a squared pile leaves no other sign
_PICTURE = 480  # the longer side of a card's picture
_PATIENCE = 3.0  # seconds for which something lies still at the edge before it is not taken for a hand
_RESIGNED = 10.0  # and before it is accepted even though it touches the card


class Pile:
    """Remembers the last few still photos of one place, to tell a new card from one that was moved or taken back."""

    def __init__(self, name: str, place: Image, zone: Image, reader: CardReader) -> None:
        """`place` and `zone` are masks of the photos: what the user marked, and that with a margin."""
        self._name, self._place, self._zone, self._reader = name, place, zone, reader
        self._trace = CARDS.trace * cv2.countNonZero(place)
        self._views: deque[PileView] = deque(maxlen=_REMEMBERED)  # one for each card, the top one last
        self._uncluttered: Image | None = None  # the photo before something came to stay at the edge

    @property
    def top(self) -> Image | None:
        """The corners of the top card in the last photo, if one was made out."""
        return self._views[-1].top.corners if self._views and self._views[-1].top else None

    def forget(self) -> None:
        """Whatever the next photo shows was there already."""
        self._views.clear()
        self._uncluttered = None

    def look(self, photo: Image, still_for: float) -> Played | Literal["hand"] | None:
        if not self._views:
            self._views.append(self._view(photo, self._outlines(photo)))
            return None
        last = self._views[-1]
        change = Change(last.photo, photo, self._zone)
        if change.within(self._place) < self._trace:
            return None
        now = self._view(photo, self._outlines(photo), change)

        hand = self._hand(change, last, now)
        if hand.any():
            touched = now.top is None or (hand & filled(grown(now.top.corners, 0.3), hand.shape)).any()
            if still_for < (_RESIGNED if touched else _PATIENCE):
                return "hand"
            self._uncluttered = last.photo
        if self._went_back(now):
            return None
        beneath = [view.top for view in list(self._views)[-_BENEATH - 1 : -1] if view.top]
        verdict = judge(change, self._replaced(last, change), now, beneath)
        for _ in range({"moved": 1, "taken": 2}.get(verdict, 0)):
            if self._views:
                self._views.pop()
        self._views.append(now)
        if verdict not in ("played", "perhaps"):
            return None
        if now.top is None:
            return (
                None
                if hand.any()
                else Played(self._name, None, False, encode(photo), encode(photo), why=reasons.NO_CARD)
            )
        seen = now.seen
        corners = seen.corners if seen.name and seen.corners is not None else now.top.corners
        lesson, picture = encode(_spotlit(photo, now.top.corners), 95), encode(_flat(photo, corners))
        landed = verdict == "played"
        look = LOOK + hashlib.sha256(lesson).hexdigest()[:8] if landed and seen.new else None
        why = seen.why if landed else reasons.PERHAPS_MOVED
        return Played(self._name, seen.name, landed and seen.sure, lesson, picture, landed, look, why)

    def _outlines(self, photo: Image) -> Outlines:
        outlines = find_outlines(photo)
        x, y = outlines.corners.mean(axis=1).astype(int).T
        return outlines.only(self._place[y, x] > 0)

    def _view(self, photo: Image, outlines: Outlines, change: Change | None = None) -> PileView:
        """Reads a photo. Of cards that lie side by side, the one where the `change` is counts as the top."""
        likely, where = outlines, None
        if change is not None:
            likely, where = self._changed(outlines, change), cv2.dilate(change.mask, np.ones((15, 15), np.uint8))
        seen = self._reader.read(photo, likely, where)
        # Where a known card lies is plain from its art, however its edges run together with those beneath.
        corners = seen.corners if seen.sure or likely.top() is None else likely.top()
        if corners is None:
            return PileView(photo, outlines, None, seen)
        return PileView(photo, outlines.led_by(corners), Face(photo, corners, likely), seen)

    def _changed(self, outlines: Outlines, change: Change) -> Outlines:
        """Of cards that lie side by side, the outlines of the one that changed."""
        for view in self._views:
            if view.top and change.share(filled(view.top.corners, self._zone.shape)) < 0.02:
                # Two cards in a row make one large outline too.
                size = area(view.top.corners)
                around = np.array([depths(c, grown(view.top.corners, -0.3)).min() > 0 for c in outlines.corners], bool)
                outlines = outlines.only(~(around & (area(outlines.corners) > 1.35 * size)))
        small = cv2.resize(change.mask * 255, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        covered = np.array([cv2.sumElems(small * filled(c / 4, small.shape))[0] for c in outlines.corners])
        whole = outlines.wholeness > 0.7
        return outlines.only(covered >= 0.25 * covered[whole].max()) if whole.any() else outlines

    def _replaced(self, last: PileView, change: Change) -> PileView:
        """The card that was on top where the change is. Side by side, that need not be the last one played."""
        if last.top is None or change.share(filled(last.top.corners, self._zone.shape)) > 0.02:
            return last
        other = self._view(last.photo, last.outlines, change)
        return other if other.top and change.share(filled(other.top.corners, self._zone.shape)) > 0.02 else last

    def _hand(self, change: Change, last: PileView, now: PileView) -> Image:
        cards = [change.carried(last.top.corners)] if last.top else []
        cards += [now.top.corners] if now.top else []
        hand = change.reaching_in(cards)
        if hand.any() and self._uncluttered is not None:
            hand &= Change(self._uncluttered, now.photo, self._zone).reaching_in(cards)
        return hand

    def _went_back(self, now: PileView) -> bool:
        """Whether the place looks as it did before the last few cards, which are then forgotten."""
        if now.top is None:
            return False
        for depth in range(2, len(self._views) + 1):
            earlier = self._views[-depth]
            if earlier.top is None or not _close(earlier.top.corners, now.top.corners):
                continue
            if Change(earlier.photo, now.photo, self._zone).within(self._place) < self._trace:
                for _ in range(depth):
                    self._views.pop()
                self._views.append(now)
                return True
        return False


def _close(one: Image, other: Image) -> bool:
    return bool(depths(one, other).min() > -0.2 * math.sqrt(float(area(one))))


def _spotlit(photo: Image, corners: Image) -> Image:
    """The photo with all but this card blurred, so that teaching from it cannot learn a neighbour."""
    spread = math.sqrt(float(area(corners))) / 12
    near = cv2.GaussianBlur(filled(grown(corners, 0.3), photo.shape).astype(np.float32), (0, 0), spread / 2)
    return cv2.blendLinear(photo, cv2.GaussianBlur(photo, (0, 0), spread), near, 1 - near)


def _flat(photo: Image, corners: Image) -> Image:
    width, height = (float(np.linalg.norm(corners[side] - corners[0])) for side in (1, 3))
    scale = _PICTURE / max(width, height)
    return flatten(photo, grown(corners, 0.06), (round(width * scale), round(height * scale)))
