"""Lets a phone's or a laptop's browser be the camera: the invitation, its page, and the frames that it posts."""

import threading
import time
from collections import deque
from urllib.parse import urlsplit

import segno
from flask import Blueprint, render_template, request
from pydantic import Field
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests, UnsupportedMediaType

from companion.app.station import Station
from companion.camera import BROWSER
from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.match.match import Stale
from companion.system.pairing import Pairing
from companion.web.https import HttpsListener
from companion.web.pairing_api import address_for_others
from companion.web.shell import body
from hardware.cameras import jpeg

MOST_FRAME_BYTES = 2 * 2**20
MOST_FRAME_PIXELS = 2560  # along either side
MOST_FRAMES_A_SECOND = 30


class _Lend(Record):
    sender: str = Field(min_length=1, max_length=64, description="An id that the page makes up for itself.")


class _Sender:
    """Who is the camera, and how fast they are sending. After a restart, it is the first who sends."""

    def __init__(self) -> None:
        self.name: str | None = None
        self._arrivals: deque[float] = deque(maxlen=MOST_FRAMES_A_SECOND)
        self._lock = threading.Lock()

    @property
    def is_sending(self) -> bool:
        with self._lock:
            return bool(self._arrivals) and time.monotonic() - self._arrivals[-1] < 3

    def replace(self, name: str) -> None:
        with self._lock:
            self.name = name
            self._arrivals.clear()

    def admit(self, name: str) -> None:
        with self._lock:
            self.name = self.name or name
            if name != self.name:
                raise Stale("Another device has become the camera.")
            now = time.monotonic()
            if len(self._arrivals) == MOST_FRAMES_A_SECOND and now - self._arrivals[0] < 1:
                raise TooManyRequests(f"A camera may send {MOST_FRAMES_A_SECOND} pictures a second at most.")
            self._arrivals.append(now)


def _picture() -> bytes:
    if request.mimetype != "image/jpeg":
        raise UnsupportedMediaType("Send the picture with the content type image/jpeg.")
    if len(data := request.get_data()) > MOST_FRAME_BYTES:
        raise RequestEntityTooLarge(f"A picture may have {MOST_FRAME_BYTES // 2**20} MB at most.")
    if not jpeg.is_whole(data) or not (size := jpeg.stored_size(data)):
        raise Malformed("That picture is not a whole JPEG.")
    if max(size) > MOST_FRAME_PIXELS:
        raise RequestEntityTooLarge(f"A picture may be {MOST_FRAME_PIXELS} pixels across at most.")
    return data


def browser_camera_routes(station: Station, pairing: Pairing, https: HttpsListener) -> Blueprint:
    api, sender = Blueprint("browser_camera", __name__), _Sender()

    @api.get("/camera")
    def page() -> str:
        return render_template("camera.html")

    @api.post("/api/camera/invite")
    def invite() -> Json:
        """A link and QR code that pair a phone and lead it to the camera's page."""
        body(Record)
        https.open()
        link = f"{address_for_others()}/pair?code={pairing.offer_code()}&then=/camera"
        return {"link": link, "qr": segno.make(link).svg_data_uri(scale=8, light="white")}

    @api.post("/api/camera/secure")
    def secure() -> Json:
        """Opens the https port, and gives the address of the camera's page on it."""
        body(Record)
        host = urlsplit(request.host_url).hostname or ""
        return {"link": f"https://{f'[{host}]' if ':' in host else host}:{https.open()}/camera"}

    @api.post("/api/camera/lend")
    def lend() -> Json:
        """Makes the sender the camera, in place of any other."""
        asked = body(_Lend)
        if station.bridge.practice:
            raise Malformed("The camera is on the practice table. Leave it first, from the game's menu.")
        sender.replace(asked.sender)
        if station.camera.camera != BROWSER:
            station.bridge.choose_camera(BROWSER)
        return {}

    @api.get("/api/camera/sender")
    def current() -> Json:
        """Which page is the camera, and whether its pictures are arriving."""
        return {"sender": sender.name, "sending": sender.is_sending}

    @api.post("/api/camera/frame")
    def frame() -> Json:
        """Takes one JPEG from the `sender`, and answers with what the camera's page should say."""
        data = _picture()
        if station.camera.camera != BROWSER:
            raise Stale("Emberwatch is using another camera.")
        sender.admit(request.args.get("sender") or "unnamed")
        station.eye.feed(data, camera=BROWSER)
        watched = not station.bridge.practice
        return {
            "watched": watched,
            "message": station.eye.status.message if watched else "The practice table is in use.",
        }

    return api
