"""Pauses the game while someone calibrates, tries the camera or jogs the servo."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Literal

Activity = Literal["calibrating", "vulkar", "cards", "doctor"]

LEASE_SECONDS = 15.0
_REASONS: dict[Activity, str] = {
    "calibrating": "The game is paused while the camera is being calibrated.",
    "vulkar": "The game is paused while Vul-Kar is being set up.",
    "cards": "The game is paused while cards are being shown to the camera.",
    "doctor": "The game is paused while the rig is being checked.",
}


class SettingUp:
    """The leases that pause the game. One lapses unless it is renewed, so a tablet that dies cannot stop the game.

    A holder is a page's own id, or None for a program that uses the set-up routes with no page.
    `on_change` is called under `lock` whenever `reason` changes.
    """

    def __init__(self, lock: AbstractContextManager[object], on_change: Callable[[], None]) -> None:
        self.reason: str | None = None
        self._lock, self._on_change = lock, on_change
        self._leases: dict[str | None, tuple[Activity, threading.Timer]] = {}

    def hold(self, activity: Activity, holder: str | None) -> None:
        with self._lock:
            if holder is None and self._leases.keys() - {None}:
                return  # the request is a page's, whose own lease must be the one that counts
            self._drop(holder, None)
            timer = threading.Timer(LEASE_SECONDS, lambda: self._lapse(holder, timer))
            timer.daemon = True
            self._leases[holder] = activity, timer
            timer.start()
            self._settle()

    def renew(self, holder: str | None) -> bool:
        """False if the lease has ended meanwhile."""
        with self._lock:
            if lease := self._leases.get(holder):
                self.hold(lease[0], holder)
            return bool(lease)

    def release(self, holder: str | None) -> None:
        with self._lock:
            self._drop(holder)
            self._settle()

    def end(self) -> None:
        """Someone wants to play, whatever pages are open."""
        with self._lock:
            self._drop(*self._leases)
            self._settle()

    def close(self) -> None:
        with self._lock:
            self._drop(*self._leases)

    def _lapse(self, holder: str | None, timer: threading.Timer) -> None:
        with self._lock:
            if holder in self._leases and self._leases[holder][1] is timer:
                self.release(holder)

    def _drop(self, *holders: str | None) -> None:
        for holder in holders:
            if lease := self._leases.pop(holder, None):
                lease[1].cancel()

    def _settle(self) -> None:
        reason = min((_REASONS[activity] for activity, _ in self._leases.values()), default=None)
        if reason != self.reason:
            self.reason = reason
            self._on_change()
