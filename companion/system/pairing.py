"""Which devices may come in, and how a new one joins them: by a short code, or after a press of the button."""

import hashlib
import hmac
import math
import os
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from companion.games.errors import Malformed
from companion.storage.files import read_model, set_aside, write_atomically

DEVICES_FILE, CODE_FILE = "devices.json", "pairing-code.json"
CODE_SECONDS, BUTTON_SECONDS = 15 * 60, 2 * 60
GUESSES_A_MINUTE = 5  # from one address
GUESSES_A_CODE = 30  # from all addresses together, so a guesser's chance stays at about 30 in a million
MOST_DEVICES = 100


class NotLetIn(Exception):
    """A device was not paired. The message says why, for the user."""


class TooManyGuesses(NotLetIn):
    """One address has sent too many wrong codes, and must wait."""

    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong codes. Try again in {seconds} seconds.")
        self.seconds = seconds


class Device(BaseModel):
    """A browser or program that has been paired."""

    id: str
    name: str
    paired: str  # the day
    key_sha256: str


class _Devices(BaseModel):
    version: Literal[1] = 1
    devices: list[Device] = []


class _Code(BaseModel):
    """Timed from the machine's start, because a Pi's clock jumps when it finds the network."""

    digits: str
    made: float
    boot: str

    def is_good(self, now: float) -> bool:
        return self.boot == _boot() and 0 <= now - self.made < CODE_SECONDS


def _boot() -> str:
    name = Path("/proc/sys/kernel/random/boot_id")
    return name.read_text() if name.exists() else ""


def _new_code(now: float) -> _Code:
    return _Code(digits=f"{secrets.randbelow(10**6):06}", made=now, boot=_boot())


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def console_code(data: Path) -> str:
    """A code from another process, which shows that it belongs here by writing to the data folder."""
    code = _new_code(time.monotonic())
    write_atomically(data / CODE_FILE, code.model_dump_json().encode(), private=True)
    if os.geteuid() == 0:  # under sudo; the service must be able to read it
        os.chown(data / CODE_FILE, data.stat().st_uid, -1, follow_symlinks=False)
    return code.digits


class Pairing:
    """The paired devices and the codes on offer. Thread-safe. Only a digest of each device's key is stored."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.fault: str | None = None
        self._file, self._code_file, self._clock = data / DEVICES_FILE, data / CODE_FILE, clock
        self._lock = threading.RLock()
        self._offered: _Code | None = None
        self._withdrawn: _Code | None = None
        self._button_until = -math.inf
        self._guessed: list[tuple[float, str]] = []  # when, and from where
        self._wrong = 0
        self._by_digest = {device.key_sha256: device for device in self._read()}

    @property
    def devices(self) -> list[Device]:
        return list(self._by_digest.values())

    @property
    def button_open(self) -> bool:
        return self._clock() < self._button_until

    def device(self, key: str | None) -> Device | None:
        return self._by_digest.get(_digest(key)) if key else None

    def offer_code(self) -> str:
        """It serves any number of devices while it lasts, and replaces the one offered before."""
        with self._lock:
            self._offered, self._wrong = _new_code(self._clock()), 0
            return self._offered.digits

    def open_by_button(self) -> None:
        """Lets one device in without a code."""
        self._button_until = self._clock() + BUTTON_SECONDS

    def pair(self, code: str | None, name: str, address: str) -> str:
        """Gives the new device's key. With no code, the button must have been pressed."""
        with self._lock:
            if code is not None:
                self._check("".join(code.replace("-", "").split()), address)
            elif not self.button_open:
                raise NotLetIn("The button has not been pressed, or another device came first. Press it and try again.")
            key = self.admit(name)
            if code is None:
                self._button_until = -math.inf
            return key

    def admit(self, name: str, key: str | None = None) -> str:
        with self._lock:
            if len(self._by_digest) >= MOST_DEVICES:
                raise NotLetIn(f"{MOST_DEVICES} devices are paired already. Remove one first.")
            key, today = key or secrets.token_urlsafe(32), datetime.now(UTC).astimezone().date().isoformat()
            self._keep(
                [*self.devices, Device(id=secrets.token_hex(4), name=name, paired=today, key_sha256=_digest(key))]
            )
            return key

    def remove(self, device: str) -> None:
        """The codes go too, or the device could come straight back."""
        with self._lock:
            self._require(device)
            self._keep([each for each in self.devices if each.id != device])
            self._withdraw_codes()

    def rename(self, device: str, name: str) -> None:
        with self._lock:
            self._require(device)
            self._keep([each.model_copy(update={"name": name}) if each.id == device else each for each in self.devices])

    def _require(self, device: str) -> None:
        if not any(each.id == device for each in self.devices):
            raise Malformed("That device is not paired.")

    def _check(self, digits: str, address: str) -> None:
        now = self._clock()
        self._guessed = [guess for guess in self._guessed if now - guess[0] < 60]
        own = [when for when, origin in self._guessed if origin == address]
        if len(own) >= GUESSES_A_MINUTE:
            raise TooManyGuesses(math.ceil(own[0] + 60 - now))
        good = [code for code in (self._offered, self._from_console()) if code and code.is_good(now)]
        if any(hmac.compare_digest(_digest(code.digits), _digest(digits)) for code in good):
            return
        self._guessed.append((now, address))
        self._wrong += bool(good)
        if self._wrong >= GUESSES_A_CODE:
            self._withdraw_codes()
        raise NotLetIn("That code is wrong, or no longer good. Check it, or get a new one.")

    def _from_console(self) -> _Code | None:
        with suppress(Malformed):
            code = read_model(_Code, self._code_file)
            return None if code == self._withdrawn else code
        return None

    def _withdraw_codes(self) -> None:
        self._offered, self._wrong, self._withdrawn = None, 0, self._from_console() or self._withdrawn
        with suppress(OSError):
            self._code_file.unlink()

    def _read(self) -> list[Device]:
        try:
            return read_model(_Devices, self._file).devices if self._file.exists() else []
        except Malformed as error:
            self.fault = f"{error} It is kept as {set_aside(self._file).name}. Every device must pair again."
            return []

    def _keep(self, devices: list[Device]) -> None:
        write_atomically(self._file, _Devices(devices=devices).model_dump_json(indent=1).encode(), private=True)
        self._by_digest = {device.key_sha256: device for device in devices}
