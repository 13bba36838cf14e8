"""What set-up teaches: the camera's pose, the part of the picture that matters, and the pieces' sizes and colours."""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.campfire import boxes
from vision.campfire.aligned_frame import FireFrame, Picture
from vision.campfire.boxes import KIND, LOG, LONG, TALL, TURN, WIDE, X, Y
from vision.campfire.camera_pose import CameraPose, card_corners, posed, snap_corners, survey
from vision.campfire.colours import Paints
from vision.campfire.evidence import Evidence, climb
from vision.campfire.light import relit
from vision.campfire.setup import CampfireSetup
from vision.campfire.tracking import CardTracker, warp
from vision.campfire.windows import Window
from vision.errors import VisionError
from vision.images import Image, Point
from vision.registration import project, sample

_CARD_PIXELS = 250  # the card's length in the view, were it not foreshortened
_AROUND, _ABOVE, _TIN_DEPTH = 0.3, 2.1, 0.28  # in card lengths
_LEAST_FIT = 1.0


class FireCalibration:
    """The camera, card, tin and pieces of one table, measured from its set-up photos. Other modules call it `site`."""

    def __init__(self, setup: CampfireSetup, photos: Mapping[str, Image]) -> None:
        if "log" not in setup.pieces:
            raise VisionError("No log was shown. Lay one of each piece on the card, and tap each.")
        for name in (setup.empty, setup.start, *(shown.image for shown in setup.pieces.values())):
            if name not in photos:
                raise VisionError(f"The photo {name} is missing.")
        self.size: tuple[int, int] = photos[setup.empty].shape[1], photos[setup.empty].shape[0]
        self.empty = self._small = self.fitted(photos[setup.empty])
        self.corners = snap_corners(self.empty, setup.card)
        self._plane, self._lens, self.card_mm = survey(self.corners, setup.card_mm, self.size)
        self.tracker = CardTracker(self.empty, self.corners)
        self.length = max(self.card_mm)
        camera = posed(self._plane, self._lens)
        self.to_view, self._view_size = self._frame(camera)
        self.bare = Picture(warp(self.empty, self.to_view, self._view_size))
        self.shape = self.bare.image.shape[:2]
        self.card = self._filled(project(self.to_view, self.corners))
        self.over_card = cv2.dilate(self.card, np.ones((15, 15)))  # where a piece that lies on it can show
        self.tin_outline = self._tin(setup, camera)
        self.tin = self._filled(project(self.to_view, self.tin_outline)) if setup.tin else np.zeros_like(self.card)
        column = [(x, y, z) for x, y in card_corners((self.length / 3,) * 2) for z in (0, 0.7 * camera.eye[2])]
        self.column = self._filled(cv2.convexHull(camera.warped(self.to_view).project(np.array(column))[:, :2].copy()))
        self.kinds = sorted(setup.pieces, key=lambda kind: kind != "log")
        self._learn(setup, photos)

    def fitted(self, image: Image) -> Image:
        """The picture at the set-up's size."""
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise VisionError("The picture is not in colour, at eight bits a channel.")
        height, width = image.shape[:2]
        if abs(width * self.size[1] / (height * self.size[0]) - 1) > 0.01:
            raise VisionError(
                f"The picture is {width}x{height}, but the campfire was calibrated at {self.size[0]}x{self.size[1]}, "
                "which is another shape. Calibrate it again."
            )
        shrinking = cv2.INTER_AREA if width > self.size[0] else cv2.INTER_CUBIC
        return image if (width, height) == self.size else cv2.resize(image, self.size, interpolation=shrinking)

    def empty_at(self, size: tuple[int, ...]) -> Image:
        """A small copy of the photo of the bare card."""
        if self._small.shape[1::-1] != size:
            self._small = cv2.resize(self.empty, size, interpolation=cv2.INTER_AREA)
        return self._small

    def camera(self, moved: Image) -> CameraPose:
        """The view's camera, for a picture in which the card has moved by this homography."""
        return posed(moved @ self._plane, self._lens).warped(self.to_view @ np.linalg.inv(moved))

    def view(
        self,
        crop: Image,
        camera: CameraPose,
        fire: Image | None = None,
        hand: Image | None = None,
        window: Window | None = None,
    ) -> FireFrame:
        other = self.tin if hand is None else self.tin | hand
        fire = np.zeros_like(other) if fire is None else fire & (1 - other)
        return FireFrame(crop, camera, self.bare, self.card, self.paints, fire, other, window)

    def point(self, row: Image, camera: CameraPose, moved: Image) -> Point:
        """Where a box's middle is in the camera's own picture."""
        x, y = project(moved @ np.linalg.inv(self.to_view), boxes.middles(row[None], camera)[0])
        return float(x), float(y)

    def located(self, photo: Image, name: str) -> tuple[Image, Image]:
        photo = self.fitted(photo)
        moved = self.tracker.follow(photo, np.eye(3))
        if moved is None:
            raise VisionError(f"The campfire card was not found in {name}. Take that photo again.")
        return photo, moved

    def crop(self, image: Image, moved: Image) -> Image:
        return warp(image, self.to_view @ np.linalg.inv(moved), self._view_size)

    def _filled(self, outline: Image) -> Image:
        return cv2.fillConvexPoly(np.zeros(self.shape, np.uint8), np.rint(outline).astype(np.int32), (1,))

    def _frame(self, camera: CameraPose) -> tuple[Image, tuple[int, int]]:
        around = card_corners(self.card_mm) + np.sign(card_corners(self.card_mm)) * _AROUND * self.length
        top = min(_ABOVE * self.length, 0.85 * camera.eye[2])
        column = card_corners((self.length / 2, self.length / 2))
        places = np.vstack([np.column_stack([around, np.zeros(4)]), np.column_stack([column, np.full(4, top)])])
        seen = camera.project(places)[:, :2]
        low, high = np.maximum(seen.min(0), 0), np.minimum(seen.max(0), self.size)
        scale = _CARD_PIXELS / self.length / camera.scale
        width, height = (high - low) * scale
        return np.array([[scale, 0, -low[0] * scale], [0, scale, -low[1] * scale], [0, 0, 1]]), (
            int(width),
            int(height),
        )

    def _tin(self, setup: CampfireSetup, camera: CameraPose) -> Image:
        """Its outline in the photo, whether the rim or the foot was tapped."""
        if not setup.tin:
            return np.zeros((0, 2), np.float32)
        if len(setup.tin) < 3:
            raise VisionError("The tin needs at least three corners, or none.")
        taps, depth = np.array(setup.tin, np.float32), _TIN_DEPTH * self.length
        foot, rim = camera.at_height(taps, depth) * (1, 1, 0), camera.at_height(taps, 0) + np.array([0, 0, depth / 2])
        outline = cv2.convexHull(np.vstack([taps, camera.project(foot)[:, :2], camera.project(rim)[:, :2]]))[:, 0]
        if cv2.pointPolygonTest(cv2.convexHull(taps), self.corners.mean(0).tolist(), False) > 0:
            raise VisionError("The tin's outline covers the campfire card. Tap the tin's corners again.")
        return outline

    def _learn(self, setup: CampfireSetup, photos: Mapping[str, Image]) -> None:
        """Fits a box to each piece that was shown. Sets `paints`, `side`, and `shapes`: a row for each kind."""
        names = {shown.image for shown in setup.pieces.values()}
        located = {name: self.located(photos[name], name) for name in names}
        crops = {name: self.crop(*located[name]) for name in names}
        taps, colours = [], []
        for kind in self.kinds:
            shown = setup.pieces[kind]
            at = np.array(shown.at) * self.size[0] / photos[shown.image].shape[1]
            tap = project(self.to_view @ np.linalg.inv(located[shown.image][1]), at)
            if (tap < 0).any() or (tap >= self._view_size).any():
                raise VisionError(f"The tap on the {_named(kind)} is not on the campfire card.")
            taps.append(tap)
            patch = cv2.getRectSubPix(relit(crops[shown.image], self.bare.image, self.card), (9, 9), tap.tolist())
            colours.append(np.percentile(patch.reshape(-1, 3), (20, 80), axis=0))
        self.paints = Paints(colours)
        views = {name: self.view(crops[name], self.camera(located[name][1])) for name in names}
        rows, outlines = [], []
        for index, kind in enumerate(self.kinds):
            view = views[setup.pieces[kind].image]
            row, fit = _measure(view, taps[index], index, self.length)
            if fit < _LEAST_FIT:
                raise VisionError(f"No {_named(kind)} was found where it was tapped. Lay it on the card, apart.")
            colours[index] = _face_colours(view, row)
            rows.append(row)
            ends = boxes.corners(row[None], view.camera)[0, boxes.EDGES[:6], :2]
            outlines.append(sample(view.edges.strength, np.linspace(ends[:, 0], ends[:, 1], 9)[2:-2]))
        self.paints = Paints(colours, max(0.2, float(np.percentile(outlines, 60))))
        self.shapes = np.array(rows)
        self.side = float(np.median(self.shapes[:, WIDE]))
        # Pieces that measure alike are alike, and together they are measured better.
        alike = np.abs(self.shapes[:, WIDE] / self.side - 1) < 0.1
        self.side = float(self.shapes[alike, WIDE].mean()) if alike.any() else self.side
        self.shapes[alike, WIDE] = self.shapes[alike, TALL] = self.side
        self.shapes[1:, LONG] = self.shapes[1:, WIDE]
        self.shapes[:, : TURN + 1] = 0


def _named(kind: str) -> str:
    return kind if kind == "log" else f"{kind} cube"


def _face_colours(view: FireFrame, row: Image) -> Image:
    """The colours of a box's top, which has the most sheen, and of its best seen side."""
    faces = boxes.corners(row[None], view.camera)[0, boxes.FACES[:, [0, 1, 3, 2]], :2]
    inner = np.array([(s, t) for s in (0.3, 0.5, 0.7) for t in (0.3, 0.5, 0.7)], np.float32)
    shown = faces[0], max(faces[1:], key=cv2.contourArea)
    return np.array([np.median(sample(view.image, a + inner @ np.array([b - a, d - a])), 0) for a, b, _, d in shown])


def _measure(view: FireFrame, tap: Image, kind: int, card_length: float) -> tuple[Image, float]:
    """The box of any size that best fits a piece lying at the tap, and its score."""
    evidence, log = Evidence(view, card_length / 11, []), kind == LOG
    nudges = (-0.3, 0, 0.3)
    grid = np.meshgrid(
        card_length * np.geomspace(0.05, 0.2, 9),
        (2, 2.6, 3.3, 4.2, 5.3) if log else (1,),
        np.radians(np.arange(0, 180 if log else 90, 12)),
        nudges,
        nudges,
    )
    side, ratio, turn, along, across = (axis.ravel() for axis in grid)
    rows = np.zeros((len(side), 8))
    rows[:, TURN], rows[:, LONG], rows[:, WIDE], rows[:, TALL], rows[:, KIND] = turn, side * ratio, side, side, kind
    rows[:, :2] = view.camera.at_height(np.tile(tap, (len(rows), 1)), side / 2)[:, :2]
    rows[:, X] += side * (along * np.sqrt(ratio) * np.cos(turn) - across * np.sin(turn))
    rows[:, Y] += side * (along * np.sqrt(ratio) * np.sin(turn) + across * np.cos(turn))
    ways = np.zeros((5, 8))
    ways[0, X] = ways[1, Y] = ways[3, WIDE] = ways[3, TALL] = card_length / 100
    ways[2, TURN] = 0.07 if log else 0.14
    ways[4 if log else 3, LONG] = card_length / (50 if log else 100)
    best = rows[np.argsort(-evidence.score(rows, rough=True))[:12]]
    steps = (1.5, 1, 1, 0.7, 0.5, 0.5, 0.3, 0.3, 0.2, 0.15)
    fits, scores = climb(best, evidence.score, lambda tried: np.broadcast_to(ways, (len(tried), 5, 8)), steps)
    return fits[scores.argmax()], float(scores.max())
