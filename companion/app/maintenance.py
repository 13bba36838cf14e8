"""Looks after the machine in the background: a spare copy of the match log, room on the disk, and the clock."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from companion.app.damage import set_aside_pictures
from companion.app.notices import LONG_NOTICE
from companion.app.session import MatchSession
from companion.match import write_ahead
from companion.match.log import LOG_FILE, MAKING_ROOM, DamagedLog, Log, StorageError
from companion.match.rescue import renew_spare, set_aside_damaged_spare
from companion.storage.files import LOW_ROOM

JUMP_SECONDS = 60
_FEWEST_SECONDS = 10  # between two copies
_BYTES_A_SECOND = 50_000  # a large log is copied less often, to spare the card
_CLOCK_NOTICE_SECONDS = 120
_UNHARMED = "Games and their order are not affected, but dates in the history may be wrong."


def _uptime() -> float:
    """Counts through a laptop's sleep, which is no jump of the clock."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _span(seconds: float) -> str:
    unit, size = next(each for each in (("day", 86400), ("hour", 3600), ("minute", 60)) if seconds >= each[1])
    count = round(seconds / size)
    return f"{count} {unit}{'s' * (count > 1)}"


@contextmanager
def room_to_start(data: Path) -> Iterator[None]:
    """Opening the log takes some room, so a file holds that while Emberwatch is stopped, in case the disk fills."""
    reserve = data / ".reserve"
    reserve.unlink(missing_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):
            reserve.write_bytes(bytes(128 * 1024))


class Maintenance:
    """A thread that checks the data folder and the clock once a second, and posts a notice about any trouble."""

    def __init__(self, session: MatchSession) -> None:
        self._session, self._log_file = session, session.data / LOG_FILE
        self._copied: tuple[Log, int] | None = None
        self._copy_due = 0.0
        self._clock_offset = time.time() - _uptime()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="maintenance", daemon=True)

    def start(self) -> None:
        self._check_clock_against_log()
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()
        self._copy()

    def look_round(self) -> None:
        notices = self._session.notices
        notices.take_down_lapsed()
        offset = time.time() - _uptime()
        jump, self._clock_offset = offset - self._clock_offset, offset
        if abs(jump) >= JUMP_SECONDS:
            text = f"The clock has jumped {'forward' if jump > 0 else 'back'} by {_span(abs(jump))}. {_UNHARMED}"
            notices.post("clock", text, _CLOCK_NOTICE_SECONDS)
        low = f"The disk is nearly full. Make room, {MAKING_ROOM}."
        notices.post("room", low if shutil.disk_usage(self._session.data).free < LOW_ROOM else None)
        if time.monotonic() >= self._copy_due:
            self._copy()
        with self._session.mending, suppress(DamagedLog):  # the next copy mends it
            write_ahead.drain(self._log_file)

    def _run(self) -> None:
        first = True
        while not self._stop.wait(1):
            try:
                if first:
                    first = False
                    set_aside_pictures(self._session.data, self._session.notices)
                self.look_round()
            except (OSError, StorageError) as error:
                self._session.notices.post("backup", f"The data folder cannot be looked after: {error}")

    def _check_clock_against_log(self) -> None:
        try:
            with self._session.lock:
                latest = [datetime.fromisoformat(each.written) for each in self._session.log.matches()[-1:]]
        except (DamagedLog, ValueError):
            return  # the first copy finds damage
        if latest and (behind := latest[0].replace(tzinfo=UTC).timestamp() - time.time()) >= JUMP_SECONDS:
            text = f"The clock is {_span(behind)} behind the last game. {_UNHARMED}"
            self._session.notices.post("clock", text, _CLOCK_NOTICE_SECONDS)

    def _copy(self) -> None:
        """Copying checks every page, so the first copy of a run also finds damage in old matches."""
        session, fault = self._session, None
        with session.lock:
            now = session.log, session.log.changes
        if now == self._copied:
            return
        self._copy_due = time.monotonic() + _FEWEST_SECONDS
        try:
            try:
                if self._copied is None and (set_aside := set_aside_damaged_spare(self._log_file)):
                    session.notices.post("spare", set_aside, LONG_NOTICE)
                renew_spare(self._log_file)
                self._copied = now
                self._copy_due += self._log_file.stat().st_size / _BYTES_A_SECOND
            except DamagedLog:
                session.mend_log()
        except StorageError as error:
            fault = str(error)
        except OSError as error:
            fault = f"Cannot back up the match log: {error.strerror}."
        session.notices.post("backup", fault)
