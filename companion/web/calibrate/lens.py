"""Measuring the lens from a printed sheet."""

import threading

import cv2
from flask import Blueprint, Response

from companion.calibration.record import Strict
from companion.camera import Eye
from companion.web.calibrate.camera import picture
from companion.web.calibrate.drafts import Answer, Drafts
from companion.web.shell import body
from vision.images import decode
from vision.lens import FEWEST_VIEWS, Sheet, SheetView, draw_sheet, find_sheet, measure

_WANTED_VIEWS = 12
_MOST_VIEWS = 40


class _Collector:
    """Keeps each new view of the sheet. One counts once it is seen twice running, since a moving sheet is smeared."""

    def __init__(self) -> None:
        self.views: list[SheetView] = []
        self._last: SheetView | None = None
        self._lock = threading.Lock()

    def offer(self, view: SheetView | None) -> None:
        with self._lock:
            last, self._last = self._last, view
            if view and last and not view.differs_from(last) and all(map(view.differs_from, self.views)):
                self.views = [*self.views, view][-_MOST_VIEWS:]


def lens_routes(api: Blueprint, drafts: Drafts, eye: Eye) -> None:
    collector = _Collector()

    @api.get("/lens/<any(chessboard, charuco):sheet>.png")
    def printable(sheet: Sheet) -> Response:
        """A sheet to print for measuring the lens."""
        return Response(cv2.imencode(".png", draw_sheet(sheet))[1].tobytes(), mimetype="image/png")

    @api.post("/lens/start")
    def start() -> Answer:
        """Begins to collect views of the sheet."""
        body(Strict)
        collector.views = []
        return {}

    @api.post("/lens/look")
    def look() -> Answer:
        """Looks for the sheet in the newest frame."""
        body(Strict)
        view = find_sheet(decode(picture(eye)))
        collector.offer(view)
        views = [cv2.convexHull(each.in_picture).reshape(-1, 2).tolist() for each in collector.views]
        return {"seen": view is not None, "views": views, "fewest": FEWEST_VIEWS, "wanted": _WANTED_VIEWS}

    @api.post("/lens/finish")
    def finish() -> Answer:
        """Measures the lens from the views collected."""
        body(Strict)
        lens, record = measure(collector.views), drafts.current().record
        if record.photo and record.from_camera:
            lens.at_size(record.photo.size)  # names a shape that differs
        return drafts.change(lambda _record, _album: {"lens": lens})

    @api.post("/lens/forget")
    def forget() -> Answer:
        """Forgets the lens's measurement."""
        body(Strict)
        return drafts.change(lambda _record, _album: {"lens": None})
