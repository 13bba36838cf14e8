"""What the video between two rests adds to the still picture that ends it."""

from dataclasses import replace

import cv2
import numpy as np

from vision.campfire import reasons
from vision.campfire.drops import Drops
from vision.campfire.observation import FireObservation, Glimpse
from vision.campfire.reader import CampfireReader
from vision.campfire.thresholds import FIRE
from vision.campfire.trails import Stay, Trails
from vision.images import Image, Point, decode
from vision.stillness import changed

_MOST_STAYS = 2  # that are looked into


def _fell(seen: Glimpse, stay: Stay, grew: bool) -> bool | None:
    """Whether a cube that has gone surely fell, or only perhaps. None if nothing says that it did."""
    if not stay.moved_on:  # one that lay untouched and has gone fell, even if it lay on the fire first
        return True if seen.lying or (seen.free and seen.near_card and not grew) else None
    if stay.let_go and (seen.lying or seen.aloft):
        return seen.lying
    # It may have been held over the card, by tweezers that do not show against the logs.
    return False if seen.lying and seen.free else None


class Interlude:
    """Watches thumbnails from one reading until the next. Pieces are fitted only afterwards, and in few frames."""

    def __init__(self, reader: CampfireReader, at_rest: Image, card: Image, still_since: float) -> None:
        """`at_rest` is the thumbnail of the frame that the reader has just read, and `card` a mask over it."""
        self._reader, self._at_rest = reader.as_it_stands(), at_rest
        self._width, self._card, self._still_since = at_rest.shape[1], card, still_since
        self._over_card = np.maximum.accumulate(card[::-1])[::-1]
        self._within_a_fall = cv2.dilate(self._over_card, np.ones((round(cv2.countNonZero(card) ** 0.5),) * 2))
        self._round_about = self._within_a_fall - cv2.dilate(self._over_card, np.ones((7, 7)))
        self._drops = Drops(card)
        self._trails = Trails(reader.cube_colours(at_rest), self._over_card, reader.cube_face * self._width**2)
        self._hand_first: bool | None = None  # whether a hand came before anything changed at the fire
        self._settled = False  # the table had long been still by then

    def watch(self, jpeg: bytes, at: float, thumbnail: Image, motion: Image) -> None:
        new = changed(self._at_rest, thumbnail)
        if not new.any():
            return
        if self._hand_first is None:
            self._see_what_began(new)
            self._settled = at - self._still_since >= FIRE.settled_seconds
        self._drops.watch(jpeg, new, motion)
        attended = bool(new[0].any() or (new & self._round_about).any())
        self._trails.watch(jpeg, at, self._reader.cube_colours(thumbnail, new), new, attended)

    def told(self, seen: FireObservation, thumbnail: Image, width: int) -> FireObservation:
        """The reading of the next still frame, which is `width` pixels wide, with what only the video shows."""
        fallen, handled = seen.state == "fallen", self._hand_first is not False
        untouched = self._settled and not handled
        if fallen:
            seen = replace(seen, untouched=untouched, dropped=seen.dropped and handled)
            if seen.sure:
                return seen
        added = [self._reader.kinds.index(kind) for kind in seen.added]
        stays = self._trails.gone(self._reader.cube_colours(thumbnail), added)
        at, sure = self._fallen_cube(stays, seen.grew) or self._fallen_piece(thumbnail, stays)
        lost = [stay for stay in stays if not stay.moved_on]
        if fallen:  # a cube that the fire has lost may have been seen on its way down
            return replace(seen, sure=True, why=None) if sure or (lost and seen.vanished) else seen
        if sure or (at and not lost):
            why = None if sure else reasons.SNATCHED
            return replace(seen, snatched=True, dropped=handled, untouched=untouched, at=at, sure=sure, why=why)
        if lost and seen.sure:
            x, y = self._shares(lost[0].pixels).mean(0) * width
            return replace(seen, mislaid=True, at=(float(x), float(y)))
        return seen

    def _see_what_began(self, new: Image) -> None:
        """An arm comes from further off than a piece falls, or from above the picture."""
        if new[0].any() or (new > self._within_a_fall).any():
            self._hand_first = True
        elif (new & self._over_card).any():
            self._hand_first = False

    def _fallen_cube(self, stays: list[Stay], grew: bool) -> tuple[Point, bool] | None:
        """Where a cube lay that has since gone, and whether it surely fell."""
        still = [stay for stay in stays if len(stay.frames) > 1 and (stay.let_go or (stay.blob & self._card).any())]
        for stay in still[:_MOST_STAYS]:
            for jpeg in stay.frames:
                for seen in self._reader.glimpses(decode(jpeg), self._shares(stay.pixels)):
                    if seen.kind == stay.kind and (sure := _fell(seen, stay, grew)) is not None:
                        return seen.at, sure
        return None

    def _fallen_piece(self, thumbnail: Image, stays: list[Stay]) -> tuple[Point | None, bool]:
        """Where a log lay on the card, or a cube that was not followed, and whether surely."""
        found: tuple[Point | None, bool] = None, False
        for jpeg, pixels in self._drops.vanished(changed(self._at_rest, thumbnail)):
            followed = any(stay.blob[pixels[:, 1], pixels[:, 0]].mean() > 0.3 for stay in stays)
            if not (found[1] or followed):
                found = self._reader.peek(decode(jpeg), self._shares(pixels)) or found
        return found

    def _shares(self, pixels: Image) -> Image:
        return np.asarray((pixels + 0.5) / self._width)
