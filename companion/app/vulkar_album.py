"""Photographs Vul-Kar's facings: all in one round where a servo turns him, or one by one as the owner shows them."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.app.setting_up import SettingUp
from companion.app.table_camera import TableCamera
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.vulkar.facings import MOST
from companion.vulkar.idol import Idol
from companion.vulkar.photos import FacingPhotos, forget_photos, load_photos, save_photos
from hardware.cameras import Frame
from vision.island.observation import Observation

_LAG_SECONDS = 0.5  # by which the video may trail the table
_PATIENCE_SECONDS = 8.0  # for the island to be still and clear
_TURN_SECONDS = 30.0
_NO_ISLAND = "The camera is not watching an island. Calibrate one, and start a game on it."


class VulkarAlbum:
    """The saved photos, and those being taken. Thread-safe. `on_saved` is called when the saved ones change."""

    def __init__(
        self, data: Path, camera: TableCamera, idol: Idol, setting_up: SettingUp, on_saved: Callable[[], None]
    ) -> None:
        self.photos = load_photos(data)
        self._data, self._camera, self._idol, self._setting_up = data, camera, idol, setting_up
        self._on_saved = on_saved
        self._news = threading.Condition()
        self._busy = threading.Lock()
        self._frame = Frame(b"", -math.inf)
        self._taken: list[bytes] = []
        self._round = False
        self._failure = ""  # of the last round

    def view(self) -> Json:
        return {
            "blind": self._blind(),
            "photos": len(self.photos.jpegs),
            "taken": len(self._taken),
            "round": self._round,
            "problem": self._failure or self.photos.problem,
        }

    def read(self, frame: Frame) -> None:
        """Takes each frame in which the island was still and clear of hands."""
        with self._news:
            self._frame = frame
            self._news.notify_all()

    def photograph(self) -> None:
        """He faces the helipad, if this is the first, or else the next notch clockwise. Waits for hands to leave."""
        self._claim()
        try:
            if len(self._taken) == MOST:
                raise Malformed(f"Vul-Kar can have at most {MOST} facings.")
            self._taken.append(self._photo())
        finally:
            self._busy.release()

    def drop_last(self) -> None:
        if not self._round:
            del self._taken[-1:]

    def save(self) -> None:
        self._claim()
        try:
            if self._idol.facings not in (None, len(self._taken)):
                raise Malformed(f"His servo knows {self._idol.facings} facings, so he needs just as many photos.")
            self._keep(save_photos(self._data, self._taken))
        finally:
            self._busy.release()

    def forget(self) -> None:
        if not self._round:
            self._keep(forget_photos(self._data))

    def save_lesson(self) -> None:
        """Photos of the facings that he had before would mislead, so new ones are taken if they can be."""
        self._idol.save_lesson()
        self.forget()
        with suppress(Malformed):
            self.photograph_all()

    def photograph_all(self) -> None:
        """Starts the round, and does not wait for it."""
        if not (self._idol.can_turn and self._idol.facings):
            raise Malformed(self._idol.status.message)
        if blind := self._blind():
            raise Malformed(blind)
        self._claim()
        self._round, self._failure, self._taken = True, "", []
        threading.Thread(target=self._go_round, args=(self._idol.facings,), name="vulkar-photos", daemon=True).start()

    def _claim(self) -> None:
        if not self._busy.acquire(blocking=False):
            raise Malformed("Vul-Kar is being photographed. Wait a moment.")
        self._setting_up.hold("vulkar", None)

    def _go_round(self, count: int) -> None:
        idol = self._idol
        try:
            idol.drop_lesson()
            idol.was_not_touched()
            for facing in range(count):
                self._setting_up.renew(None)
                idol.follow(facing)
                if not idol.wait(_TURN_SECONDS):
                    raise Malformed(idol.status.message)
                moves, photo = idol.moves, self._photo()
                if not self._setting_up.reason or (idol.wanted(count), idol.moves) != (facing, moves):
                    raise Malformed("He was turned, or the game went on, before all were taken.")
                self._taken.append(photo)
            self._keep(save_photos(self._data, self._taken))
            idol.follow(0)
        except Malformed as error:
            self._failure, self._taken = f"His facings were not photographed. {error}", []
        finally:
            self._round = False
            self._busy.release()
            self._setting_up.release(None)

    def _blind(self) -> str:
        """Why no photo can be taken, if none can."""
        eye = self._camera.eye
        if eye.status.activity == "fault":
            return eye.status.message
        return "" if self._camera.game and isinstance(eye.observation, Observation) else _NO_ISLAND

    def _photo(self) -> bytes:
        if blind := self._blind():
            raise Malformed(blind)
        after = time.monotonic() + _LAG_SECONDS
        while time.monotonic() < after + _PATIENCE_SECONDS:
            time.sleep(max(0, after - time.monotonic()))
            self._camera.eye.look_again()
            with self._news:
                if self._news.wait_for(lambda: self._frame.at > after, 2):
                    return self._frame.jpeg
        raise Malformed("The camera had no clear, still view of the island. Keep hands away, and try again.")

    def _keep(self, photos: FacingPhotos) -> None:
        self.photos, self._taken, self._failure = photos, [], ""
        self._on_saved()
