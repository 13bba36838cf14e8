"""One place's pile: from each still photo of it, whether a card has been played."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.cards.change import Change
from vision.cards.faces import ALIKE, SAME, Face, Photo, flatten, upright
from vision.cards.outline import Outlines, area, filled, find_outlines, grown
from vision.cards.played import Played
from vision.cards.reader import CardReader
from vision.images import Image, encode

_REMEMBERED = 8  # views, so that cards taken off again are known for what they are
_TRACE = 0.004  # of the place: less change than this is none
_PICTURE = 480  # the longer side of a card's picture
_PATIENCE = 3.0  # seconds for which something lies still at the edge before it is not taken for a hand
_RESIGNED = 10.0  # and before it is accepted even though it hides the cards
Verdict = Literal["none", "played", "perhaps"]


@dataclass(frozen=True)
class _View:
    photo: Image
    top: Face | None


class Pile:
    def __init__(self, name: str, place: Image, zone: Image, reader: CardReader) -> None:
        """`place` and `zone` are masks of the photos: what the user marked, and that with a margin."""
        self._name, self._place, self._zone, self._reader = name, place, zone, reader
        self._trace = _TRACE * cv2.countNonZero(place)
        self._views: deque[_View] = deque(maxlen=_REMEMBERED)  # one for each card, the top one last
        self._uncluttered: Image | None = None  # the photo before something came to stay at the edge

    def look(self, photo: Image, still_for: float) -> Played | Literal["hand"] | None:
        if not self._views:
            self._views.append(_view(photo, self._outlines(photo).top()))
            return None
        last = self._views[-1]
        change = Change(last.photo, photo, self._zone)
        if change.within(self._place) < self._trace:
            return None
        outlines = self._outlines(photo, change)
        corners = outlines.top()
        old = change.carried(last.top.corners) if last.top else None
        cards = [card for card in (corners, old) if card is not None]
        hand = change.reaching_in(cards)
        if hand.any() and self._uncluttered is not None:
            hand &= Change(self._uncluttered, photo, self._zone).reaching_in(cards)
        if hand.any():
            touched = corners is None or (hand & filled(grown(corners, 0.3), hand.shape)).any()
            if still_for < (_RESIGNED if touched else _PATIENCE):
                return "hand"
            self._uncluttered = last.photo

        now = _view(photo, corners)
        if self._went_back(now):
            return None
        verdict = self._judge(change, last, now, outlines)
        if verdict == "none" and now.top is not None:
            self._views.pop()
        self._views.append(now)
        return None if verdict == "none" else self._report(photo, outlines, verdict == "played")

    def _outlines(self, photo: Image, change: Change | None = None) -> Outlines:
        """Those inside the place. Of cards side by side, those of the one that changed."""
        outlines = find_outlines(photo)
        x, y = outlines.corners.mean(axis=1).astype(int).T
        outlines = outlines.only(self._place[y, x] > 0)
        if change is None:
            return outlines
        small = cv2.resize(change.mask * 255, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        covered = np.array([cv2.sumElems(small * filled(c / 4, small.shape))[0] for c in outlines.corners])
        whole = outlines.wholeness > 0.7
        return outlines.only(covered >= 0.25 * covered[whole].max()) if whole.any() else outlines

    def _went_back(self, now: _View) -> bool:
        """Whether the place looks as it did before the last few cards, which are then forgotten."""
        for depth in range(2, len(self._views) + 1):
            earlier = self._views[-depth]
            if (earlier.top is None) != (now.top is None):
                continue
            if earlier.top and now.top and float(earlier.top.sketch @ now.top.sketch) < 0.6:
                continue
            if Change(earlier.photo, now.photo, self._zone).within(self._place) < self._trace / 4:
                # An empty place stays in memory above the pile that was lifted from it, which may come back.
                if now.top is None:
                    return False
                for _ in range(depth):
                    self._views.pop()
                self._views.append(now)
                return True
        return False

    def _judge(self, change: Change, last: _View, now: _View, outlines: Outlines) -> Verdict:
        if now.top is None:
            return "none"
        photo = Photo(now.photo, now.top.corners)
        new = now.top.corners
        if last.top is None:
            return "played" if _share(change, filled(new, self._zone.shape)) > 0.1 else "none"
        old = change.carried(last.top.corners)
        again = last.top.find(photo, outlines)
        same = again.difference <= SAME
        if again.difference <= ALIKE:
            new = again.corners

        # A card that is dropped changes only what it covers. One that is moved or taken also bares what it hid.
        shape = self._zone.shape
        was, is_now = filled(old, shape), filled(new, shape)
        left = filled(grown(old, 0.04), shape) > filled(grown(new, 0.16), shape)
        taken = filled(grown(new, 0.04), shape) > filled(grown(old, 0.16), shape)
        elsewhere = self._zone > filled(grown(new, 0.16), shape)
        bared = _share(change, left.view(np.uint8)) > 0.15
        covered = _share(change, taken.view(np.uint8)) > 0.15
        disturbed = change.within(elsewhere.view(np.uint8)) > self._trace
        room = 0.01 * float(area(new))

        if _share(change, is_now) < 0.02 and again.difference <= ALIKE:
            return "none" if same else "perhaps"
        if bared and not covered and taken.sum() > room:
            return "none"
        if same:
            if bared or disturbed or np.abs(new - old).max() < 0.03 * math.sqrt(float(area(new))):
                return "none"
            return "played" if left.sum() > room / 2 else "perhaps"
        if not (was & is_now).any() and not covered:
            return "none"
        if covered and not bared:
            return "played"
        beneath = self._views[-2].top if len(self._views) > 1 else None
        if again.difference <= ALIKE or (beneath and beneath.find(photo, outlines).difference <= SAME):
            return "perhaps"
        return "played"

    def _report(self, photo: Image, outlines: Outlines, certain: bool) -> Played:
        seen = self._reader.read(photo, outlines)
        top = outlines.top()
        if top is None or seen.corners is None:
            return Played(self._name, seen.name, False, encode(photo), encode(photo))
        corners = seen.corners if seen.name else upright(top)
        return Played(
            self._name,
            seen.name,
            certain and seen.sure,
            encode(_spotlit(photo, top), 95),
            encode(_flat(photo, corners)),
        )


def _view(photo: Image, corners: Image | None) -> _View:
    return _View(photo, None if corners is None else Face(photo, corners))


def _share(change: Change, region: Image) -> float:
    return change.within(region) / max(30, cv2.countNonZero(region))


def _spotlit(photo: Image, corners: Image) -> Image:
    """Everything but this card out of focus, so that teaching from the photo cannot learn its neighbour."""
    spread = math.sqrt(float(area(corners))) / 12
    near = cv2.GaussianBlur(filled(grown(corners, 0.3), photo.shape).astype(np.float32), (0, 0), spread / 2)
    return cv2.blendLinear(photo, cv2.GaussianBlur(photo, (0, 0), spread), near, 1 - near)


def _flat(photo: Image, corners: Image) -> Image:
    width, height = (float(np.linalg.norm(corners[side] - corners[0])) for side in (1, 3))
    scale = _PICTURE / max(width, height)
    return flatten(photo, grown(corners, 0.06), (round(width * scale), round(height * scale)))
